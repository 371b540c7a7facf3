"""Who rolls what against whom: the sides of a test, before their details."""

from itertools import pairwise

from msgspec import Struct

from assistant.requests.base import Who
from assistant.understanding.clauses.people import Party, helpers, names_in
from assistant.understanding.clauses.subjects import is_a_proper_name
from assistant.understanding.lexicon.senses import DETAILS, DETERMINERS, ORDERING, PADDING, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence, any_among
from assistant.understanding.readers.rolls.past import last_opponent
from assistant.understanding.readers.rolls.rollers import Tie, rollers, tie
from assistant.understanding.readers.rolls.traits import CLEAR, Mention, readings, strongest

_WITHIN_A_SERIES = DETAILS | PADDING | ORDERING | Sense.AND | Sense.OF | Sense.TOWARD | Sense.PAUSE


class SideSaid(Struct):
    """One attempt. `mentions` holds rivals if the trait is in doubt, and none if it is unsaid."""

    who: Who
    mentions: list[Mention]
    span: range  # The pieces that are said with it.
    doubt: tuple[str, ...] = ()
    instead_of: Mention | None = None


def opposed_sides(
    sentence: Sentence, traits: list[Mention], everyone: list[Party]
) -> list[SideSaid]:
    """The two sides of an opposed test, or none if it is not one."""
    for cut in _cuts(sentence, traits, everyone):
        spans = range(cut), range(cut, len(sentence.pieces))
        said = [strongest([m for m in traits if m.first.index in span]) for span in spans]
        said = [[m for m in each if _can_be_a_side(m, sentence)] for each in said]
        named = [
            _named(each, everyone, sentence, span) for each, span in zip(said, spans, strict=True)
        ]
        mirrored = sentence.has(Sense.OPPOSED | Sense.EACH) or _duel(cut, sentence)
        if not all(said) and not (mirrored and (everyone or Sense.OPPOSED in sentence)):
            continue
        if mirrored and not all(said):
            said = [said[0] or said[1]] * 2
        if named[0] == named[1] and said[1] and _names_its_owner(said[1], sentence):
            named[0] = None  # « … face au garde : son Infiltration contre la Perception du garde ».
        if named[0] == named[1] or not all(named):
            named = _others(named, everyone, sentence)
        sides = [
            _side(who, mentions, span, traits, sentence)
            for who, mentions, span in zip(named, said, spans, strict=True)
        ]
        # A speaker who names only the other side comes first.
        return sides[::-1] if named[0] and not named[1] and sentence.context.speaker else sides
    return []


def plain_sides(sentence: Sentence, traits: list[Mention], everyone: list[Party]) -> list[SideSaid]:
    whole = range(len(sentence.pieces))
    if own := _each_their_own(sentence, traits, everyone):
        return own
    replaced = [m for m in traits if _is_replaced(m, sentence)]
    said = strongest([m for m in traits if m not in replaced] or traits)
    anchor = said[0] if said else _anchor(sentence, whole)
    series = _series(traits, sentence)
    named = rollers(series[0][0] if series else anchor, everyone, sentence, whole)
    names = dict.fromkeys(name for party in named for name in party.names) or [None]
    if series:
        return [SideSaid(who, [mention], span) for mention, span in series for who in names]
    sides = [_side(who, said, whole, traits, sentence) for who in names]
    sides[0].doubt = named[0].doubt if named and len(sides) == 1 else ()
    return sides


def _can_be_a_side(mention: Mention, sentence: Sentence) -> bool:
    """« Contre la supercherie de Bob » is opposed, even if Bob is unknown."""
    link = sentence.after(mention.last)
    owned = Sense.OF in link and sentence.words(sentence.after(link)).istitle()
    against = Sense.VERSUS in sentence.before(mention.first, DETERMINERS)
    return not mention.free and (mention.strength > -1 or (against and owned))


def _names_its_owner(said: list[Mention], sentence: Sentence) -> bool:
    link = sentence.after(said[0].last)
    return Sense.OF in link and Sense.CHARACTER in sentence.after(link, DETERMINERS)


def _series(traits: list[Mention], sentence: Sentence) -> list[tuple[Mention, range]]:
    """« Infiltration puis Infosec à -20 » is two tests. Each comes with the pieces said of it."""
    named = [mention for mention in traits if not (mention.verb or mention.free)]
    cuts = []
    for first, second in pairwise(named):
        gap = sentence.between(first.last, second.first)
        joints = [piece for piece in gap if Sense.AND in piece]
        if not (joints and all(piece.among(_WITHIN_A_SERIES) for piece in gap)):
            return []
        cuts.append(joints[-1].index)
    if not cuts or sentence.has(Sense.INSTEAD | Sense.OR) or max(m.strength for m in named) < CLEAR:
        return []
    ends = pairwise([0, *cuts, len(sentence.pieces)])
    return [(mention, range(*span)) for mention, span in zip(named, ends, strict=True)]


def _side(
    who: Who, said: list[Mention], span: range, traits: list[Mention], sentence: Sentence
) -> SideSaid:
    replaced = [m for m in traits if m.first.index in span and _is_replaced(m, sentence)]
    kept = [mention for mention in said if mention not in replaced]
    if not kept:
        kept = strongest([m for m in traits if m.first.index in span and m not in replaced])
    if replaced and kept:
        return SideSaid(who, kept, span, instead_of=replaced[0])
    return SideSaid(who, said, span)


def _is_replaced(mention: Mention, sentence: Sentence) -> bool:
    """« … à la place de Programmation », « je n'ai pas Programmation, … à la place »."""
    cue = sentence.before(mention.first, PADDING | Sense.OF | Sense.ROLL | Sense.ORDER | Sense.IN)
    trailing = any(Sense.PAUSE in sentence.after(piece) for piece in sentence.find(Sense.INSTEAD))
    return Sense.INSTEAD in cue or (Sense.NOT in cue and trailing)


def _anchor(sentence: Sentence, span: range) -> Mention:
    """Where the trait would stand, in a request that names none."""
    cues = Sense.ROLL | Sense.MOVE | Sense.SLASH | Sense.ODDS | Sense.ORDER | Sense.SCORE
    pieces = sentence.pieces[span.start : span.stop]
    piece = next((piece for piece in reversed(pieces) if piece.among(cues)), pieces[-1])
    return Mention(piece, piece, ())


def _cuts(sentence: Sentence, traits: list[Mention], everyone: list[Party]) -> list[int]:
    """Where the second side may begin."""
    cuts = []
    for cue in sentence.find(Sense.VERSUS):
        # « … , le garde résiste avec … »: the subject belongs to the second side.
        subject = sentence.before(cue, Sense.RELATIVE | Sense.GLUE)
        party = next((party for party in everyone if party.last is subject), None)
        verb = party and not _duel(cue.index, sentence)
        opener = sentence.before(party.first, DETERMINERS) if party else cue
        starts = opener.among(Sense.PAUSE | Sense.AND) or subject is not sentence.before(cue)
        earlier = party and any(m.last.index < party.first.index for m in traits)
        cuts.append(party.first.index if party and verb and starts and earlier else cue.index)
    if defended := _defended(sentence, traits, everyone):
        cuts.append(defended.first.index)
    if Sense.OPPOSED in sentence:
        clear = [mention for mention in traits if mention.strength >= 0]
        if len(clear) == 2:
            cuts = [cut for cut in cuts if clear[0].last.index < cut <= clear[1].first.index]
            cuts.append(_between(clear[0], clear[1], everyone, sentence))
        else:
            cuts += [party.last.index for party in everyone if len(party.names) == 2]
            cuts += [party.first.index for party in everyone[-1:]]
    return [cut for cut in cuts if 0 < cut < len(sentence.pieces)]


def _defended(sentence: Sentence, traits: list[Mention], everyone: list[Party]) -> Party | None:
    """The target, in « le garde tire avec Armes cinétiques sur Nyx, qui fait une Esquive »."""
    named = [mention for mention in traits if mention.strength >= CLEAR]
    if len(named) != 2 or named[1].terms[0][0] not in sentence.game.defences:
        return None
    between = [p for p in everyone if named[0].last.index < p.first.index < named[1].first.index]
    aimed = (p for p in between if Sense.TOWARD in sentence.before(p.first, DETERMINERS))
    return next(aimed, None)


def _between(first: Mention, second: Mention, everyone: list[Party], sentence: Sentence) -> int:
    """Where what is said with one trait ends, and what is said with the next begins."""
    for party in reversed(everyone):
        within = first.last.index < party.first.index < second.first.index
        leads = tie(party, second, sentence) in (Tie.SUBJECT, Tie.CALLED)
        named_before = any(other.last.index < party.first.index for other in everyone)
        if within and leads and (named_before or tie(party, first, sentence) is not Tie.OWNER):
            return party.first.index
    breaks = Sense.PAUSE | Sense.AND
    gap = sentence.between(first.last, second.first)
    return next((p.index for p in reversed(gap) if p.among(breaks)), second.first.index)


def _duel(cut: int, sentence: Sentence) -> bool:
    """« Nyx contre Kader »: two names, face to face."""
    cue = sentence.pieces[cut]
    first, second = sentence.before(cue), sentence.after(cue, DETERMINERS)
    owner = Sense.OF in sentence.before(first, DETERMINERS)
    return (
        Sense.VERSUS in cue
        and first.among(Sense.CHARACTER | Sense.ME)
        and second.among(Sense.CHARACTER | Sense.ME)
        and not owner
    )


def _named(said: list[Mention], everyone: list[Party], sentence: Sentence, span: range) -> Who:
    within = [party for party in everyone if span.start <= party.last.index < span.stop]
    if span.start and within and within[0].first.index < span.start:
        return within[0].names[-1]  # « Entre Nyx et le garde ».
    if said and (parties := rollers(said[0], everyone, sentence, span)):
        return parties[0].names[0]
    cut = [party for party in everyone if party.first.index < span.stop <= party.last.index]
    if cut or (within and (span.start or not said or not sentence.context.speaker)):
        return (cut or within)[0].names[0] if span.start or cut else within[-1].names[0]
    return None


def _others(named: list[Who], everyone: list[Party], sentence: Sentence) -> list[Who]:
    """Fill an unnamed side with the character named elsewhere: « je mens au garde, … contre … »."""
    first, second = named[0], None if named[0] == named[1] else named[1]
    speaker = sentence.context.speaker
    cues = sentence.select(Sense.HELPS | Sense.HELPED_BY)
    taken = {first, second, *(name for cue in cues for name in helpers(cue, everyone, sentence))}
    others = [name for name in names_in(everyone) if name not in taken]
    others = [name for name in others if name and name != speaker]
    if second is None and others:
        second = others[-1]
        others = [name for name in others if name != second]
    if first is None and not speaker and others:
        first = others[0]
    if _only_a_pronoun_tells(sentence):
        if first is None and not speaker:
            first = last_opponent(second, sentence)
        elif second is None and (not speaker or first in (None, speaker)):
            second = last_opponent(first or speaker, sentence)
    return [first, second]


def _only_a_pronoun_tells(sentence: Sentence) -> bool:
    """« … contre sa Supercherie », with no word of someone whom the table does not know."""
    strangers = (
        sentence.before(word).among(DETERMINERS) or is_a_proper_name(word, sentence)
        for word in sentence.find(Sense.WORD)
    )
    return Sense.THEIR in sentence and not any(strangers)


def _each_their_own(
    sentence: Sentence, traits: list[Mention], everyone: list[Party]
) -> list[SideSaid]:
    """« Nyx, Perception et Kader, Esquive à -10 »."""
    clear = [m for m in traits if m.strength >= CLEAR and not _is_replaced(m, sentence)]
    if len(clear) < 2 or len(everyone) < len(clear) - 1:
        return []
    cuts = [_between(a, b, everyone, sentence) for a, b in pairwise(clear)]
    spans = [range(*ends) for ends in zip([0, *cuts], [*cuts, len(sentence.pieces)], strict=True)]
    sides = []
    for mention, span in zip(clear, spans, strict=True):
        named = rollers(mention, everyone, sentence, span)
        if not named or _offers_a_choice(mention.first, sentence):
            return []
        sides += [SideSaid(who, [mention], span) for party in named for who in party.names]
    return sides if len({side.who for side in sides}) == len(sides) else []


def _offers_a_choice(piece: Piece, sentence: Sentence) -> bool:
    return any_among(sentence.leftward(piece), Sense.OR)


def options(side: SideSaid, sentence: Sentence) -> list[tuple[Mention, tuple[str, ...]]]:
    return [
        (mention, traits)
        for mention in side.mentions
        for traits in readings(mention, side.who, sentence)
    ]
