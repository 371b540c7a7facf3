"""Secrets, roles, redoing and links. Their wordings are in `templates/table.toml`."""

from collections.abc import Iterator

from assistant.requests import Choice, Question, Request, Several, Slot
from assistant.requests.table import (
    BringOnStage,
    LinkTable,
    Redo,
    Reveal,
    RevealNote,
    SetRole,
    UnlinkTable,
    Whisper,
)
from assistant.understanding import templates
from assistant.understanding.candidates import Candidate, Intent
from assistant.understanding.lexicon.coined import name_within
from assistant.understanding.lexicon.senses import Sense
from assistant.understanding.lexicon.sentence import EDGE, Sentence
from assistant.understanding.lexicon.tokens import fold
from assistant.understanding.readers.campaign.notes import topic_of
from assistant.understanding.templates import Found

_PHRASES = templates.SetPhrases("table")
_REVEALS = ("template reveal",)
_WHOLE: dict[str, tuple[Intent, Request]] = {
    "redo": (Intent.UNDO, Redo()),
    "unlink": (Intent.SETUP, UnlinkTable()),
    "former": (Intent.SETUP, LinkTable(former=True)),
}


def read_table_commands(sentence: Sentence) -> Iterator[Candidate]:
    for found in _PHRASES.all_said(sentence):
        match found.name:
            case name if name in _WHOLE:
                yield found.candidate(*_WHOLE[name])
            case "reveal":
                yield found.candidate(Intent.REVEAL, Reveal(next(iter(found.who()), None)))
            case "reveal_note":
                named = {at for piece in found.pieces("name") for at in piece.tokens}
                topic = topic_of(sentence, (set(found.tokens) - named) | _audience(sentence))
                yield Candidate(
                    Intent.REVEAL, RevealNote(topic), found.covered[0], sentence.pieces, _REVEALS
                )
            case "enters" | "reveal_clock":
                yield from _entrances(found)
            case "audience":
                pass
            case "whisper":
                yield found.candidate(Intent.WHISPER, _whisper(found))
            case "tells":
                if _tells_a_player(found):
                    yield found.candidate(Intent.WHISPER, _whisper(found))
            case "to_the_master":
                if not sentence.context.game_master:
                    yield found.candidate(Intent.WHISPER, Whisper(None, found.text("text")))
            case "npc" | "player_character":
                yield from _roles(found)
            case _:
                yield from _version(found)


def _audience(sentence: Sentence) -> set[int]:
    """The tokens of « aux joueurs »."""
    return {at for found in _PHRASES.said(sentence, "audience") for at in found.tokens}


def _entrances(found: Found) -> Iterator[Candidate]:
    sentence, names = found.sentence, [who for who in found.who() if who]
    if found.name == "reveal_clock":
        clocks = sentence.context.counters
        names = [name for name in clocks if fold(name) in fold(sentence.text)]
        if not names and len(clocks) == 1:
            names = [*clocks]
    if len(names) == 1:
        yield Candidate(
            Intent.REVEAL, BringOnStage(names[0]), found.covered[0], sentence.pieces, _REVEALS
        )


def _whisper(found: Found) -> Request:
    """A reply has one private reader, so of several it asks which."""
    named = [it.value(Sense.CHARACTER) for it in found.pieces("name") if Sense.CHARACTER in it]
    names, text = named or [who for who in found.who() if who], found.text("text")
    if len(names) > 1:
        return Question(Slot.WHO, choices=tuple(Choice(it, Whisper(it, text)) for it in names))
    typed = found.text("name")
    name = typed[: name_within(typed, found.sentence.lexicon.language).stop]
    if name and name != typed:  # « À Hugo que pendant qu'ils parlent… »: the words begin earlier.
        rest = found.sentence.text[found.pieces("name")[0].start + len(name) :]
        return Whisper(name, rest.split(maxsplit=1)[-1].lstrip(":, "))
    return Whisper(_recipient(found), text)


def _tells_a_player(found: Found) -> bool:
    """« Je dis à Nyx que… » and « dis au garde que… » are the story."""
    sentence = found.sentence
    is_an_order = sentence.before(found.covered[0], Sense.FILLER | Sense.PLEASE) is EDGE
    return is_an_order and not sentence.context.is_npc(_recipient(found))


def _recipient(found: Found) -> str | None:
    """None is the GM."""
    if any(Sense.GAME_MASTER in piece for piece in found.pieces("name")):
        return None
    known = (it.value(Sense.CHARACTER) for it in found.pieces("name") if Sense.CHARACTER in it)
    return next(filter(None, (*found.who(), *known)), None) or found.text("name") or None


def _roles(found: Found) -> Iterator[Candidate]:
    known = [who for who in found.who() if who]
    known += [one.value(Sense.CHARACTER) for one in found.pieces("name") if Sense.CHARACTER in one]
    if names := known or _new_name(found):
        roles = tuple(SetRole(name, found.name == "npc") for name in names)
        request = roles[0] if len(roles) == 1 else Several(roles)
        yield found.candidate(Intent.CAST, request, "known" if known else "new name")


def _new_name(found: Found) -> list[str]:
    """The words before the verb: from the first that means nothing else, or a title before it."""
    pieces, words = found.pieces("name"), found.sentence.words
    start = next((at for at, piece in enumerate(pieces) if Sense.WORD in piece), None)
    if start is None:
        return []
    while start and words(pieces[start - 1]).istitle() and Sense.ARTICLE not in pieces[start - 1]:
        start -= 1
    return [" ".join(map(words, pieces[start:]))]


def _version(found: Found) -> Iterator[Candidate]:
    """With one conflict left, « tout d'ici » is that one."""
    question = found.sentence.context.pending
    if question and question.slot is Slot.VERSION:
        choices = {choice.value: choice.request for choice in question.choices}
        chosen = choices.get(found.name) or choices[found.name.removeprefix("all_")]
        yield found.candidate(Intent.ANSWER, chosen)
