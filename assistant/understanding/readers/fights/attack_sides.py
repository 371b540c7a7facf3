"""What an attack's sentence says of each side: traits, modifiers, dice and states."""

from msgspec.structs import replace

from assistant.requests import Question
from assistant.requests.fights import LiftEffects
from assistant.requests.rolls import Attack, Attempt
from assistant.understanding.clauses.people import Party, parties, subject_of
from assistant.understanding.lexicon.senses import DETERMINERS, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence, any_among
from assistant.understanding.readers.common.fight_phrases import (
    is_said_of_the_target,
    said,
)
from assistant.understanding.readers.fights.combatants import Combatants
from assistant.understanding.readers.fights.situations import situation_changes
from assistant.understanding.readers.fights.weapons import reach_said
from assistant.understanding.readers.rolls.details import Detail, details, is_personal
from assistant.understanding.readers.rolls.sides import SideSaid
from assistant.understanding.readers.rolls.traits import CLEAR, Mention, mentions, strongest
from assistant.understanding.readers.rolls.trials import check_of
from rules.check import BARE


def states_ended(
    who: Combatants, sentence: Sentence
) -> tuple[tuple[LiftEffects, ...], list[Piece]]:
    """The states that are said to be over: « … sur Nyx, elle n'est plus à couvert »."""
    lifts, pieces = [], list[Piece]()
    for change in situation_changes(sentence):
        lift = change.request.draft if isinstance(change.request, Question) else change.request
        lead = list(sentence.leftward(change.pieces[0]))
        for_this_roll = change.pieces[0].denied and not any_among(lead, Sense.NO_LONGER)
        if not isinstance(lift, LiftEffects) or for_this_roll:
            continue
        follows = any_among(sentence.pieces[: change.pieces[0].index], Sense.ATTACK | Sense.WEAPON)
        is_the_targets = follows and any_among(lead[:4], Sense.THEY | Sense.RELATIVE)
        bearers, names = (
            who.targets if is_the_targets else lift.who,
            {it.name for it in lift.patterns},
        )
        if any(
            it.name in names for name in bearers for it in sentence.context.sheet_of(name).effects
        ):
            lifts.append(replace(lift, who=bearers))
            pieces += change.pieces
    return tuple(lifts), pieces


def attack_between(
    who: Combatants, sentence: Sentence
) -> tuple[Attack, list[SideSaid], tuple[tuple[int, tuple[int, ...]], ...]]:
    named = [mention for mention in mentions(sentence) if not (mention.verb or mention.free)]
    defences = [mention for mention in named if _is_the_targets(mention, who, sentence)]
    skills = strongest([mention for mention in named if mention not in defences])
    if not any(term[0] in sentence.game.attack_skills for it in skills for term in it.terms):
        skills = [mention for mention in skills if mention.strength >= CLEAR]
    # The game's own defence is left to the game, unless the attack's skill is named too.
    own = [it for it in defences if skills or not is_a_defence(it, sentence) or it.halved]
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
        reach=reach_said(sentence),
        area=bool(said(sentence, "area")),
        defended=False if said(sentence, "no_defence") else True if defences else None,
        others=tuple(name or sentence.context.speaker or "" for name in who.attackers[1:]),
    )
    return attack, sides, tuple((it.number, at) for it, at in shares if it.sense is Sense.NUMBER)


def is_a_defence(mention: Mention, sentence: Sentence) -> bool:
    return any(term[0] in sentence.game.defences for term in mention.terms)


def _is_the_targets(mention: Mention, who: Combatants, sentence: Sentence) -> bool:
    """« Il pare avec Lames »."""
    resists = any(Sense.VERSUS in piece for piece in sentence.leftward(mention.first))
    return is_a_defence(mention, sentence) or (resists and who.targets != (None,))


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
