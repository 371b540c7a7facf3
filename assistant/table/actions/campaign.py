"""From a campaign's request to its outcome: each kind has one line here."""

from typing import assert_never

from assistant.requests import campaign as requests
from assistant.table.actions import attendance, counters, morphs, notes, sheets
from assistant.table.model.outcomes import Outcome
from assistant.table.transaction import Transaction


def carry_out(tx: Transaction, request: requests.CampaignRequest) -> Outcome:
    match request:
        case _ if isinstance(request, requests.CounterRequest):
            return _on_counters(tx, request)
        case _ if isinstance(request, requests.EveningRequest):
            return _on_evening(tx, request)
        case requests.WriteNote():
            return notes.write(tx, request)
        case requests.FindNotes():
            return notes.find(tx, request)
        case requests.RemoveNote():
            return notes.remove(tx, request)
        case requests.Resleeve():
            return morphs.resleeve(tx, request)
        case requests.ChooseBonuses():
            return morphs.choose_bonuses(tx, request)
        case requests.CompareScores():
            return sheets.compare_scores(tx, request)
    assert_never(request)


def _on_counters(tx: Transaction, request: requests.CounterRequest) -> Outcome:
    match request:
        case requests.Count():
            return counters.count(tx, request)
        case requests.Give():
            return counters.give(tx, request)
        case requests.RemoveCounter():
            return counters.remove(tx, request)
        case requests.ShowCounters():
            return counters.show(tx, request)
        case requests.Advance():
            return counters.advance(tx, request)
    assert_never(request)


def _on_evening(tx: Transaction, request: requests.EveningRequest) -> Outcome:
    match request:
        case requests.SetPresence():
            return attendance.set_presence(tx, request)
        case requests.Lend():
            return attendance.lend(tx, request)
        case requests.StartEvening():
            return attendance.start_evening(tx)
        case requests.EndEvening():
            return attendance.end_evening(tx)
    assert_never(request)
