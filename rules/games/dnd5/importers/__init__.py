"""The files of other tools for this game."""

from rules.games.dnd5.importers import foundry
from rules.importing import Importer, foundry_actor_with

IMPORTERS = (Importer(foundry_actor_with("skills", "acr"), foundry.read),)
