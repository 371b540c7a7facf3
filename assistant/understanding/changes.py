"""Statements that change a character: a score, harm, healing, a condition, a point spent."""

from collections.abc import Iterable, Iterator
from typing import Literal

from assistant import limits
from assistant.requests import NotUnderstood, Question, Request, Several, Slot, Trouble
from assistant.requests.base import Who
from assistant.requests.characters import Adjust, SetCondition, SetScores
from assistant.requests.rolls import Spend
from assistant.understanding.people import Party, parties
from assistant.understanding.senses import DETERMINERS, PADDING, SIGNED, Sense, senses
from assistant.understanding.sentence import Piece, Sentence, any_among
from assistant.understanding.traits import Mention, free_name, readings

_AMOUNTS = SIGNED | senses(Sense.NUMBER, Sense.SCORE, Sense.QUANTITY, Sense.DECLARED)
_SCORES = _AMOUNTS - {Sense.DECLARED, Sense.QUANTITY}
_WRITING = senses(Sense.SET, Sense.HAS_SCORE, Sense.SHEET, Sense.GAIN, Sense.LOSE)
_ROLLING = senses(Sense.ROLL, Sense.ORDER, Sense.SLASH, Sense.DECLARED, Sense.VERSUS, Sense.ODDS)
_AROUND_AMOUNT = PADDING | senses(Sense.OF, Sense.IN, Sense.TOWARD, Sense.ADDITION)
_AROUND_SCORE = (
    _AROUND_AMOUNT
    | _WRITING - {Sense.HAS_SCORE}
    | senses(
        Sense.BE, Sense.HAVE, Sense.CHARACTER, Sense.SO, Sense.FOR, Sense.SCORE_WORD, Sense.BRACKET
    )
)
_STATING = senses(Sense.BE, Sense.FALL, Sense.SET, Sense.SUFFER, Sense.NOT)


def read_scores(sentence: Sentence, traits: list[Mention]) -> Request | None:
    """« J'ai 55 en Perception », « l'Esquive de Kader passe à 60 »."""
    stats = [Mention(p, p, (p.senses[Sense.STAT],)) for p in sentence.affirmed(Sense.STAT)]
    stats = [stat for stat in stats if not _is_about_points(stat.first, sentence)]
    owned = sentence.has(senses(Sense.MY, Sense.SCORE_WORD)) and Sense.BE in sentence
    if not (stats or owned or sentence.has(_WRITING)) or sentence.has(_ROLLING | {Sense.SITUATION}):
        return None
    numbers = [piece for piece in sentence.pieces if piece.among(_SCORES) and not piece.denied]
    named = [m for m in (*traits, *stats) if len(m.terms) == 1 and m.times == 1]
    relative = sentence.has(senses(Sense.GAIN, Sense.LOSE)) or any_among(numbers, SIGNED)
    if not numbers or (relative and len(numbers) > 1):
        return None
    who = _subjects(numbers[0], parties(sentence), sentence)[0]
    scores: dict[str, int] = {}
    for number in numbers:
        trait = _trait_of(number, named, who, sentence, taken=scores)
        if trait is None:
            return None
        lowered = Sense.MINUS in number or Sense.LOSE in sentence
        scores[trait] = -number.number if lowered and relative else number.number
    if any_among(numbers, SIGNED) and not sentence.has(_WRITING - {Sense.HAS_SCORE}):
        return None
    absolute = any(
        sentence.before(number).among(senses(Sense.SET)) and Sense.NUMBER in number
        for number in numbers
    ) or any(Sense.AT in number for number in numbers)
    if relative and absolute:
        scores = {trait: abs(score) for trait, score in scores.items()}
    return _within_limits(SetScores(who, scores, relative and not absolute), scores.values())


def read_spending(sentence: Sentence) -> Request | None:
    """« Audace : j'inverse les dés. »"""
    uses = sentence.affirmed(Sense.USE) or sentence.find(Sense.USE)
    pools = [p for p in sentence.affirmed(Sense.GAUGE) if _is_pool(p, sentence)]
    verbs = senses(Sense.SPEND, Sense.ORDER)
    if not sentence.game.uses or not (pools or _names_a_use_alone(uses, sentence)):
        return None
    if not uses and not (sentence.has(verbs) or _only(pools, sentence)):
        return None
    said = [piece.value(Sense.USE) for piece in uses]
    # « Un critique » is also in « mon échec critique »; the more telling words win.
    use = max(uses, key=lambda piece: piece.end - piece.start).value(Sense.USE) if said else None
    return Spend(_subjects((pools or uses)[0], parties(sentence), sentence)[0], use)


def read_changes(sentence: Sentence) -> Request | None:
    everyone = parties(sentence)
    changes = [*_adjustments(sentence, everyone), *_conditions(sentence, everyone)]
    if doubts := [change for change in changes if isinstance(change, Question | NotUnderstood)]:
        return doubts[0]
    changes = list(dict.fromkeys(changes))
    return Several(tuple(changes)) if len(changes) > 1 else next(iter(changes), None)


def _within_limits(request: Request, numbers: Iterable[int]) -> Request:
    absurd = [number for number in numbers if abs(number) > limits.LARGEST_NUMBER]
    return NotUnderstood(Trouble.ABSURD_NUMBER, str(absurd[0])) if absurd else request


def _is_pool(piece: Piece, sentence: Sentence) -> bool:
    return Sense.GAUGE in piece and piece.value(Sense.GAUGE) in sentence.game.pools


def _is_about_points(stat: Piece, sentence: Sentence) -> bool:
    """« Je regagne 1 Audace » moves the pool; « j'ai 3 en Audace » is its size."""
    moves = senses(Sense.HEAL, Sense.SPEND, Sense.GAIN, Sense.LOSE, Sense.USE, Sense.REMAINS)
    return _is_pool(stat, sentence) and sentence.has(moves | SIGNED)


def _only(pools: list[Piece], sentence: Sentence) -> bool:
    small = PADDING | {Sense.PAUSE, Sense.OF}
    return all(piece in pools or piece.among(small) for piece in sentence.pieces)


def _names_a_use_alone(uses: list[Piece], sentence: Sentence) -> bool:
    """« J'inverse les dés » can only be paid for in one way."""
    verbs = [use for use in uses if Sense.I in sentence.before(use) and " " in sentence.words(use)]
    return (
        bool(verbs)
        and sentence.is_plain()
        and sentence.game.uses[verbs[0].value(Sense.USE)].after_roll
    )


def _trait_of(
    number: Piece, named: list[Mention], who: Who, sentence: Sentence, taken: dict[str, int]
) -> str | None:
    following = sentence.after(number, _AROUND_AMOUNT)
    previous = sentence.before(number, _AROUND_SCORE | {Sense.NUMBER})
    leads = Sense.HAS_SCORE in number or sentence.after(number).among(senses(Sense.IN, Sense.OF))
    after = [mention for mention in named if mention.first is following]
    before = [mention for mention in named if mention.last is previous]
    for mention in (*after, *before) if leads else (*before, *after):
        options = readings(mention, who, sentence)
        if (trait := options[0][0]) not in taken:
            return trait
    if leads and Sense.WORD in following:
        return free_name(following, sentence)[0]
    if Sense.WORD in previous and Sense.SET in sentence.before(previous, DETERMINERS):
        return free_name(previous, sentence)[0]
    return None


def _subjects(piece: Piece, everyone: list[Party], sentence: Sentence) -> tuple[Who, ...]:
    """Who undergoes a change: the one it is done to, else the nearest subject."""
    aimed = senses(Sense.TOWARD, Sense.FOR, Sense.OF, Sense.HEAL, Sense.ENDING, Sense.SET)
    clause = sentence.around(piece)
    for party in everyone:
        link = sentence.before(party.first, DETERMINERS)
        source = link.among(senses(Sense.OF)) and party.first.index < piece.index
        stated = any(other is not party for other in everyone) and _undergoes(piece, sentence)
        if (
            party.first in clause
            and link.among(aimed)
            and not (source and len(everyone) > 1)
            and not (stated and party.first.index > piece.index)
        ):
            if not (
                Sense.I in sentence
                and _undergoes(piece, sentence)
                and party.first.index > piece.index
                and not sentence.context.game_master
            ):
                return party.names
    for earlier in reversed(sentence.pieces[: piece.index]):
        if party := next((party for party in everyone if party.last is earlier), None):
            return party.names
        if Sense.I in earlier and not (sentence.context.game_master and everyone):
            return (None,)
    return everyone[0].names if everyone else (None,)


def _undergoes(piece: Piece, sentence: Sentence) -> bool:
    """« Kader prend 8 dégâts du garde »: the subject undergoes, whoever is named after."""
    return any(
        Sense.SUFFER in each and not each.among(senses(Sense.SET, Sense.INFLICT))
        for each in sentence.leftward(piece)
    )


def _adjustments(sentence: Sentence, everyone: list[Party]) -> Iterator[Request]:
    found = False
    for piece in sentence.pieces:
        ids = (*piece.senses.get(Sense.GAUGE, ()), *piece.senses.get(Sense.SITUATION, ()))
        gauge = next(
            (key for key in ids if key in (*sentence.game.gauges, *sentence.game.pools)), None
        )
        if gauge is None:
            continue
        amount = _amount(piece, sentence)
        change = _change(piece, amount, sentence)
        if change is None:
            continue
        found = True
        number = None if piece.denied or amount is None else amount.number if amount.numbers else 1
        adjust = Adjust(_subjects(piece, everyone, sentence), gauge, change, number)
        if number is None and change != "restore":
            yield Question(Slot.AMOUNT, adjust, subject=gauge)
        else:
            yield _within_limits(adjust, [number or 0])
    cures = sentence.find(Sense.HEAL)
    if not found and cures and sentence.is_plain(1) and (everyone or Sense.I in sentence):
        amounts = [piece for piece in sentence.pieces if piece.among(_AMOUNTS)]
        who = _subjects(cures[0], everyone, sentence)
        if amounts and sentence.game.gauges:
            yield Adjust(who, sentence.game.gauges[0], "restore", amounts[0].number)
        elif any_among(sentence.pieces, senses(Sense.BE, Sense.WHOLLY)):
            yield Adjust(who, None, "restore", None)
    elif not found and sentence.game.gauges and sentence.is_plain() and everyone:
        for verb in sentence.find(Sense.SUFFER):
            if (amount := sentence.after(verb)).among(senses(Sense.NUMBER)):
                hit = Adjust(
                    _subjects(amount, everyone, sentence),
                    sentence.game.gauges[0],
                    "suffer",
                    amount.number,
                )
                yield _within_limits(hit, [amount.number])


def _amount(gauge: Piece, sentence: Sentence) -> Piece | None:
    """The piece that holds how much. An article, or a gauge in the singular, holds 1."""
    if gauge.numbers:
        return gauge
    skipped = _AROUND_AMOUNT - {Sense.ARTICLE}
    for piece in sentence.leftward(gauge):
        if piece.among(_AMOUNTS | {Sense.INDEFINITE}):
            return piece
        if not piece.among(_AROUND_AMOUNT):
            break
    following = sentence.after(gauge, skipped | _AROUND_SCORE | {Sense.PAUSE})
    if following.among(_AMOUNTS):
        return following
    singular = not sentence.words(gauge).lower().endswith("s")
    return gauge if Sense.SITUATION in gauge and singular else None


def _change(
    gauge: Piece, amount: Piece | None, sentence: Sentence
) -> Literal["suffer", "restore", "set"] | None:
    if gauge.denied or (amount and amount.denied):
        removed = any_among(sentence.leftward(gauge), senses(Sense.REMOVE))
        gauge.denied = not (removed and amount)
        return "restore"
    pool = _is_pool(gauge, sentence)
    if amount and amount.among(SIGNED):
        return "restore" if (Sense.PLUS in amount) == pool else "suffer"
    verbs = [*sentence.rightward(gauge, Sense.AND), *sentence.leftward(gauge, Sense.STOP)]
    verbs.sort(key=lambda piece: (piece.index > gauge.index + 1, abs(piece.index - gauge.index)))
    for verb in verbs:
        if Sense.REMAINS in verb or (Sense.AT in verb and verb is amount):
            return "set"
        if verb.among(senses(Sense.HEAL, Sense.REMOVE)) or (
            pool and verb.among(senses(Sense.GAIN, Sense.SET))
        ):
            return "restore"
        if (
            Sense.LOSE in verb
            and not pool
            and gauge.value(Sense.GAUGE if Sense.GAUGE in gauge else Sense.SITUATION)
            != sentence.game.gauges[0]
        ):
            return "restore"
        if verb.among(senses(Sense.SUFFER, Sense.SPEND, Sense.GAIN, Sense.INFLICT)) or (
            pool and Sense.ORDER in verb
        ):
            return "suffer"
        if (
            verb.among(senses(Sense.HAVE, Sense.SCORE, Sense.SET))
            and amount
            and Sense.ADDITION not in sentence
        ):
            if not any_among(
                sentence.rightward(verb), senses(Sense.SUFFER, Sense.HEAL, Sense.INFLICT)
            ):
                return (
                    "set"
                    if verb is amount or Sense.TOWARD not in verb or verb.index < gauge.index
                    else "suffer"
                )
    stated = Sense.BE in sentence or sentence.has(
        senses(Sense.CHARACTER, Sense.EVERYONE, Sense.DECLARED)
    )
    return "suffer" if amount and stated and not pool else None


def _conditions(sentence: Sentence, everyone: list[Party]) -> Iterator[Request]:
    for piece in sentence.pieces:
        if Sense.ENDING in piece and not piece.denied:
            situation, on = piece.value(Sense.ENDING), False
        elif Sense.SITUATION in piece and piece.value(Sense.SITUATION) in sentence.game.lasting:
            situation, on = piece.value(Sense.SITUATION), not piece.denied
            if not (everyone or any_among(sentence.leftward(piece), _STATING)):
                continue
        else:
            continue
        if everyone or sentence.has(senses(Sense.I, Sense.ME)) or sentence.is_plain():
            yield SetCondition(_subjects(piece, everyone, sentence), situation, on)
