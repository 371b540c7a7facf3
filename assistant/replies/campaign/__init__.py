"""A campaign in words: counters, notes, attendance and morphs."""

from typing import assert_never

from assistant.messages import Kind
from assistant.replies.campaign import counters, morphs, notes
from assistant.replies.words import Worded, Words
from assistant.requests.campaign import EndEvening, EveningRequest, Lend, SetPresence, StartEvening
from assistant.table.model import campaign as outcomes


def worded(outcome: outcomes.CampaignEvent | outcomes.CampaignReadout, words: Words) -> Worded:
    match outcome:
        case outcomes.Counted():
            return counters.counted(outcome, words)
        case outcomes.CountersShown():
            return counters.shown(outcome, words)
        case outcomes.Advanced():
            return counters.advanced(outcome, words)
        case outcomes.Noted(text):
            return words.worded(Kind.UPDATE, "note.written", text=text)
        case outcomes.NoteRemoved(text):
            return words.worded(Kind.UPDATE, "note.removed", text=text)
        case outcomes.NotesShown():
            return notes.shown(outcome, words)
        case outcomes.Resleeved():
            return morphs.resleeved(outcome, words)
        case outcomes.ScoresCompared(trait, scores):
            listed = ", ".join(f"{who} {score}" for who, score in scores.items())
            key = "scores.compared" if scores else "scores.nobody"
            return words.worded(Kind.INFO, key, trait=words.term(trait), scores=listed)
    assert_never(outcome)


def evening(request: EveningRequest, words: Words) -> Worded:
    match request:
        case SetPresence(who, present):
            key = "evening.present" if present else "evening.absent"
            return words.worded(Kind.UPDATE, key, who=words.listing(map(str, who)))
        case Lend(lent, to):
            return words.worded(Kind.UPDATE, "evening.lent", who=lent, to=to)
        case StartEvening():
            return words.worded(Kind.UPDATE, "evening.started")
        case EndEvening():
            return words.worded(Kind.UPDATE, "evening.ended")
    assert_never(request)
