"""Who is at the table: taking, renaming and removing characters."""

from msgspec.structs import replace

from assistant.requests.characters import PlayAs, RemoveCharacter, RenameCharacter, StopPlaying
from assistant.table.actions import fights
from assistant.table.actions.health import health_of
from assistant.table.model.outcomes import CastShown, Done
from assistant.table.model.state import Character, Patch
from assistant.table.turn import Turn, check_name
from rules.rulings import RefusedError


def play_as(turn: Turn, name: str) -> Done:
    """Scores written before the character had a name are kept."""
    turn.require_name()
    current = turn.find(turn.player.character or "")
    stand_in = current if current and current.stand_in else None
    character = turn.find(name)
    if character is None:
        character = _replace(turn, stand_in, name) if stand_in else turn.create(name)
        if current is None and not turn.is_game_master:  # They rolled in their own name till now.
            turn.put(replace(character, formerly=(turn.sender.name,)))
    elif not turn.is_game_master:
        if character.npc or character.owner not in (None, turn.sender.id):
            turn.require_control(character.name)
        if not character.npc:
            _release(turn, character)
            character = turn.put(replace(character, owner=turn.sender.id, stand_in=False))
    if stand_in and stand_in.name in turn.table.characters and stand_in.name != character.name:
        _absorb(turn, character, stand_in)
    turn.change_player(character=character.name)
    return Done(PlayAs(character.name))


def stop_playing(turn: Turn) -> Done:
    turn.require_name()
    turn.change_player(character=None)
    return Done(StopPlaying())


def rename(turn: Turn, request: RenameCharacter) -> Done:
    character = turn.existing(request.who)
    turn.require_control(character.name)
    if (taken := turn.find(request.name)) and taken is not character:
        raise RefusedError("name_taken", who=taken.name)
    _replace(turn, character, request.name)
    return Done(RenameCharacter(character.name, request.name))


def remove(turn: Turn, request: RemoveCharacter) -> Done:
    character = turn.existing(request.who)
    turn.require_control(character.name)
    _repoint(turn, character.name, None)
    return Done(RemoveCharacter(character.name))


def show(turn: Turn) -> CastShown:
    return CastShown(tuple(health_of(turn, one) for one in turn.cast()), turn.table.fight)


def _replace(turn: Turn, character: Character, name: str) -> Character:
    check_name(name)
    _repoint(turn, character.name, name)
    formerly = (*character.formerly[-1:], character.name)
    return turn.put(replace(character, name=name, stand_in=False, formerly=formerly))


def _repoint(turn: Turn, old: str, new: str | None) -> None:
    """Take a character away, and point whatever named it to its new name, or to nothing."""
    playing = {key: one for key, one in turn.table.players.items() if one.character == old}
    turn.change(
        Patch(
            fight=fights.renamed(turn.table.fight, old, new),
            characters={old: None},
            players={key: replace(one, character=new) for key, one in playing.items()},
        )
    )
    if new is None:
        fights.move_on_if_over(turn)


def _release(turn: Turn, character: Character) -> None:
    former = turn.table.players.get(character.owner or "")
    if character.owner and former and former.character == character.name:
        turn.change(Patch(players={character.owner: replace(former, character=None)}))


def _absorb(turn: Turn, character: Character, stand_in: Character) -> None:
    """The sheet that was waiting for its player wins over the scores that they gave meanwhile."""
    sheet, given = turn.sheet(character.name), turn.sheet(stand_in.name)
    if not character.npc:
        turn.write(character, replace(sheet, scores=given.scores | sheet.scores))
        _repoint(turn, stand_in.name, None)
