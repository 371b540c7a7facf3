"""An attack: what tells of one, and the request that it comes to."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from assistant.requests import Choice, Question, Request, Slot, together
from assistant.requests.rolls import Attack, Odds
from assistant.understanding.candidates import Candidate, Intent, cues_that_hold
from assistant.understanding.clauses.people import helpers_named, parties, subject_of
from assistant.understanding.lexicon.senses import Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence
from assistant.understanding.readers.common.fight_phrases import said
from assistant.understanding.readers.common.spans import muted, pieces_of
from assistant.understanding.readers.fights.attack_sides import (
    attack_between,
    is_a_defence,
    states_ended,
)
from assistant.understanding.readers.fights.combatants import Combatants, combatants, exchanges
from assistant.understanding.readers.fights.effect_changes import COVER, degrees_of
from assistant.understanding.readers.fights.repeats import (
    renewed_with_a_skill,
    times_said,
    with_last_weapon,
    words_of_repeat,
)
from assistant.understanding.readers.fights.special_weapons import (
    named_weapons,
    save_against,
)
from assistant.understanding.readers.fights.weapons import (
    armament_of,
    armed_with,
    described,
    thrown_at_someone,
)
from assistant.understanding.readers.rolls.doubts import settled
from assistant.understanding.readers.rolls.drafts import Draft, completed, with_checks
from assistant.understanding.readers.rolls.spending import with_use
from assistant.understanding.readers.rolls.story import without_other_talk
from assistant.understanding.readers.rolls.traits import CLEAR, mentions
from rules.check import BARE, Check, Modifier
from rules.dice import parse
from rules.games import GAMES

_MOST_CUES = 6
_SURE_OF_THE_TARGET = ("object", "aimed at", "the speaker")
_PHRASES = ("no_defence", "to_hit", "area", "same_target", "by", "aimed_at", COVER)


def read_attack(sentence: Sentence) -> Iterator[Candidate]:
    if not (cues := _cues(sentence)):
        return
    if several := _several(sentence):
        yield several
        return
    order = without_other_talk(cues[0], sentence)
    readings = [(cue, combatants(cue, order)) for cue in _cues(order)[:_MOST_CUES]]
    cue, who = min(readings, key=lambda reading: reading[1].cue not in _SURE_OF_THE_TARGET)
    if who.cue == "unsaid" and not _needs_a_target(cue, sentence):
        return
    if any(save_against(it, order) for it in named_weapons(who.attackers[0], order)):
        return  # Its targets roll, and its caster does not.
    if _is_only_a_test(who, order):
        return
    anchor = next(piece for piece in sentence.pieces if piece.start == cue.start)
    used = [*cues, *helpers_named(sentence), *pieces_of(said(sentence, *_PHRASES))]
    armament = armament_of(who.attackers[0], order)
    used += [*armament.figures, *armament.names, *words_of_repeat(order), *times_said(order)[1]]
    used += states_ended(who, order)[1]
    used += [mention.first for mention in mentions(sentence) if is_a_defence(mention, sentence)]
    evidence = _evidence(cue, who, order)
    request = _request(who, order, odds=False)
    yield Candidate(Intent.ROLL, request, anchor, used, evidence, _hints(request, sentence))
    if Sense.ODDS in sentence:
        yield Candidate(Intent.ODDS, _request(who, order, odds=True), anchor, used, evidence)


def _hints(request: Request, sentence: Sentence) -> list[Piece]:
    """« Je vise et je tire », « il fonce et frappe »: a modifier only counts by its own name."""
    if not isinstance(request, Attack):
        return []
    given = {it.situation for it in request.attempts[0].check.modifiers}
    meant = {
        "aims": degrees_of("aim", sentence),
        "rushes": {"charge"} & {*sentence.game.situations},
    }
    return [
        found.covered[0]
        for found in said(sentence, *meant)
        if meant[found.name] and given.isdisjoint({BARE, *meant[found.name]})
        if any(cue not in found.covered for cue in _cues(sentence))
    ]


def _several(sentence: Sentence) -> Candidate | None:
    """« Kader tire sur le garde et Nyx tire sur le drone »."""
    parts = exchanges(sentence)
    read = [it for part in parts for it in read_attack(part) if isinstance(it.request, Attack)]
    if not parts or len(read) != len(parts):
        return None
    starts = {piece.start for it in read for piece in it.used}
    used = [piece for piece in sentence.pieces if piece.start in starts]
    anchor = next(piece for piece in sentence.pieces if piece.start == read[0].anchor.start)
    return replace(read[0], request=together([it.request for it in read]), anchor=anchor, used=used)


def _needs_a_target(cue: Piece, sentence: Sentence) -> bool:
    """With nobody aimed at, most attacks are a plain test of a skill."""
    if Sense.SITUATION in cue and not mentions(sentence):
        return sentence.game.situations[cue.value(Sense.SITUATION)].rounds > 1
    return (
        Sense.ATTACK in cue and sentence.context.fighting and Sense.DEFENCE_TARGET not in sentence
    )


def _is_only_a_test(who: Combatants, sentence: Sentence) -> bool:
    """« …, jet d'Armes cinétiques », with no weapon to deal damage and no defence named."""
    skills, attacker = mentions(sentence), who.attackers[0]
    if sentence.game.takes_target or len(skills) != 1 or "announced" not in skills[0].cues:
        return False
    combat = GAMES[sentence.context.roster.game].combat
    bare_handed = combat and combat.unarmed and combat.unarmed.skill in skills[0].terms[0]
    armed = sentence.context.sheet_of(attacker).weapons or armament_of(attacker, sentence).damage
    return not (armed or bare_handed or is_a_defence(skills[0], sentence))


def _cues(sentence: Sentence) -> list[Piece]:
    """What tells of an attack, the most telling first."""
    known = sentence.game.situations
    manners = [
        piece
        for piece in sentence.affirmed(Sense.SITUATION)
        if (it := known.get(piece.value(Sense.SITUATION))) and (it.reach or it.effect_from)
    ]
    weapons = sentence.find(Sense.WEAPON) or thrown_at_someone(sentence) or described(sentence)
    cues = [*sentence.find(Sense.ATTACK), *manners, *weapons]
    return list(dict.fromkeys(cues)) or renewed_with_a_skill(sentence)


def _evidence(cue: Piece, who: Combatants, sentence: Sentence) -> list[str]:
    skills = [mention for mention in mentions(sentence) if mention.strength >= CLEAR]
    return [
        f"target {who.cue}",
        *cues_that_hold(
            attack=True,
            attack_verb=Sense.ATTACK in cue,
            armed=Sense.WEAPON in sentence or thrown_at_someone(sentence) or described(sentence),
            attacks_again=words_of_repeat(sentence),
            attack_with_dice=Sense.DIE in sentence,
            attacks_counted=times_said(sentence)[1],
            attack_in_a_fight=sentence.context.fighting,
            names_a_skill=skills,
            names_two_skills=len(skills) > 1,
            skill_in_a_fight=skills and sentence.context.fighting,
        ),
    ]


def _request(who: Combatants, sentence: Sentence, *, odds: bool) -> Request:
    armament, (times, count) = armament_of(who.attackers[0], sentence), times_said(sentence)
    lifts, ended = states_ended(who, sentence)
    rest = muted([*armament.figures, *count, *ended, *words_of_repeat(sentence)], sentence)
    attack, sides, strays = attack_between(who, rest)
    attack = with_last_weapon(armed_with(armament, attack, sentence), sentence)
    modifiers, known = attack.attempts[0].check.modifiers, sentence.game.situations
    own_dice = [parse(known[it.situation].damage) for it in modifiers if it.situation in known]
    extra = None if attack.extra in own_dice else attack.extra  # It was said twice.
    attack = replace(attack, extra=extra, times=times, lifts=lifts)
    draft = with_checks(Odds(attack) if odds else attack, partial(with_use, sentence=sentence), 0)
    return _which_cover(draft, attack, sentence) or settled(draft, sides, strays, rest)


def _which_cover(draft: Draft, attack: Attack, sentence: Sentence) -> Question | None:
    """« Il est à couvert », of someone whose cover is not known."""
    degrees, target = degrees_of(COVER, sentence), attack.attempts[1].who
    known = [it.situation for it in attack.attempts[0].check.modifiers]
    known += [effect.name for effect in sentence.context.sheet_of(target).effects]
    stated = [
        it for it in said(sentence, COVER) if not sentence.before(it.covered[0]).among(Sense.NOT)
    ]
    if not (stated and degrees) or BARE in known or not set(degrees).isdisjoint(known):
        return None
    if any(
        subject_of(it.covered[0], parties(sentence), sentence) in sentence.find(Sense.I)
        for it in stated
    ):
        return None  # The attacker's own.

    def under(check: Check, key: str) -> Check:
        return replace(check, modifiers=(*check.modifiers, Modifier(key)))

    drafts = {key: with_checks(draft, partial(under, key=key), 0) for key in degrees}
    return Question(Slot.CHOICE, None, tuple(Choice(k, completed(it)) for k, it in drafts.items()))
