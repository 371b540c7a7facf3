"""Tests that involve those who do not roll: against a passive score, or for a whole group."""

from collections.abc import Callable

from msgspec.structs import replace

from assistant.requests import Question, Request, Slot
from assistant.requests.rolls import Roll
from assistant.understanding import templates
from assistant.understanding.clauses.people import is_npc, parties
from assistant.understanding.lexicon.senses import DETERMINERS, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence
from assistant.understanding.readers.rolls.drafts import with_checks
from rules.games import GAMES


def against_passive(
    sentence: Sentence, read: Callable[[Sentence], Request]
) -> tuple[Request, list[Piece]] | None:
    """« Discrétion contre la Perception passive des gardes » has the best of theirs to reach."""
    game = GAMES[sentence.context.roster.game]
    for piece in sentence.find(Sense.STAT):
        key, link = piece.value(Sense.STAT), sentence.before(piece, DETERMINERS)
        stat, owner = (
            sentence.definition.stats.get(key),
            sentence.after(piece, DETERMINERS | Sense.OF),
        )
        party = next((it for it in parties(sentence) if it.first is owner), None)
        if not (stat and stat.passive and party and Sense.VERSUS in link):
            continue
        scores = []
        for who in party.names:
            sheet = sentence.context.sheet_of(who)
            if (score := (game.derived(sheet) | sheet.scores).get(key)) is None:
                return Question(Slot.SCORE, who=who, subject=key), [piece]
            scores.append(score)
        said = sentence.pieces[link.index : party.last.index + 1]
        goal = replace(piece.meaning(Sense.TARGET), numbers=(max(scores),))
        rest = (it for it in sentence.pieces if it is piece or it not in said)
        request = read(sentence.of(goal if it is piece else it for it in rest))
        if not is_npc(party, sentence):
            return request, said
        if isinstance(request, Roll):
            return with_checks(request, lambda check: replace(check, hidden_target=True)), said
    return None


def as_a_group(request: Request, sentence: Sentence) -> Request:
    """« Discrétion de groupe »: one verdict for all or, for luck, the unluckiest rolls alone."""
    if not isinstance(request, Roll) or len(request.attempts) < 2:
        return request
    if all(found.name != "group_test" for found in templates.find("d20", sentence)):
        return request
    game = sentence.definition
    trait = next(iter(request.attempts[0].check.traits), "")
    if trait in game.pools and game.pools[trait].lowest_rolls_for_group:
        sheet_of = sentence.context.sheet_of
        lowest = min(request.attempts, key=lambda it: sheet_of(it.who).points_left(trait))
        return replace(request, attempts=(lowest,))
    return replace(request, group=game.test.group_tests)
