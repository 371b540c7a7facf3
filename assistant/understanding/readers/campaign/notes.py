"""Notes to write, find or remove. Their wordings are in `templates/notes.toml`."""

from collections.abc import Iterator

from assistant.requests import Request
from assistant.requests.campaign import FindNotes, RemoveNote, WriteNote
from assistant.requests.characters import WriteSheet
from assistant.understanding import templates
from assistant.understanding.candidates import Candidate, Intent, cues_that_hold
from assistant.understanding.lexicon.senses import PADDING, SUBJECTS, Sense
from assistant.understanding.lexicon.sentence import Sentence
from assistant.understanding.readers.campaign.wordings import piece_at, pieces_in
from assistant.understanding.templates import Found
from rules.sheet import Sheet

_PUNCTUATION = " ,;:\n"
_LONGEST_HEADING = 16  # Tokens between « note » and its colon.
_NO_TOPIC = (
    (PADDING | SUBJECTS | Sense.PAUSE | Sense.OF | Sense.TOWARD | Sense.IN | Sense.FOR | Sense.ME)
    | (Sense.BE | Sense.HAVE | Sense.RELATIVE | Sense.INTERROGATIVE | Sense.SHOW | Sense.PLEASE)
    | (Sense.HOW_MUCH | Sense.TONIGHT | Sense.LAST_EVENING | Sense.ALL | Sense.SECRET | Sense.AND)
    | (Sense.WAS | Sense.ASKS_US | Sense.WHETHER | Sense.SLASH | Sense.WISH)
)


def read_notes(sentence: Sentence) -> Iterator[Candidate]:
    found = sorted(templates.find("notes", sentence), key=lambda it: it.tokens.start)

    def said(*names: str) -> list[Found]:
        return [each for each in found if each.name in names]

    for line in said("on_a_sheet")[:1]:
        request = WriteSheet(next(iter(line.who()), None), Sheet(notes=(line.text("text"),)))
        yield line.candidate(Intent.NOTE, request)
    framing = {at for it in said("writes", "notebook", "framing") for at in it.tokens}
    for cue in (said("writes") or said("notebook"))[:1]:
        yield from _written(cue, said("notebook"), framing, sentence)
    asking = framing | {at for it in said("asks", "removes", "last", "about") for at in it.tokens}
    topic, last = topic_of(sentence, asking), bool(said("last"))
    for cue in said("removes")[:1]:
        yield _about(Intent.NOTE, RemoveNote(topic), cue, sentence)
    for cue in (said("asks") or said("notebook"))[:1]:
        yield _about(
            Intent.SHOW, FindNotes(topic, last), cue, sentence, *cues_that_hold(topic=topic)
        )


def _about(
    intent: Intent, request: Request, cue: Found, sentence: Sentence, *cues: str
) -> Candidate:
    return Candidate(intent, request, cue.covered[0], sentence.pieces, (f"notes {cue.name}", *cues))


def _written(
    cue: Found, notebooks: list[Found], framing: set[int], sentence: Sentence
) -> Iterator[Candidate]:
    """The text follows the order, or else comes before it: « le code est 4471, note-le »."""
    tokens, text = sentence.tokens, sentence.text
    first = min(cue, *notebooks, cue, key=lambda it: it.tokens.start).tokens
    opens = all(
        at in framing or piece_at(at, sentence).among(_NO_TOPIC) for at in range(first.start)
    )
    start, mark = _start_of_text(first.stop, framing, sentence)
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
    thats = {
        it.tokens.start: it.tokens.stop
        for it in templates.find("notes", sentence)
        if it.name == "that"
    }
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
    abouts = (it for it in templates.find("notes", sentence) if it.name == "about")
    about = next(
        (
            it.tokens
            for it in abouts
            if it.tokens.start in heading and it.tokens.start not in framing
        ),
        None,
    )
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
