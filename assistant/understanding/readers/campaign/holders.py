"""Whose counter moves: the subject of its verb, and those to or from whom something goes."""

from msgspec import Struct

from assistant.requests.base import Who
from assistant.understanding.clauses.people import Party, is_masters_voice, is_npc, parties
from assistant.understanding.lexicon.senses import DETERMINERS, NAMING, UNKNOWN, Sense
from assistant.understanding.lexicon.sentence import Sentence, any_among
from assistant.understanding.readers.campaign.wordings import said
from assistant.understanding.readers.common.spans import in_one_clause, piece_at, pieces_in

_PREPOSITIONS = Sense.TOWARD | Sense.FOR | Sense.OF | Sense.ADDRESSEE


class Roles(Struct):
    subject: tuple[Who, ...]
    others: tuple[Who, ...]
    from_outside: bool  # The giver is the GM, or someone who has no sheet.
    is_awarded: bool  # « Pour Nyx », « chacun »: a gain, even with no verb.


def roles_around(verb: int, end: int, within: range, sentence: Sentence) -> Roles:
    """`verb` is the token of the verb, or else of the figure, and `end` is where the thing ends."""
    if held := said(sentence, "holds"):  # « C'est Nyx qui l'a, pas Kader ».
        return Roles(held[0].who(), (), from_outside=False, is_awarded=False)
    lead = [
        p
        for p in pieces_in(sentence, range(within.start, verb + 1))
        if in_one_clause(p.tokens.start, verb, sentence)
    ]
    named = [party for party in parties(sentence) if party.first.tokens.start in within]
    to_all = [it for it in said(sentence, "each") if it.tokens.start in within]
    if not (named or to_all) and within.start:  # « Nyx gagne 200 crédits et 2 Rez ».
        return roles_around(_first_verb(verb, sentence), end, range(within.stop), sentence)
    last = parties(sentence)[-1:]
    is_for_the_whole_list = not named and last and _is_an_object(last[0], sentence)
    if is_for_the_whole_list and not (to_all or any_among(lead, Sense.I)):
        named = list(last)  # « Une clé et un badge à Nyx ».
    if within.stop < len(sentence.tokens):  # What comes after a comma is the next figure's.
        named = [it for it in named if it.first.tokens.start < end or _is_an_object(it, sentence)]
    subjects = [it for it in named if it.last in lead and not _is_an_object(it, sentence)]
    rest = [it for it in named if it not in subjects and _may_hold(it, sentence)]
    subject = subjects[-1].names if subjects else ()
    speaks = any_among(lead, Sense.I) and not is_masters_voice(sentence)
    if not subject and speaks:
        subject = (None,)
    objects = [party for party in rest if _is_an_object(party, sentence)] or rest
    is_found_by_them = subject or (Sense.YOU_ALL in sentence and is_masters_voice(sentence))
    if is_found_by_them and said(sentence, "finds"):
        objects = [party for party in objects if not _is_a_place(party, sentence)]
    others = objects[0].names if objects else ()
    is_for_all = said(sentence, "each") or (
        Sense.YOU_ALL in sentence and is_masters_voice(sentence)
    )
    if not subjects and said(sentence, "all_give"):
        subject = everyone(sentence)
        others = () if others == subject else others
    elif not others and is_for_all and not subjects:
        others, subject = everyone(sentence), ()
    elif not others and len(subject) == 1 and _goes_to_each(sentence):
        others = everyone(sentence)  # « Ysolde avance 20 po à chacun ».
        subject = () if subjects and is_npc(subjects[-1], sentence) else subject
    if not (others or subject) and any(Sense.ME in it for it in pieces_in(sentence, within)):
        others = (None,)
    stranger = any_among((it for it in lead if it is not piece_at(verb, sentence)), UNKNOWN)
    awarded = bool(is_for_all) or any(
        Sense.FOR in sentence.before(it.first, DETERMINERS)
        or Sense.EVERYONE in it.first
        or sentence.before(it.first).among(Sense.ADDRESSEE)
        for it in objects
    )
    return Roles(subject, others, stranger or is_masters_voice(sentence), awarded)


def owner_of(name: range, sentence: Sentence) -> tuple[Who, ...]:
    """« Le compteur Corruption de Nyx ». With no owner, such a counter is the table's."""
    link = piece_at(name.stop, sentence)
    owner = sentence.after(link, DETERMINERS)
    is_owned = link.among(Sense.OF | Sense.FOR) and Sense.CHARACTER in owner
    return (owner.value(Sense.CHARACTER),) if is_owned else ()


def everyone(sentence: Sentence) -> tuple[Who, ...]:
    return tuple(sentence.context.party) or (None,)


def _goes_to_each(sentence: Sentence) -> bool:
    firsts = (piece_at(it.tokens.start, sentence) for it in said(sentence, "each"))
    is_an_object = any(Sense.TOWARD in it or Sense.TOWARD in sentence.before(it) for it in firsts)
    return is_an_object and bool(said(sentence, "gains", "gives", "pays", "takes"))


def _first_verb(otherwise: int, sentence: Sentence) -> int:
    verbs = said(
        sentence, "gains", "loses", "gives", "takes", "has", "earns", "pays", "buys", "sells"
    )
    return min(verbs[0].tokens.start, otherwise) if verbs else otherwise


def _is_an_object(party: Party, sentence: Sentence) -> bool:
    return sentence.before(party.first, DETERMINERS).among(_PREPOSITIONS)


def _is_a_place(party: Party, sentence: Sentence) -> bool:
    """What is found « sur le garde » or « dans les poches du garde » is not his."""
    is_for_them = Sense.FOR in sentence.before(party.first, DETERMINERS)
    return is_npc(party, sentence) and not is_for_them


def _may_hold(party: Party, sentence: Sentence) -> bool:
    """In « revendu le drone, +600 », the drone is what was sold."""
    after_an_article = Sense.ARTICLE in sentence.before(party.first)
    is_a_noun = after_an_article and party.first.among(NAMING)
    is_searched = bool(said(sentence, "finds"))  # « Vous trouvez 50 po sur les gardes ».
    return _is_an_object(party, sentence) or not (
        is_npc(party, sentence) and (is_a_noun or is_searched)
    )
