"""An attack: its weapon and manner, what is said of each side, and the defence."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from assistant.requests import Choice, Question, Request, Slot
from assistant.requests.base import Who
from assistant.requests.rolls import Attack, Attempt, Odds
from assistant.understanding.candidates import Candidate, Intent, cues_that_hold
from assistant.understanding.clauses.people import Party, helpers_named, parties, subject_of
from assistant.understanding.lexicon.senses import DETERMINERS, PADDING, SIGNED, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence
from assistant.understanding.readers.fights.combatants import Combatants, combatants, exchanges
from assistant.understanding.readers.fights.effect_changes import COVER, degrees_of
from assistant.understanding.readers.fights.special_weapons import (
    is_added,
    named_weapons,
    save_against,
)
from assistant.understanding.readers.fights.wordings import (
    amount_at,
    first_named,
    is_said_of_the_target,
    pieces_of,
    said,
    together,
)
from assistant.understanding.readers.rolls.details import Detail, details, is_personal
from assistant.understanding.readers.rolls.doubts import settled
from assistant.understanding.readers.rolls.drafts import Draft, completed, with_checks
from assistant.understanding.readers.rolls.sides import SideSaid
from assistant.understanding.readers.rolls.spending import with_use
from assistant.understanding.readers.rolls.story import without_other_talk
from assistant.understanding.readers.rolls.traits import CLEAR, Mention, mentions, strongest
from assistant.understanding.readers.rolls.trials import check_of
from rules.attacks import Reach
from rules.check import BARE, Check, Modifier
from rules.dice import Dice, parse
from rules.sheet import Weapon

_BEFORE_DAMAGE = PADDING | Sense.OF | Sense.TOWARD | Sense.IN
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
    if who.targets == (None,) and not _needs_a_target(cue, sentence):
        return
    if any(save_against(it, order) for it in named_weapons(who.attackers[0], order)):
        return  # Its targets roll, and its caster does not.
    anchor = next(piece for piece in sentence.pieces if piece.start == cue.start)
    used = [*cues, *helpers_named(sentence), *pieces_of(said(sentence, *_PHRASES))]
    used += _added_damage(sentence)[1]
    used += sentence.find(Sense.WEAPON) if _added_weapons(who, order) else []
    used += [mention.first for mention in mentions(sentence) if _is_a_defence(mention, sentence)]
    evidence = _evidence(cue, who, order)
    yield Candidate(Intent.ROLL, _request(who, order, odds=False), anchor, used, evidence)
    if Sense.ODDS in sentence:
        yield Candidate(Intent.ODDS, _request(who, order, odds=True), anchor, used, evidence)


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


def _cues(sentence: Sentence) -> list[Piece]:
    """What tells of an attack, the most telling first."""
    known = sentence.game.situations
    manners = [
        piece
        for piece in sentence.affirmed(Sense.SITUATION)
        if (it := known.get(piece.value(Sense.SITUATION))) and (it.reach or it.effect_from)
    ]
    weapons = sentence.find(Sense.WEAPON) or _thrown_at_someone(sentence)
    return list(dict.fromkeys([*sentence.find(Sense.ATTACK), *manners, *weapons]))


def _thrown_at_someone(sentence: Sentence) -> list[Piece]:
    """« Il lance une grenade sur Nyx », when no sheet has one."""
    if Sense.ORDER not in sentence or Sense.CHARACTER not in sentence:
        return []
    _, weapons = first_named("weapons", sentence)
    return [it for it in weapons if Sense.ORDER in sentence.before(it, DETERMINERS)]


def _evidence(cue: Piece, who: Combatants, sentence: Sentence) -> list[str]:
    skills = [mention for mention in mentions(sentence) if mention.strength >= CLEAR]
    return [
        f"target {who.cue}",
        *cues_that_hold(
            attack=True,
            attack_verb=Sense.ATTACK in cue,
            armed=Sense.WEAPON in sentence or _thrown_at_someone(sentence),
            attack_in_a_fight=sentence.context.fighting,
            names_a_skill=skills,
            names_two_skills=len(skills) > 1,
            skill_in_a_fight=skills and sentence.context.fighting,
        ),
    ]


def _request(who: Combatants, sentence: Sentence, *, odds: bool) -> Request:
    extra, damage_pieces = _added_damage(sentence)
    if damage_pieces:
        sentence = sentence.of(
            piece.meaning(Sense.GLUE) if piece in damage_pieces else piece
            for piece in sentence.pieces
        )
    attack, sides, strays = _attack(who, sentence)
    modifiers = attack.attempts[0].check.modifiers
    known = sentence.game.situations
    own_dice = [parse(known[it.situation].damage) for it in modifiers if it.situation in known]
    attack = replace(attack, extra=None if extra in own_dice else extra)  # It was said twice.
    if added := _added_weapons(who, sentence):
        attack = replace(attack, extra=sum((it.damage for it in added), attack.extra or Dice()))
    draft = with_checks(Odds(attack) if odds else attack, partial(with_use, sentence=sentence), 0)
    return _which_cover(draft, attack, sentence) or settled(draft, sides, strays, sentence)


def _added_weapons(who: Combatants, sentence: Sentence) -> list[Weapon]:
    return [it for it in named_weapons(who.attackers[0], sentence) if is_added(it, sentence)]


def _attack(
    who: Combatants, sentence: Sentence
) -> tuple[Attack, list[SideSaid], tuple[tuple[int, tuple[int, ...]], ...]]:
    named = [mention for mention in mentions(sentence) if not (mention.verb or mention.free)]
    defences = [mention for mention in named if _is_the_targets(mention, who, sentence)]
    skills = strongest([mention for mention in named if mention not in defences])
    if not any(term[0] in sentence.game.attack_skills for it in skills for term in it.terms):
        skills = [mention for mention in skills if mention.strength >= CLEAR]
    # The game's own defence is left to the game, unless the attack's skill is named too.
    own = [it for it in defences if skills or not _is_a_defence(it, sentence) or it.halved]
    sides = [SideSaid(who.attackers[0], skills, range(0))]
    sides += [SideSaid(target, own, range(0)) for target in who.targets]
    shares = [
        (_as_used(detail, sentence), _concerned(detail, who, sentence))
        for detail in details(sentence, [*skills, *defences], parties(sentence))
    ]
    attempts = tuple(
        Attempt(side.who, check_of(side, [it for it, at in shares if position in at], sentence))
        for position, side in enumerate(sides)
    )
    attack = Attack(
        attempts,
        _weapon(who.attackers[0], sentence),
        reach=_reach(sentence),
        area=bool(said(sentence, "area")),
        defended=False if said(sentence, "no_defence") else True if defences else None,
        others=tuple(name or sentence.context.speaker or "" for name in who.attackers[1:]),
    )
    return attack, sides, tuple((it.number, at) for it, at in shares if it.sense is Sense.NUMBER)


def _is_a_defence(mention: Mention, sentence: Sentence) -> bool:
    return any(term[0] in sentence.game.defences for term in mention.terms)


def _is_the_targets(mention: Mention, who: Combatants, sentence: Sentence) -> bool:
    """« Il pare avec Lames »."""
    resists = any(Sense.VERSUS in piece for piece in sentence.leftward(mention.first))
    return _is_a_defence(mention, sentence) or (resists and who.targets != (None,))


def _concerned(detail: Detail, who: Combatants, sentence: Sentence) -> tuple[int, ...]:
    """The positions of the attempts that a detail is said of. The attacker's is 0."""
    key, targets = detail.modifier.situation, tuple(range(1, len(who.targets) + 1))
    situation = sentence.game.situations.get(key)
    if situation and situation.bears_on != "bearer":
        return targets if situation.bears_on == "defence" else (0,)
    is_a_state = is_personal(key, sentence) and detail.modifier.value is None
    if is_a_state and sentence.before(detail.piece).among(Sense.WORD | Sense.WEAPON):
        return ()  # « Il crache par terre ».
    is_a_die = detail.sense is Sense.DECLARED
    subject = subject_of(detail.piece, parties(sentence), sentence)
    if isinstance(subject, Party):
        speaker = sentence.context.speaker
        names = {name or speaker for name in subject.names}
        theirs = tuple(at for at in targets if (who.targets[at - 1] or speaker) in names)
        opens = sentence.before(subject.first, DETERMINERS).among(Sense.PAUSE | Sense.AND)
        is_theirs = key == BARE and opens  # « …, le garde a -10 ».
        if theirs and (is_a_state or is_a_die or is_theirs):
            return theirs
        attacks = not names.isdisjoint(name or speaker for name in who.attackers)
        return (0,) if attacks or not (is_a_state or is_a_die) else ()
    if subject is None:
        is_theirs = is_said_of_the_target(detail.piece, sentence)
        return targets if is_theirs and (is_a_state or is_a_die) else (0,)
    if Sense.I in subject:
        return targets if who.cue == "the speaker" and (is_a_state or is_a_die) else (0,)
    # « Il est au sol » tells of the target. So does « il a fait 12 », from the one who attacks.
    speaks_as_attacker = who.attackers == (None,) and sentence.context.speaker is not None
    is_second = any(die.index < detail.piece.index for die in sentence.find(Sense.DECLARED))
    return targets if is_a_state or (is_a_die and (speaks_as_attacker or is_second)) else (0,)


def _as_used(detail: Detail, sentence: Sentence) -> Detail:
    situation = sentence.game.situations.get(detail.modifier.situation)
    if situation and situation.to_hit and said(sentence, "to_hit"):
        return replace(detail, modifier=replace(detail.modifier, situation=situation.to_hit))
    return detail


def _weapon(attacker: Who, sentence: Sentence) -> str | None:
    """Of those named, the last that the attacker owns: « pas le couteau, le fusil »."""
    owned = [weapon.name for weapon in sentence.context.sheet_of(attacker).weapons]
    named = [name for piece in sentence.find(Sense.WEAPON) for name in piece.senses[Sense.WEAPON]]
    added = [it.name for it in named_weapons(attacker, sentence) if is_added(it, sentence)]
    named = [name for name in named if name not in added]
    named = named or [sentence.words(it).capitalize() for it in _thrown_at_someone(sentence)]
    fitting = [name for name in named if name in owned]
    if len(sentence.find(Sense.WEAPON)) > 1:
        fitting.reverse()
    return next(iter(fitting or named), None)


def _reach(sentence: Sentence) -> Reach | None:
    shoots = Sense.SHOOT in sentence or bool(said(sentence, "a_shot"))
    if sentence.has(Sense.STRIKE) == shoots:
        return None
    return "melee" if Sense.STRIKE in sentence else "ranged"


def _added_damage(sentence: Sentence) -> tuple[Dice | None, list[Piece]]:
    """« Avec +1d10 de dégâts », « +5 aux dégâts »."""
    for piece in sentence.select(Sense.DIE | SIGNED):
        amount, pieces = amount_at(piece, sentence)
        gauge = sentence.after(pieces[-1], _BEFORE_DAMAGE)
        sign = sentence.before(piece)
        if Sense.GAUGE in gauge and (Sense.DIE not in piece or sign.among(Sense.SUM | Sense.LESS)):
            is_taken_off = Sense.DIE in piece and Sense.LESS in sign
            return -amount if is_taken_off else amount, [*pieces, gauge]
    return None, []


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
