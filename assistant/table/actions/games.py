"""Choosing the table's game: a shipped one, or its own."""

from pathlib import Path

from msgspec.structs import replace

from assistant import limits
from assistant.plain_text import without_accents
from assistant.requests.table import ChooseGame
from assistant.table.actions.misfiled import sort_sheets
from assistant.table.model.events import Batch, Done
from assistant.table.model.outcomes import GamesShown
from assistant.table.model.state import Patch
from assistant.table.model.turn_order import Fight
from assistant.table.transaction import Transaction
from rules.games import SHIPPED
from rules.rulings import RefusedError

# The id of a table's own game starts with where its file came from.
_SENT, _FROM_HOME = "sent-", "home-"


def choose(tx: Transaction, said: str) -> Done | Batch | GamesShown:
    """`said` is a shipped game's id, or any name. A file of the home folder is read afresh."""
    tx.require_authority()
    if said in SHIPPED:
        return _play(tx, said)
    from assistant.game_files.home import source_of

    wanted = _folded(said)
    kept = {_folded(name): game for name, game in tx.table.setup.own_games.items()}.get(wanted)
    at_home = (
        path
        for name, path in _home_files(tx).items()
        if wanted in (_folded(name), _folded(path.stem))
    )
    if not (kept and kept.startswith(_SENT)) and (path := next(at_home, None)):
        return add(tx, source_of(path), _FROM_HOME)
    return _play(tx, kept) if kept else replace(show(tx), unknown=said[: limits.NAME_CHARACTERS])


def add(tx: Transaction, source: str, origin: str = _SENT) -> Done | Batch:
    """Each version is a game of its own, so that past rolls keep the words that they had."""
    from hashlib import sha256

    from assistant.game_files.reading import read_game

    tx.require_authority()
    own, setup = read_game(source), tx.table.setup
    game = origin + sha256(source.encode()).hexdigest()[:20]
    if game not in tx.table.game_files and len(tx.table.game_files) >= limits.GAME_FILES:
        raise RefusedError("list_full", number=limits.GAME_FILES)
    own.register(game)
    others = {
        name: it for name, it in setup.own_games.items() if _folded(name) != _folded(own.name)
    }
    earlier = next((it for name, it in setup.own_games.items() if name not in others), own.extends)
    tx.change(Patch(game_files={game: source}))
    tx.change_setup(own_games=others | {own.name: game})
    if earlier and earlier != game:
        _carry_over(tx, earlier, game)
    return _play(tx, game, keeps_fight=earlier == setup.game)


def show(tx: Transaction) -> GamesShown:
    own = dict.fromkeys((*tx.table.setup.own_games, *_home_files(tx)))
    return GamesShown(SHIPPED, tuple(own))


def _play(tx: Transaction, game: str, *, keeps_fight: bool = False) -> Done | Batch:
    earlier = tx.table.setup.game
    if game != earlier and not keeps_fight:
        tx.change(Patch(fight=Fight()))
    tx.change_setup(game=game)
    done, sheets = Done(ChooseGame(game)), sort_sheets(tx, earlier)
    return Batch((done, sheets)) if sheets else done


def _carry_over(tx: Transaction, earlier: str, game: str) -> None:
    """Sheets and settings follow from the game that was extended, or from the last version."""
    characters = {
        name: replace(one, sheets=one.sheets | {game: one.sheets[earlier]})
        for name, one in tx.table.characters.items()
        if earlier in one.sheets
    }
    tx.change(Patch(characters={**characters}))
    if settings := tx.table.setup.settings.get(earlier):
        tx.change_setup(settings=tx.table.setup.settings | {game: settings})


def _home_files(tx: Transaction) -> dict[str, Path]:
    from assistant.game_files.home import files_by_name

    return files_by_name(tx.store.path.parent)


def _folded(name: str) -> str:
    """Its letters and figures, without case or accents."""
    return "".join(filter(str.isalnum, without_accents(name.casefold())))
