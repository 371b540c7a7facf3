"""« Pourquoi ? »: a ruling, step by step. A non-player character's figures stay hidden."""

from assistant.messages import Kind
from assistant.replies.rulebook.desk import Desk, listed
from assistant.replies.rulebook.entries import wording_of
from assistant.replies.text import Span, Text
from assistant.replies.words import Worded, capitalised, lines, signed, strong
from assistant.requests.rolls import Attack, Contest
from assistant.table.model.outcomes import Ruled, Side, Thrown
from rules.check import BARE
from rules.game import winner
from rules.games import GAMES
from rules.rulings import Item

_UNNAMED = {BARE: "why.bare", "substitute": "why.substitute", "come_round": "why.come_round"}


def explain(roll: Ruled | Thrown, desk: Desk) -> Worded:
    if isinstance(roll, Thrown):
        line = " ".join([*(_item(item, desk) for item in roll.items), _throw(roll, desk)])
        return Worded(Kind.INFO, Text.of(line), line)
    written: list[str | Span] = []
    spoken: list[str] = []
    for side in roll.sides:
        steps = _steps(side, desk)
        written.append(strong(_heading(side, desk)))
        written += (f"{number}. {step}" for number, step in enumerate(steps, start=1))
        spoken += steps if len(roll.sides) == 1 else [f"{_name(side, desk)}.", *steps[-2:]]
    outcome = _outcome(roll, desk)
    return Worded(Kind.INFO, lines([*written, *outcome]), " ".join(spoken + outcome))


def _name(side: Side, desk: Desk) -> str:
    return side.who or desk.say("why.opponent")


def _heading(side: Side, desk: Desk) -> str:
    trait = " + ".join(map(desk.trait, side.stakes.check.traits))
    return (
        desk.say("why.heading", who=_name(side, desk), trait=trait) if trait else _name(side, desk)
    )


def _steps(side: Side, desk: Desk) -> list[str]:
    wording, stakes = wording_of(desk.game), side.stakes
    if side.npc:
        steps = [desk.say("why.hidden")]
    else:
        key = "why.no_score" if stakes.score is None else "why.score"
        steps = [*wording.score_steps(side, desk), desk.say(key, score=stakes.score)]
        steps += (_item(item, desk) for item in stakes.items)
        steps += wording.target_steps(side, desk)
    if side.die is not None and not stakes.automatic:
        steps.append(desk.say("why.declared" if side.declared else "why.die", die=f"{side.die:02}"))
    return [*steps, *wording.verdict_steps(side, desk)]


def _item(item: Item, desk: Desk) -> str:
    key = item.situation
    name = desk.say(_UNNAMED[key]) if key in _UNNAMED else desk.situation(key)
    if (situation := GAMES[desk.game].terms.situations.get(key)) and situation.counted:
        name = desk.say("why.counted", name=name, times=item.count)
    if key in desk.settings.situations:
        name = desk.say("why.house", name=name)
    return capitalised(desk.say(f"why.item.{item.effect}", name=name, value=signed(item.value)))


def _outcome(roll: Ruled, desk: Desk) -> list[str]:
    if not isinstance(roll.request, Contest | Attack):
        return []
    verdicts = [side.verdict for side in roll.sides]
    if any(verdict.strength is None for verdict in verdicts):
        return [desk.say("why.undecided")]
    best = winner(verdicts)
    who = "" if best is None else _name(roll.sides[best], desk)
    lines = [wording_of(desk.game).contest_step(verdicts, best, who, desk)]
    # The sum would give away a non-player character's armour or strength.
    for hit in (blow.hit for blow in roll.blows[:1] if not (blow.npc or roll.sides[0].npc)):
        bonus = signed(sum(item.value for item in hit.bonuses))
        lines.append(
            desk.say(
                "why.hit",
                rolled=hit.points - sum(it.value for it in hit.bonuses),
                bonus=bonus,
                amount=hit.amount,
            )
        )
    return lines


def _throw(roll: Thrown, desk: Desk) -> str:
    faces = listed(str(face) for pool in roll.throw.faces for face in pool)
    return desk.say("why.throw", dice=roll.throw.dice, faces=faces, total=roll.throw.total)
