"""The files of other tools for this game. They store points, so totals are worked out here."""

from rules.games.eclipse_phase.importers import (
    creator,
    creator_text,
    foundry_english,
    foundry_french,
)
from rules.importing import Importer, foundry_actor_with

IMPORTERS = (
    Importer(lambda text, keys: "charSavePack" in keys, creator.read),
    Importer(lambda text, keys: not keys and creator_text.is_export(text), creator_text.read),
    # The aptitudes' keys tell the two Foundry systems apart.
    Importer(foundry_actor_with("aptitudes", "ast"), foundry_french.read),
    Importer(foundry_actor_with("aptitudes", "coo"), foundry_english.read),
)
