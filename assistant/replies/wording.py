"""From an outcome to its words: each kind of outcome has one line here."""

from collections.abc import Sequence
from typing import assert_never

from msgspec.structs import replace

from assistant.messages import Kind
from assistant.replies import (
    attacks,
    campaign,
    changes,
    characters,
    dice,
    dice_odds,
    effects,
    fights,
    games,
    links,
    odds,
    offers,
    questions,
    rolls,
    rulebook,
    sheets,
    upkeep,
)
from assistant.replies.campaign.morphs import with_aftermath
from assistant.replies.text import Text
from assistant.replies.words import Worded, Words, lines
from assistant.requests import NotUnderstood, Question, Request
from assistant.requests.campaign import EveningRequest
from assistant.requests.characters import PlayAs
from assistant.requests.fights import SetEffect
from assistant.requests.rolls import Attack
from assistant.requests.rulebook import BookChange, HouseRule
from assistant.table.model import events, outcomes
from assistant.table.model import fights as fight_outcomes
from assistant.table.model.campaign import CampaignEvent, CampaignReadout, Counted, Noted
from assistant.table.model.events import Event, Past
from assistant.table.model.fights import FightEvent
from assistant.table.model.outcomes import Outcome, Readout

SHOWN_UNDONE = 10
SPOKEN_EVENTS = 4


def word(outcome: Outcome, words: Words) -> Worded:
    if isinstance(outcome, outcomes.Then):
        then = _word_readout(outcome.readout, words)
        changes_only = then.kind is Kind.QUESTION or isinstance(
            outcome.readout, outcomes.RecapShown
        )
        both = _in_a_row([word_event(outcome.changes, words), then])
        return replace(both, kind=Kind.UPDATE) if changes_only else both
    if isinstance(outcome, Event):
        return word_event(outcome, words)
    return _word_readout(outcome, words)


def word_event(event: Event, words: Words) -> Worded:
    match event:
        case events.Ruled(Attack()):
            return attacks.attacked(event, words)
        case events.Ruled():
            return with_aftermath(rolls.ruled(event, words), event, words)
        case _ if isinstance(event, CampaignEvent):
            return campaign.worded(event, words)
        case events.Thrown():
            return dice.thrown(event, words)
        case events.Wrote():
            return sheets.wrote(event, words)
        case events.Adjusted():
            return characters.adjusted(event, words)
        case events.Rested() | events.Improved() | events.SheetsSorted():
            return upkeep.worded(event, words)
        case _ if isinstance(event, FightEvent | events.Ordered | events.WentFirst):
            return _word_fight_event(event, words)
        case events.Done(request):
            return _word_done(request, words)
        case events.Undone():
            return _undone(event, words)
        case events.Linked():
            return links.linked(event, words)
        case events.Batch(parts):
            return _word_batch(parts, words)
    assert_never(event)


def _word_done(request: Request, words: Words) -> Worded:
    if isinstance(request, SetEffect):
        return effects.set_on(request, words)
    if isinstance(request, HouseRule | BookChange):
        return rulebook.changed(request, words)
    if isinstance(request, EveningRequest):
        return campaign.evening(request, words)
    return changes.done(request, words)


def _word_fight_event(
    event: FightEvent | events.Ordered | events.WentFirst, words: Words
) -> Worded:
    match event:
        case events.Ordered():
            return fights.ordered(event, words)
        case events.WentFirst():
            return fights.went_first(event, words)
        case fight_outcomes.Offered():
            return offers.offered(event, words)
        case fight_outcomes.Declined():
            return offers.declined(event, words)
        case fight_outcomes.Lifted():
            return effects.lifted(event, words)
        case fight_outcomes.Loaded():
            return attacks.loaded(event, words)
        case fight_outcomes.Copied():
            return fights.copied(event, words)
    assert_never(event)


def _word_batch(parts: Sequence[Event], words: Words) -> Worded:
    made = [it for it in parts if isinstance(it, events.Ruled) and isinstance(it.request, Attack)]
    if len(made) == len(parts):
        return attacks.several(made, words)
    return _in_a_row([word_event(each, words) for each in parts])


def summary(past: Past, words: Words) -> Text:
    """An event on one line, as the history gives it."""
    words = replace(words, game=past.game)
    parts = outcomes.parts_of(past.event)
    one_roll = sum(isinstance(part, events.Ruled) for part in parts) < 2
    match (one_roll and outcomes.roll_in(past.event)) or past.event:
        case None:
            return Text.of(words("secret.summary"))
        case events.Done(PlayAs(name)):
            return Text.of(words("summary.play_as", who=name))
        case events.Ruled(Attack()) as ruled:
            return attacks.summary(ruled, words)
        case events.Ruled() as ruled:
            return rolls.summary(ruled, words)
        case events.Adjusted(health) as adjusted if characters.gives_no_amount(adjusted, words):
            return Text.of(characters.state_line(health, words).plain(), ".")
        case events.Batch(parts):
            return Text.of(" ".join(summary(Past(past.game, e), words).plain() for e in parts))
        case fight_outcomes.Offered() | fight_outcomes.Lifted() | Counted() | Noted() as several:
            return Text.of(word_event(several, words).text.plain().replace("\n", " "))
        case event:
            return Text.of(word_event(event, words).text.plain().partition("\n")[0])


def _word_readout(readout: Readout, words: Words) -> Worded:
    match readout:
        case Question():
            return Worded(Kind.QUESTION, Text(), "")  # Any outcome may end with a question.
        case NotUnderstood():
            return questions.not_understood(readout, words)
        case outcomes.InConflict():
            return links.in_conflict(readout, words)
        case outcomes.Revealed(game, event):
            return word_event(event, replace(words, game=game))
        case outcomes.Estimated(coarse=coarse):
            exact = odds.estimated(readout, words)
            return replace(odds.estimated(coarse, words), facts=exact.facts) if coarse else exact
        case outcomes.DiceEstimated():
            return dice_odds.dice_estimated(readout, words)
        case outcomes.SheetShown():
            return sheets.sheet_shown(readout, words)
        case outcomes.ScoreShown():
            return sheets.score_shown(readout, words)
        case outcomes.CastShown():
            return fights.cast_shown(readout, words)
        case _ if isinstance(readout, CampaignReadout):
            return campaign.worded(readout, words)
        case fight_outcomes.AmmunitionShown():
            return attacks.ammunition_shown(readout, words)
        case outcomes.Consulted(finding):
            return rulebook.found(finding, words)
        case _ if isinstance(readout, outcomes.RecordShown):
            from assistant.replies import record

            return record.worded(readout, words)
    return _word_notice(readout, words)


def _word_notice(notice: outcomes.Notice, words: Words) -> Worded:
    match notice:
        case outcomes.Exported(who, document):
            return replace(words.worded(Kind.INFO, "sheet.exported", who=who), document=document)
        case outcomes.Whispered(sender, _, said):
            return words.worded(Kind.INFO, "whisper.received", who=sender, text=said)
        case outcomes.GamesShown():
            return games.games_shown(notice, words)
        case outcomes.SetupShown():
            return changes.setup_shown(notice, words)
        case outcomes.WordsShown(known):
            rows = [words("words.row", phrase=phrase, meaning=it) for phrase, it in known.items()]
            speech = words.spoken("words.count", count=len(rows)) if rows else words("words.none")
            return Worded(Kind.INFO, lines(rows or [speech]), speech)
        case outcomes.CodeIssued(code, minutes):
            worded = words.worded(Kind.INFO, "link.code", code=code, minutes=minutes)
            return replace(worded, facts={"code": code})
        case outcomes.HelpShown(subject):
            return games.help_shown(subject, words)
        case outcomes.Dropped():
            return words.worded(Kind.INFO, "done.never_mind")
    assert_never(notice)


def _undone(event: events.Undone, words: Words) -> Worded:
    undone, way = event.undone, "redo" if event.redone else "undo"
    if len(undone) == 1:
        (past,) = undone
        line = summary(past, words)
        said = word_event(past.event, replace(words, game=past.game)).speech if past.event else ""
        speech = words(f"{way}.one") + (said.partition("\n")[0] or line.plain())
        return Worded(Kind.UPDATE, Text.of(words(f"{way}.one"), line), speech)
    heading = words(f"{way}.count", count=len(undone))
    rows = [Text.of("· ", summary(past, words)) for past in undone[:SHOWN_UNDONE]]
    return Worded(Kind.UPDATE, lines([heading, *rows, "…" * (len(undone) > SHOWN_UNDONE)]), heading)


def _in_a_row(wordings: Sequence[Worded]) -> Worded:
    """The last one gives the whole its kind and its facts."""
    speech = "\n".join(worded.speech for worded in wordings[-SPOKEN_EVENTS:])
    return replace(wordings[-1], text=lines(worded.text for worded in wordings), speech=speech)
