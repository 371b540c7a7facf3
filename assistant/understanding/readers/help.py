"""Requests for help, in general or on one subject."""

from collections.abc import Iterator

from assistant.requests.table import LISTENING, Help
from assistant.understanding import templates
from assistant.understanding.candidates import Candidate, Intent, cues_that_hold
from assistant.understanding.lexicon.senses import Sense
from assistant.understanding.lexicon.sentence import Sentence

_CALLS = Sense.HELP | Sense.GREETING | Sense.WAKE
_WONDERS = Sense.INTERROGATIVE | Sense.QUESTION_MARK | Sense.EXPLAIN | Sense.SHRUG | Sense.WHETHER


def read_help(sentence: Sentence) -> Iterator[Candidate]:
    checks = [it.covered[0] for it in templates.find("help", sentence) if it.name == LISTENING]
    calls = sentence.select(_CALLS) or checks
    for cue in (calls or sentence.select(_WONDERS))[:1]:
        found = next(templates.find("help", sentence), None)
        used = found.candidate(Intent.HELP, Help()).used if found else ()
        cues = cues_that_hold(calls=calls, for_help=Sense.HELP in cue, on_a_subject=found)
        yield Candidate(Intent.HELP, Help(found.name if found else ""), cue, used, cues)
