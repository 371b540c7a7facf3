"""Odds in words. Those that involve a hidden score are given to the nearest tenth."""

from fractions import Fraction

from assistant.messages import Kind
from assistant.plain_text import capitalised
from assistant.replies import sums
from assistant.replies.rolls import prepared_facts
from assistant.replies.text import Text
from assistant.replies.words import Worded, Words, hides, lines, number, strong
from assistant.table.model.outcomes import Contender, Estimated


def estimated(readout: Estimated, words: Words) -> Worded:
    contenders, contest = readout.contenders, readout.contest
    chance = contest.first if contest else contenders[0].chances.success
    tests = [
        prepared_facts(one.who, one.prepared, words) | {"chance": float(one.chances.success)}
        for one in contenders
    ]
    facts: dict[str, object] = {"tests": tests, "chance": float(chance)}
    if contest is None:
        text = lines(row for one in contenders for row in _alone(one, words))
        speech = "\n".join(_heard(one, words.spoken) for one in contenders)
        return Worded(Kind.ODDS, text, speech, facts)
    vague = any(_is_hidden(one, words) for one in contenders)
    first, second = (sums.character(one.who, words) for one in contenders)
    keys = [f"odds.wins.{contenders[0].prepared.scale}", "odds.wins"]
    verdict = words.first(keys, who=first, chance=percent(contest.first, words, vague=vague))
    rest = words(
        "odds.otherwise",
        who=second,
        chance=percent(contest.second, words, vague=vague),
        tie=percent(contest.tie, words, vague=vague),
    )
    sides = [_subject(one, words) + _working(one, words) for one in contenders]
    # Two rounded figures would narrow a hidden score down more than one does.
    return Worded(
        Kind.ODDS, lines([strong(verdict), "" if vague else rest, *sides]), verdict, facts
    )


def percent(chance: Fraction | float, words: Words, *, vague: bool = False) -> str:
    if vague:
        return words("percent.about", figure=10 * int(10 * chance + Fraction(1, 2)))
    if 0 < chance < 0.0005:
        return words("percent.under", figure=words.decimal(0.1))
    if 0.9995 <= chance < 1:
        return words("percent.over", figure=words.decimal(99.9))
    return words("percent.exact", figure=words.decimal(100 * float(chance)))


def _is_hidden(one: Contender, words: Words) -> bool:
    return hides(one.npc or one.prepared.check.hidden_target, words)


def _subject(one: Contender, words: Words) -> str:
    return f"{sums.character(one.who, words)} · {sums.tested(one.prepared, words)}"


def _success(one: Contender, words: Words) -> str:
    chance = percent(one.chances.success, words, vague=_is_hidden(one, words))
    said = words("odds.success", chance=chance)
    return words(f"scale.{one.prepared.scale}", verdict=said) if one.prepared.scale else said


def _working(one: Contender, words: Words) -> str:
    hidden = _is_hidden(one, words)
    notes = sums.terms(one.prepared, words, hidden=hidden)
    detail = f" ({', '.join(notes)})" if notes else ""
    if hidden or one.prepared.target is None:
        return detail
    return ", " + words("odds.target", target=number(one.prepared.target or 0)) + detail


def _alone(one: Contender, words: Words) -> list[Text | str]:
    heading = words("test.heading", subject=_subject(one, words) + _working(one, words))
    rows: list[Text | str] = [Text.of(heading, strong(_success(one, words)))]
    if _is_hidden(one, words) or one.prepared.automatic:
        return rows
    good, bad = one.chances.critical_success, one.chances.critical_failure
    if not (good or bad) and len(one.chances.grades) > 2:
        each = (
            f"{words(f'grade.{grade}')} {percent(one.chances.grades[grade], words)}"
            for grade in words.rules.mechanic.grades
            if grade in one.chances.grades
        )
        rows.append(capitalised(", ".join(each)) + ".")
    elif good or bad:
        rows.append(words("odds.criticals", good=percent(good, words), bad=percent(bad, words)))
    return rows


def _heard(one: Contender, aloud: Words) -> str:
    subject = sums.announced(one.who, one.prepared, aloud)
    return aloud("test.heading", subject=subject) + _success(one, aloud) + "."
