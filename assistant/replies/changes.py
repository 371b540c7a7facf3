"""The short confirmations: a change that its own request describes."""

from msgspec.structs import replace

import locales
from assistant.messages import Kind
from assistant.replies.words import Worded, Words, lines, quiet
from assistant.requests import Request, characters, fights, table
from assistant.table.model.outcomes import SetupShown


def done(request: Request, words: Words) -> Worded:
    key, values = _of_characters(request, words) or _of_table(request, words)
    worded = words.worded(Kind.UPDATE, key, **values)
    if isinstance(request, table.SetScale):  # Shown as it was read, so that a slip is seen.
        return replace(worded, text=lines([worded.text, quiet(request.grid)]))
    return worded


def setup_shown(setup: SetupShown, words: Words) -> Worded:
    """As the changes that would lead to it."""
    seat = table.SeatGameMaster(setup.game_master) if setup.game_master else table.LeaveSeat()
    options = (table.SetOption(option, on) for option, on in setup.options.items())
    wordings = [done(change, words) for change in (table.ChooseGame(words.game), seat, *options)]
    speech = "\n".join(worded.speech for worded in wordings)
    return Worded(Kind.INFO, lines([worded.text for worded in wordings]), speech)


def _of_characters(request: Request, words: Words) -> tuple[str, dict[str, object]] | None:
    match request:
        case characters.PlayAs(name):
            return "done.play_as", {"who": name}
        case characters.RemoveTrait(who, trait):
            return "done.remove_trait", {"who": who, "trait": words.term(trait)}
        case characters.RenameCharacter(who, name):
            return "done.rename", {"who": who, "name": name}
        case characters.RemoveCharacter(who):
            return "done.remove", {"who": who}
        case characters.StopPlaying():
            return "done.stop_playing", {}
        case fights.LeaveFight(who):
            return "done.leave_fight", {"who": who}
        case fights.DelayTurn(who, after):
            return "done.delay", {"who": who, "after": after}
        case fights.EndFight():
            return "done.end_fight", {}
    return None


def _of_table(request: Request, words: Words) -> tuple[str, dict[str, object]]:
    match request:
        case table.SeatGameMaster(player):
            return "done.seat", {"who": player}
        case table.SetRole(name, npc):
            return "done.npc" if npc else "done.player_character", {"who": name}
        case table.BringOnStage(name):
            return "done.on_stage", {"who": name}
        case table.LeaveSeat(str(gone)):
            return "done.unseat", {"who": gone}
        case table.LeaveSeat():
            return "done.leave_seat", {}
        case table.ChooseGame(game):
            return "done.game", {"game": locales.name_of(words.language, game, "game", "name")}
        case table.ChooseLanguage():
            return "done.language", {}
        case table.SetOption(option, on):
            return f"option.{option}.{'on' if on else 'off'}", {}
        case table.SetScale():
            return "done.scale", {}
        case table.DefineWord(phrase, meaning, personal):
            key = "done.own_word" if personal else "done.word"
            return key, {"phrase": phrase, "meaning": meaning}
        case table.ForgetWord(phrase):
            return "done.forget_word", {"phrase": phrase}
        case table.UnlinkTable():
            return "done.unlink", {}
    raise AssertionError(f"No wording for {request}")
