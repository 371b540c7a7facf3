"""Which way a figure goes: gained, lost, given, or simply held."""

from assistant.understanding.lexicon.sentence import Sentence
from assistant.understanding.readers.campaign.wordings import figures, said, said_at
from assistant.understanding.readers.common.spans import in_one_clause
from assistant.understanding.templates import Found

OF_MONEY = ("earns", "pays", "costs", "buys", "sells")
VERBS = ("gains", "loses", "gives", "takes", "has", "puts", *OF_MONEY)
SIGNS = {"more": "gains", "fewer": "loses", "plus": "gains", "minus": "loses", "to": "has"}


def verbs_in(sentence: Sentence) -> list[Found]:
    """In « à 200 crédits » and « à partager », « à » only folds to a verb of having."""
    trades = said(sentence, "buys", "sells", "shares")
    return [it for it in said(sentence, *VERBS) if not (trades and it.name == "has")]


def way_of(counted: range, sentence: Sentence) -> tuple[str, Found | None]:
    """A sign beside what is counted decides, else the nearest verb, which shows who acts."""
    start = counted.start

    def distance(verb: Found) -> tuple[bool, bool, int, int]:
        apart = not in_one_clause(verb.tokens.start, start, sentence)
        weak = (verb.name == "has" and apart) or verb.tokens.start > start
        return (apart, weak, abs(verb.tokens.stop - start), -len(verb.tokens))

    verb = min(verbs_in(sentence), key=distance, default=None)
    suffixes = said(sentence, "more", "fewer")
    after = (it for it in suffixes if start < it.tokens.start <= counted.stop + 1)
    sign = said_at(start - 1, sentence, "plus", "minus") or next(after, None)
    is_a_price = verb is not None and verb.name in ("buys", "sells")
    if sign := sign or (None if is_a_price else said_at(start - 1, sentence, "to")):
        return SIGNS[sign.name], verb
    if verb and verb.name == "takes" and said_at(start - 1, sentence, "as_a_price"):
        return "costs", verb  # « Je prends la chambre pour 20 crédits ».
    if verb and verb.name == "puts":  # In a bag, or in someone's hands.
        return "gains" if said(sentence, "inventory") else "gives", verb
    return (verb.name, verb) if verb else ("unsaid", None)


def sign_of(phrase: range, sentence: Sentence) -> int:
    """Whether the last figure of a phrase is gained, lost or, at 0, what there is."""
    starts = [it.tokens.start for it in figures(sentence) if it.tokens.start in phrase]
    way = way_of(range(starts[-1], phrase.stop), sentence)[0] if starts else "unsaid"
    return {"gains": 1, "loses": -1, "costs": -1}.get(way, 0)
