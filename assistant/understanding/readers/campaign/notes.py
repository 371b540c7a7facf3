"""Notes to write, find or remove. Their wordings are in `templates/notes.toml`."""

import re
from collections.abc import Iterator

from assistant.requests import NotUnderstood, Request, Trouble
from assistant.requests.campaign import FindNotes, RemoveNote, WriteNote
from assistant.requests.characters import WriteSheet
from assistant.understanding import templates
from assistant.understanding.candidates import Candidate, Intent, cues_that_hold
from assistant.understanding.lexicon.senses import PADDING, SUBJECTS, UNKNOWN, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence, any_among
from assistant.understanding.readers.campaign.things import known_things
from assistant.understanding.readers.common.spans import piece_at, pieces_in, pieces_under
from assistant.understanding.templates import Found
from rules.sheet import Sheet

said = templates.SetPhrases("notes").said

_QUESTIONING = Sense.QUESTION_MARK | Sense.INTERROGATIVE | Sense.WHETHER | Sense.SHOW
_HOUR = re.compile(r"\b\d{1,2}(?:h\d{0,2}|:\d\d)\b")
_PUNCTUATION = " ,;:\n"
_LONGEST_HEADING = 16  # Tokens between « note » and its colon.
_NO_TOPIC = (
    (PADDING | SUBJECTS | Sense.PAUSE | Sense.OF | Sense.TOWARD | Sense.IN | Sense.FOR | Sense.ME)
    | (Sense.BE | Sense.HAVE | Sense.RELATIVE | Sense.INTERROGATIVE | Sense.SHOW | Sense.PLEASE)
    | (Sense.HOW_MUCH | Sense.TONIGHT | Sense.LAST_EVENING | Sense.ALL | Sense.SECRET | Sense.AND)
    | (Sense.WAS | Sense.ASKS_US | Sense.WHETHER | Sense.SLASH | Sense.WISH)
)


def read_notes(sentence: Sentence) -> Iterator[Candidate]:
    for line in said(sentence, "on_a_sheet")[:1]:
        sheet = Sheet(notes=(line.text("text"),))
        yield line.candidate(Intent.NOTE, WriteSheet(next(iter(line.who()), None), sheet))
    framing = _tokens_of(sentence, "writes", "reminds", "notebook", "framing")
    reminders = said(sentence, "reminds", "nudges")
    is_timed = said(sentence, "timed") or _HOUR.search(sentence.text)
    if reminders and is_timed and not said(sentence, "next_time"):
        yield _about(Intent.UNSERVED, NotUnderstood(Trouble.NO_ALARM), reminders[0], sentence)
    else:
        for cue in (said(sentence, "writes", "reminds") or said(sentence, "notebook"))[:1]:
            yield from _written(cue, framing, sentence)
    asking = framing | _tokens_of(sentence, "asks", "removes", "last", "about", "wonders")
    topic, last = topic_of(sentence, asking), bool(said(sentence, "last"))
    for cue in said(sentence, "removes")[:1]:
        yield _about(Intent.NOTE, RemoveNote(topic), cue, sentence)
    asked = (said(sentence, "asks") or said(sentence, "notebook"))[:1]
    wonders = asked or said(sentence, "wonders") or sentence.has(_QUESTIONING)
    answering = _answering(topic, sentence) if topic and wonders else []
    request, cues = FindNotes(topic, last), cues_that_hold(topic=topic)
    if answering:
        cues.append(f"a note holds {_share(topic, sentence)}")
    if asked:
        yield _about(Intent.SHOW, request, asked[0], sentence, *cues)
    elif answering:
        used = [*answering, *pieces_in(sentence, *(it.tokens for it in said(sentence, "wonders")))]
        yield Candidate(Intent.SHOW, request, answering[0], used, cues)


def _answering(topic: str, sentence: Sentence) -> list[Piece]:
    """The words of a question that a note holds, unless they are all words of the rules."""
    noted = sentence.context.noted(topic)
    pieces = [it for it in sentence.pieces if not set(sentence.words(it).split()).isdisjoint(noted)]
    counted = pieces_under(sentence, *known_things(sentence))
    of_the_story = any((it.among(UNKNOWN) or it.guessed) and it not in counted for it in pieces)
    is_all_said = _share(topic, sentence) == "all" and any_among(pieces, Sense.CHARACTER)
    return pieces if of_the_story or is_all_said else []


def _share(topic: str, sentence: Sentence) -> str:
    part, whole = len(sentence.context.noted(topic)), len(topic.split())
    return "all" if part >= whole else "half" if 2 * part >= whole else "some"


def _tokens_of(sentence: Sentence, *names: str) -> set[int]:
    return {at for found in said(sentence, *names) for at in found.tokens}


def _about(
    intent: Intent, request: Request, cue: Found, sentence: Sentence, *cues: str
) -> Candidate:
    return Candidate(intent, request, cue.covered[0], sentence.pieces, (f"notes {cue.name}", *cues))


def _written(cue: Found, framing: set[int], sentence: Sentence) -> Iterator[Candidate]:
    """The text follows the order, or else comes before it: « le code est 4471, note-le »."""
    tokens, text = sentence.tokens, sentence.text
    first = min([cue, *said(sentence, "notebook")], key=lambda it: it.tokens.start).tokens
    opens = all(
        at in framing or piece_at(at, sentence).among(_NO_TOPIC) for at in range(first.start)
    )
    start, mark = _start_of_text(first.stop, framing, sentence)
    if cue.name == "reminds" and not mark and start in _tokens_of(sentence, "wonders"):
        return  # « Rappelle-moi d'où il vient » is a question.
    after = text[tokens[start].start :].strip(_PUNCTUATION) if start < len(tokens) else ""
    clause = piece_at(first.start, sentence)
    lead = next(reversed(list(sentence.leftward(clause))), clause)
    before = text[: lead.start].strip(_PUNCTUATION) or text[: clause.start].strip(_PUNCTUATION)
    refers_back = not opens and not mark and len(before) > len(after) // 2
    if written := before if refers_back or not (after.strip(".!? ") or opens) else after:
        heading = _subject_in(range(first.stop, start), framing, sentence) if mark == ":" else ""
        cues = cues_that_hold(
            opens=opens, colon=mark == ":", reported=mark == "that", refers_back=refers_back
        )
        yield _about(
            Intent.NOTE, WriteNote(heading + written), cue, sentence, *(f"note {it}" for it in cues)
        )


def _start_of_text(position: int, framing: set[int], sentence: Sentence) -> tuple[int, str]:
    """Past a colon or a « que » that ends the order, or else past the order's own words."""
    tokens = sentence.tokens
    thats = {it.tokens.start: it.tokens.stop for it in said(sentence, "that")}
    bare = position
    while bare < len(tokens) and (bare in framing or tokens[bare].word == ","):
        bare += 1
    if bare in thats:
        return thats[bare], "that"
    heading = range(position, min(len(tokens), position + _LONGEST_HEADING))
    for at in heading:
        if tokens[at].word == ":":
            return at + 1, ":"
        if Sense.STOP in piece_at(at, sentence):
            break
    is_an_aside = bare > position and any(tokens[at].word == "," for at in range(position, bare))
    for at in heading[bare - position :] if is_an_aside else ():
        if at in thats and tokens[at - 1].word == ",":
            return thats[at], "that"
    return bare, ""


def _subject_in(heading: range, framing: set[int], sentence: Sentence) -> str:
    """« Note sur Vassili : il ment » must be found by that name."""
    abouts = (it.tokens for it in said(sentence, "about") if it.tokens.start not in framing)
    about = next((span for span in abouts if span.start in heading), None)
    if about is None or about.stop >= heading[-1]:
        return ""
    return sentence.text[sentence.tokens[about.stop].start : sentence.tokens[heading.stop].start]


def topic_of(sentence: Sentence, asking: set[int]) -> str:
    """The words that are not part of the asking."""
    rest = range(len(sentence.tokens))
    pieces = [it for it in pieces_in(sentence, rest) if not asking.issuperset(it.tokens)]
    words = [
        sentence.text[token.start : token.end]
        for piece in pieces
        if not piece.among(_NO_TOPIC)
        for at in piece.tokens
        if at not in asking and (token := sentence.tokens[at]).word.isalnum()
    ]
    return " ".join(dict.fromkeys(words))
