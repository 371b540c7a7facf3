"""Each figure of a sentence with what it counts. « La clé » and « je la prends » count one."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from assistant.understanding.lexicon.senses import DETERMINERS, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence, once_per_sentence
from assistant.understanding.readers.campaign.things import (
    IT,
    MONEY,
    Thing,
    is_a_coin,
    is_tangible,
    known_things,
    subject_before,
    thing_from,
)
from assistant.understanding.readers.campaign.ways import OF_MONEY, VERBS
from assistant.understanding.readers.campaign.wordings import StatedNumber, figures, said, said_at
from assistant.understanding.readers.common.spans import piece_at, pieces_in, typed

_MOST_CHANGES = 8


class CounterMove(Struct):
    figure: StatedNumber
    thing: Thing
    maximum: StatedNumber | None = None
    has_its_thing: bool = True  # The thing is named right after the figure.
    total: StatedNumber | None = None  # Of which the figure is a share, or a correction.

    @property
    def end(self) -> int:
        ends = (it.tokens.stop for it in (self.figure, self.maximum) if it)
        return max(*ends, self.thing.tokens.stop * self.has_its_thing, 0)


@once_per_sentence
def moves_in(sentence: Sentence) -> list[CounterMove]:
    """The first figure that counts something, and those listed after it."""
    found = [change for change in _with_things(sentence) if change]
    for purpose in said(sentence, "purpose")[:1]:  # What it is for has not happened yet.
        found = [it for it in found if it.figure.tokens.start < purpose.tokens.start] or found
    found = _surest(found, sentence) or found
    if found[1:] and said(sentence, "mistake"):  # The figures before the last tell what went wrong.
        return [replace(found[-1], total=found[0].figure)]
    first = next((change for change in found if change.has_its_thing), None)
    listed = found[found.index(first) if first else 0 :][:1]
    for change in found[found.index(listed[0]) + 1 :] if listed else ():
        if _is_listed_after(listed[-1], change, sentence) and len(listed) < _MOST_CHANGES:
            listed.append(
                change if change.has_its_thing else replace(change, thing=listed[-1].thing)
            )
    if len(listed) == 2 and said_at(listed[1].end, sentence, "apiece"):  # « À 100 crédits pièce ».
        goods, price = listed
        total = replace(price.figure, value=price.figure.value * goods.figure.value)
        return [goods, replace(price, figure=total)]
    return [_with_its_share(listed[0], found, sentence)] if len(listed) == 1 else listed


def _surest(found: list[CounterMove], sentence: Sentence) -> list[CounterMove]:
    """Those that have a number or name a known thing, and the other items of their list."""
    is_a_sale = bool(said(sentence, "sells"))  # What is sold may never have been noted.

    def is_known(thing: Thing) -> bool:
        return thing.kind in ("game", "held") or (is_tangible(thing, sentence) and not is_a_sale)

    sure = [it for it in found if not it.figure.article or is_known(it.thing)]
    lists_items = any(
        it.thing.kind in ("item", "held") and not is_money(it, sentence) for it in sure
    )
    return [it for it in found if it in sure or (lists_items and _goes_on(it, sure, sentence))]


def _goes_on(change: CounterMove, listed: list[CounterMove], sentence: Sentence) -> bool:
    """After « et », or straight after another item, since speech has no commas."""
    start = change.figure.tokens.start
    return Sense.AND in piece_at(start - 1, sentence) or any(it.end == start for it in listed)


def _with_its_share(
    change: CounterMove, found: list[CounterMove], sentence: Sentence
) -> CounterMove:
    """« 900 crédits, 300 chacun »."""
    for later in found[found.index(change) + 1 :]:
        if later.thing.name == change.thing.name and said_at(later.end, sentence, "each"):
            return replace(change, figure=later.figure, total=change.figure)
    return change


def _is_listed_after(last: CounterMove, change: CounterMove, sentence: Sentence) -> bool:
    start = change.figure.tokens.start
    between = pieces_in(sentence, range(last.end, start))
    trade = said(sentence, "buys", "sells") and is_money(last, sentence) != is_money(
        change, sentence
    )
    joined = trade or not between or any(piece.among(Sense.AND | Sense.PAUSE) for piece in between)
    after_all = any(last.end <= it.tokens.start < start for it in said(sentence, "each"))
    singles_out = after_all and Sense.CHARACTER in sentence  # « 3 chacun, plus 1 pour Nyx ».
    for_another = singles_out or any(Sense.CHARACTER in piece for piece in between)
    is_new = change.has_its_thing and change.thing.name != last.thing.name
    return bool(joined and (for_another or is_new))


def _with_things(sentence: Sentence) -> Iterator[CounterMove | None]:
    remaining = sorted((*figures(sentence), *_articles(sentence)), key=lambda it: it.tokens.start)
    if not remaining:
        yield _without_figure(sentence)
    while remaining:
        figure, maximum = remaining.pop(0), None
        link = said_at(figure.tokens.stop, sentence, "out_of")
        if link and remaining and remaining[0].tokens.start == link.tokens.stop:
            maximum = remaining.pop(0)
        if own := thing_from((maximum or figure).tokens.stop, sentence):
            names_a_clock = figure.article and own.of_the_table
            yield None if names_a_clock else CounterMove(figure, own, maximum)
        elif not figure.definite and (
            not figure.article
            or said_at(figure.tokens.stop, sentence, "segments", "points_of")
            or piece_at(figure.tokens.stop, sentence).among(Sense.PAUSE)
        ):
            thing = _thing_elsewhere(figure, maximum, sentence)
            yield CounterMove(figure, thing, maximum, has_its_thing=False) if thing else None


def _articles(sentence: Sentence) -> Iterator[StatedNumber]:
    """Those that follow a verb of having or moving, or carry on its list: « et sa lampe »."""
    verbs = said(sentence, *VERBS)
    for piece in sentence.select(DETERMINERS | Sense.PLURAL) if verbs else ():
        previous = sentence.before(piece, Sense.FILLER | Sense.CHARACTER)
        is_an_object = _is_a_verb(previous, sentence) or (
            Sense.ADDITION in previous and _is_a_verb(sentence.before(previous), sentence)
        )
        is_listed = previous.among(Sense.AND | Sense.PAUSE)
        end = piece.tokens.stop + bool(said_at(piece.tokens.stop, sentence, "last"))
        follows_a_verb = is_an_object or (is_listed and verbs[0].tokens.stop < end)
        thing = thing_from(end, sentence) if follows_a_verb else None
        is_an_item = thing and thing.kind in ("item", "held") and Sense.INDEFINITE not in piece
        if thing and is_an_item and (is_an_object or is_tangible(thing, sentence)):
            yield StatedNumber(1, range(end - 1, end), article=True, definite=True)


def _is_a_verb(piece: Piece, sentence: Sentence) -> bool:
    """Not « à », which folds to one."""
    return sentence.words(piece) != "à" and bool(said_at(piece.tokens.stop - 1, sentence, *VERBS))


def _without_figure(sentence: Sentence) -> CounterMove | None:
    """« Avance l'horloge », « je la donne à Nyx », « la clé, c'est Nyx qui l'a »."""
    verb = next(iter(said(sentence, "gains", "loses", "gives", "takes", "puts", "holds")), None)
    if verb is None:
        return None
    things = [it for it in known_things(sentence) if it.of_the_table or it.kind == "held"]
    pronoun = any(
        it.tokens.start <= verb.tokens.start <= it.tokens.stop for it in said(sentence, IT)
    )
    if not (things or pronoun):
        return None
    thing = things[0] if things else Thing("", range(0), IT)
    end = verb.tokens.stop
    figure = StatedNumber(1, range(end - 1, end), article=True, definite=not thing.of_the_table)
    return CounterMove(figure, thing, has_its_thing=False)


def _thing_elsewhere(
    figure: StatedNumber, maximum: StatedNumber | None, sentence: Sentence
) -> Thing | None:
    start = figure.tokens.start
    counted = piece_at(figure.tokens.stop, sentence)
    if counted.among(Sense.GAUGE | Sense.DIE) or Sense.GAUGE in piece_at(start, sentence):
        return None
    if things := known_things(sentence):
        return min(things, key=lambda it: (it.tokens.start > start, abs(it.tokens.start - start)))
    if said(sentence, *OF_MONEY) or (said(sentence, "thousands") and len(figure.tokens) > 1):
        return Thing("", range(0), MONEY)
    sign = said_at(start - 1, sentence, "plus", "minus")
    leads = [
        *(it for it in said(sentence, "gains", "loses", "has", "puts") if it.tokens.stop <= start),
        sign,
    ]
    lead = next((it.tokens.start for it in leads if it), start if maximum else None)
    return None if lead is None else subject_before(lead, sentence)


def is_money(change: CounterMove, sentence: Sentence) -> bool:
    rules = sentence.definition.counters.get(change.thing.name)
    return (
        change.thing.kind == MONEY
        or bool(rules and rules.is_money)
        or is_a_coin(change.thing.name, sentence)
        or bool(
            rules
            and change.thing.tokens
            and is_a_coin(typed(change.thing.tokens, sentence), sentence)
        )
    )
