"""Attacks that come again: « deux tirs », « et le deuxième tir ? », « pareil sur le drone »."""

from msgspec.structs import replace

from assistant.requests.base import Who
from assistant.requests.rolls import Attack, Attempt
from assistant.understanding.clauses.people import Party, parties
from assistant.understanding.lexicon.senses import DETERMINERS, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence
from assistant.understanding.lexicon.tokens import looks_plural
from assistant.understanding.readers.common.fight_phrases import said
from assistant.understanding.readers.common.spans import muted, pieces_of
from assistant.understanding.readers.fights.weapons import may_reach
from rules.check import RETRIES, Check

_COUNTS = Sense.NUMBER | Sense.QUANTITY | Sense.TIMES
_AGAIN = Sense.RETRY | Sense.SAME


def times_said(sentence: Sentence) -> tuple[int, list[Piece]]:
    """How many attacks. The number of « Sbire 2 » or « SOM x3 » is no count of them."""
    rules = sentence.definition.attack
    counts = said(sentence, "attacks_counted")
    if rules and rules.several_shots:
        counts = [*counts, *said(sentence, "bullets_counted")]
    for piece in pieces_of(counts):
        multiplies = Sense.TIMES in piece and Sense.TRAIT in sentence.before(piece)
        noun = sentence.words(sentence.after(piece))  # « Il fait deux attaques » declares no die.
        is_made = Sense.DECLARED in piece and looks_plural(noun, sentence.lexicon.language)
        if (piece.among(_COUNTS) or is_made) and piece.number > 0 and not multiplies:
            return piece.number, [piece]
    verbs = [piece for piece in sentence.find(Sense.ATTACK) if piece.numbers]  # « Double tap ».
    return max(1, verbs[0].number) if verbs else 1, []


def words_of_repeat(sentence: Sentence) -> list[Piece]:
    """Those that say that this attack follows another. It is a new action, and no retry."""
    counted = [it for it in sentence.find(Sense.SITUATION) if it.value(Sense.SITUATION) == RETRIES]
    phrases = [
        it
        for it in pieces_of(said(sentence, "again"))
        if not it.among(Sense.ATTACK | Sense.SITUATION)
    ]
    return [*sentence.select(_AGAIN), *counted, *phrases]


def renewed_with_a_skill(sentence: Sentence) -> list[Piece]:
    """The words of repeat in « il remet ça sur Nyx, avec Lames »."""
    skills = {piece.value(Sense.TRAIT) for piece in sentence.find(Sense.TRAIT)}
    if not sentence.context.fighting or skills.isdisjoint(
        (*sentence.game.melee, *sentence.game.ranged)
    ):
        return []
    links = pieces_of(said(sentence, "aimed_at"))
    is_aimed = any(Sense.CHARACTER in sentence.after(link, DETERMINERS) for link in links)
    return words_of_repeat(sentence) if is_aimed else []


def attack_referred_to(attacker: Who, sentence: Sentence) -> Attack | None:
    """The attacker's last attack, if the sentence leans on it."""
    if not (words_of_repeat(sentence) or said(sentence, "same_target", "again")):
        return None
    past = sentence.context.last_roll(attacker)
    if not (past and isinstance(past.request, Attack)):
        return None
    theirs = (attacker or sentence.context.speaker) in (None, past.request.attempts[0].who)
    return past.request if theirs else None


def with_last_weapon(attack: Attack, sentence: Sentence) -> Attack:
    """If nothing else is said of the weapon."""
    first, *targets = attack.attempts
    past = attack_referred_to(first.who, sentence)
    if past is None or attack.weapon or attack.damage or first.check.traits:
        return attack
    traits, owned = past.attempts[0].check.traits, sentence.context.sheet_of(first.who).weapons
    skills = [*traits, *(it.skill for it in owned if it.name == past.weapon)]
    if not all(may_reach(skill, sentence) for skill in skills):
        return attack
    first = replace(first, check=replace(first.check, traits=traits))
    arms = {"weapon": past.weapon, "damage": past.damage, "penetration": past.penetration}
    return replace(attack, attempts=(first, *targets), **arms)


def repeated(past: Attack, cue: Piece, sentence: Sentence) -> tuple[Attack, Sentence]:
    """The same attack, by or on whoever is named; and what else the sentence says of it."""
    context, named = sentence.context, parties(sentence)
    first, *targets = (replace(it, check=it.check.unrolled()) for it in past.attempts)
    aimed = [party for party in named if _is_the_target(party, past, cue, sentence)]
    attacking = [name for party in named if party not in aimed for name in party.names]
    is_the_speakers = context.speaker and not (aimed and context.game_master)
    understood = context.speaker if is_the_speakers else first.who
    attacker, *others = [name or context.speaker for name in attacking] or [understood]
    if aimed or attacker in (it.who for it in targets):
        targets = [Attempt(name, Check()) for name in (aimed[0].names if aimed else (None,))]
        first = replace(first, check=_without_cover(first.check, sentence))
    again = replace(past, attempts=(first, *targets), others=tuple(filter(None, others)))
    served = [*words_of_repeat(sentence), *sentence.find(Sense.CHARACTER)]
    return by_another(again, attacker, sentence), muted(served, sentence)


def by_another(attack: Attack, who: Who, sentence: Sentence) -> Attack:
    """They use the same weapon only if they have it too."""
    first, *targets = attack.attempts
    if who == first.who:
        return attack
    owned = [weapon.name for weapon in sentence.context.sheet_of(who).weapons]
    weapon = attack.weapon if attack.damage or attack.weapon in owned else None
    first = Attempt(who, replace(first.check, score=None))
    return replace(attack, attempts=(first, *targets), weapon=weapon)


def _is_the_target(party: Party, past: Attack, cue: Piece, sentence: Sentence) -> bool:
    """After a blow on a player's character, « pareil pour Nyx » is one on Nyx."""
    if sentence.before(party.first, DETERMINERS).among(Sense.TOWARD | Sense.VERSUS):
        return True
    ours, theirs = (sentence.context.is_npc(it.who) for it in past.attempts[:2])
    return (
        party.first.index > cue.index and sentence.context.is_npc(party.names[0]) == theirs != ours
    )


def _without_cover(check: Check, sentence: Sentence) -> Check:
    shields = {key for key, it in sentence.game.situations.items() if it.bears_on == "attackers"}
    return replace(
        check, modifiers=tuple(it for it in check.modifiers if it.situation not in shields)
    )
