"""Who is at the table: taking, renaming and removing characters."""

from msgspec.structs import replace

from assistant.requests.characters import (
    PlayAs,
    RemoveCharacter,
    RenameCharacter,
    ShowCast,
    StopPlaying,
)
from assistant.table.actions import fights
from assistant.table.actions.health import health_of
from assistant.table.model.characters import Character
from assistant.table.model.events import Done
from assistant.table.model.outcomes import CastShown
from assistant.table.model.state import Patch
from assistant.table.model.turn_order import Fight
from assistant.table.namesakes import repointing
from assistant.table.transaction import Transaction, check_name
from assistant.understanding.context import companion_name
from rules.rulings import RefusedError


def play_as(tx: Transaction, name: str) -> Done:
    """Scores written before the character had a name are kept."""
    tx.require_name()
    current = tx.find(tx.player.character or "")
    stand_in = current if current and current.stand_in else None
    character = tx.find(name)
    if character is None:
        tx.require_free(name)
        character = _replace(tx, stand_in, name) if stand_in else tx.create(name)
        if current is None and not tx.is_game_master:  # They rolled in their own name till now.
            tx.put(replace(character, formerly=(tx.sender.name,)))
    elif not tx.is_game_master:
        if not tx.may_read(character) and tx.has_authority:
            raise RefusedError("hidden_sheet")
        if character.npc or character.owner not in (None, tx.sender.id):
            tx.require_control(character.name)
        if not character.npc:
            _release(tx, character)
            character = tx.put(replace(character, owner=tx.sender.id, stand_in=False))
    if stand_in and stand_in.name in tx.table.characters and stand_in.name != character.name:
        _absorb(tx, character, stand_in)
    if (character := tx.table.characters[character.name]).backstage and not character.npc:
        tx.put(replace(character, claimed=True))
    tx.change_player(character=character.name, presumed=False)
    return Done(PlayAs(character.name))


def stop_playing(tx: Transaction) -> Done:
    tx.require_name()
    tx.change_player(character=None)
    return Done(StopPlaying())


def rename(tx: Transaction, request: RenameCharacter) -> Done:
    character = tx.existing(request.who)
    tx.require_control(character.name)
    if tx.table.named(request.name) is not character:
        tx.require_free(request.name)
    _replace(tx, character, request.name)
    return Done(RenameCharacter(character.name, request.name))


def remove(tx: Transaction, request: RemoveCharacter) -> Done:
    character = tx.existing(request.who)
    tx.require_control(character.name)
    _repoint(tx, character.name, None)
    return Done(RemoveCharacter(character.name))


def show(tx: Transaction, request: ShowCast) -> CastShown:
    asked = (one for one in tx.cast() if one.npc or not request.npcs_only)
    states = tuple(health_of(tx, one) for one in asked if _is_worth_a_line(tx, one))
    if request.hurt_only:
        hurt = tuple(one for one in states if one.is_hurt or one.who in tx.table.out_of_action)
        return CastShown(hurt, Fight(), tx.table.public_offers, hurt_only=True)
    return CastShown(states, tx.table.fight, tx.table.public_offers)


def _is_worth_a_line(tx: Transaction, character: Character) -> bool:
    sheet = tx.sheet(character.name)
    has_a_state = sheet.gauges or sheet.seen_effects or character.name in tx.table.fight.initiatives
    return bool(has_a_state or not character.serves)


def _replace(tx: Transaction, character: Character, name: str) -> Character:
    check_name(name)
    _repoint(tx, character.name, name)
    formerly = (*character.formerly[-1:], character.name)
    return tx.put(replace(character, name=name, stand_in=False, formerly=formerly))


def _repoint(tx: Transaction, old: str, new: str | None) -> None:
    """Take a character away, and point whatever named it to its new name, or to nothing."""
    for companion in [one for one in tx.table.characters.values() if one.serves == old]:
        _pass_on(tx, companion, new)
    was_acting = tx.table.fight.acting == old
    tx.change(repointing(tx.table, old, new))
    if new is None and was_acting:
        fights.move_on(tx)


def _pass_on(tx: Transaction, companion: Character, master: str | None) -> None:
    """A companion goes with its master. One that has no name of its own follows theirs."""
    if master is None:
        _repoint(tx, companion.name, None)
        return
    tx.put(replace(companion, serves=master))
    kind = tx.game.terms.companion
    if companion.name == companion_name(kind, companion.serves or ""):
        _replace(tx, tx.table.characters[companion.name], companion_name(kind, master))


def _release(tx: Transaction, character: Character) -> None:
    former = tx.table.players.get(character.owner or "")
    if character.owner and former and former.character == character.name:
        tx.change(Patch(players={character.owner: replace(former, character=None)}))


def _absorb(tx: Transaction, character: Character, stand_in: Character) -> None:
    """The sheet that was waiting for its player wins over the scores that they gave meanwhile."""
    sheet, given = tx.sheet(character.name), tx.sheet(stand_in.name)
    if not character.npc:
        tx.write(character, replace(sheet, scores=given.scores | sheet.scores))
        _repoint(tx, stand_in.name, None)
