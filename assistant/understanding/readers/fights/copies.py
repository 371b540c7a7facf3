"""Several characters with one sheet: « trois PNJ Sbire : … », « duplique le garde deux fois »."""

from collections.abc import Iterator
from itertools import takewhile

from msgspec.structs import replace

from assistant.plain_text import capitalised
from assistant.requests import Request
from assistant.requests.characters import CopyCharacter, CreateGroup
from assistant.sheets.statblock import read_stat_block
from assistant.understanding import templates
from assistant.understanding.candidates import Candidate, Intent, cues_that_hold
from assistant.understanding.lexicon.coined import coined_name, name_within
from assistant.understanding.lexicon.senses import Sense
from assistant.understanding.lexicon.sentence import Sentence, any_among
from assistant.understanding.lexicon.tokens import fold, singular
from assistant.understanding.readers.common.fight_phrases import said
from assistant.understanding.readers.common.spans import pieces_of
from assistant.understanding.templates import Found

_ENDS_A_NAME = Sense.TRAIT | Sense.STAT | Sense.PAUSE | Sense.TOWARD | Sense.IN | Sense.OF


def read_group(sentence: Sentence) -> Iterator[Candidate]:
    roster = sentence.context.roster
    for found in sorted(templates.find("groups", sentence), key=lambda it: len(it.text("name"))):
        heading = [it for it in sentence.pieces if it.tokens.start <= found.tokens.start]
        if any_among(heading, Sense.TRAIT | Sense.STAT):
            continue  # The number is a score, within a block that has begun.
        name, text = _name_and_sheet(found)
        name = name[name_within(name, roster.language)]
        if not name:
            continue
        block = read_stat_block(text, roster.language, roster.game)
        sheet = replace(block, who=_singular(name, roster.language), npc=True)
        if found.numbers[0] > 1 and (sheet.sheet.scores or found.name == "announced"):
            cues = cues_that_hold(group=True, with_scores=len(sheet.sheet.scores) > 1)
            yield found.candidate(Intent.CAST, CreateGroup(sheet, found.numbers[0]), *cues)
            return


def _name_and_sheet(found: Found) -> tuple[str, str]:
    """Aloud, nothing parts them but the first trait: « crée deux pirates esquive quarante »."""
    if found.name != "dictated":
        return found.text("name"), found.text("text")
    pieces = found.pieces("text")
    name = list(takewhile(lambda it: not (it.numbers or it.among(_ENDS_A_NAME)), pieces))
    rest = pieces[len(name) :]
    if not (name and rest and rest[0].among(Sense.TRAIT | Sense.STAT)):
        return "", ""
    return found.sentence.words(name[0], name[-1]), found.sentence.text[rest[0].start :]


def group_in(sentence: Sentence) -> Request | None:
    return next((candidate.request for candidate in read_group(sentence)), None)


def _singular(name: str, language: str) -> str:
    first, *rest = name.split()
    return " ".join([capitalised(singular(first, language)), *rest])


def read_copy(sentence: Sentence) -> Iterator[Candidate]:
    yield from _reinforcement(sentence)
    phrases = said(sentence, "copy", "in_all", "more_of")
    if not phrases:
        return
    named = sentence.find(Sense.CHARACTER)
    original = next((piece for piece in named if Sense.NOBODY not in piece), None)
    if original is None and Sense.MY not in sentence:
        return
    who = original.value(Sense.CHARACTER) if original else None
    counted = said(sentence, "in_all") or said(sentence, "copies_counted", "more_of")
    request = CopyCharacter(
        who,
        counted[0].numbers[0] if counted else 1,
        in_all=bool(said(sentence, "in_all")),
        name=_name(said(sentence, "copy_named"), sentence),
    )
    used = [*pieces_of([*phrases, *counted]), *named]
    yield Candidate(Intent.CAST, request, used[0], used, [f"template {it.name}" for it in phrases])


def _reinforcement(sentence: Sentence) -> Iterator[Candidate]:
    """« Un quatrième sbire arrive », when there are three."""
    for found in said(sentence, "newcomer")[:1]:
        words = fold(found.text("nobody")).split()
        for group, roles in sentence.lexicon.groups.items():
            if set(fold(group).split()) <= set(words):
                yield found.candidate(Intent.CAST, CopyCharacter(roles[0].name, 1))


def _name(naming: list[Found], sentence: Sentence) -> str | None:
    if newcomers := sentence.find(Sense.NOBODY):
        return newcomers[0].value(Sense.NOBODY).title()
    typed = naming[0].text("name") if naming else ""
    return coined_name(typed, sentence.lexicon.language) or None
