"""The statistics of the dice, in words."""

from assistant.messages import Bar, Kind
from assistant.replies.record.entries import catalogue, notice
from assistant.replies.sums import face
from assistant.replies.words import Worded, Words, lines, quiet, strong
from assistant.table.model.luck import Bin, Luck
from assistant.table.model.outcomes import LuckShown

UNUSUAL = 0.05


def worded(shown: LuckShown, words: Words) -> Worded:
    say = catalogue(words)
    luck, who = shown.luck, shown.who
    if not (luck.dice or luck.plain_dice):
        return notice(say("luck.nothing"))
    count = say("luck.dice", count=luck.dice + luck.plain_dice)
    title = say("luck.title_of", who=who, dice=count) if who else say("luck.title", dice=count)
    findings = [_tests(luck, words), _plain_dice(luck, words), _spread(luck, words)]
    facts: dict[str, object] = {
        "statistics": {
            "dice": luck.dice,
            "tests": luck.tests,
            "successes": luck.successes,
            "expected": luck.expected_successes,
        }
    }
    return Worded(
        Kind.INFO,
        lines([strong(title), *findings, quiet(say("luck.left_out"))]),
        "\n".join(filter(None, [title, *findings])),
        facts,
        chart=_bars(luck, words) if luck.dice else (),
    )


def _tests(luck: Luck, words: Words) -> str:
    say = catalogue(words)
    successes, tests = (
        say("luck.successes", count=luck.successes),
        say("luck.tests", count=luck.tests),
    )
    expected = words.decimal(luck.expected_successes) or "0"
    return (
        say("luck.against", successes=successes, tests=tests, mean=expected) if luck.tests else ""
    )


def _plain_dice(luck: Luck, words: Words) -> str:
    if not luck.plain_dice:
        return ""
    return catalogue(words)(
        "luck.plain", total=luck.plain_total, mean=words.decimal(luck.expected_total)
    )


def _spread(luck: Luck, words: Words) -> str:
    say = catalogue(words)
    if luck.dice < luck.fewest_to_judge:
        return say("luck.too_few", least=luck.fewest_to_judge) if luck.dice else ""
    chance = luck.chance_of_as_uneven()
    if chance < 0.01:
        return say("luck.rare")
    return say("luck.unusual" if chance < UNUSUAL else "luck.usual", percent=round(100 * chance))


def _bars(luck: Luck, words: Words) -> tuple[Bar, ...]:
    def label(faces: Bin) -> str:
        return "–".join(face(end, words) for end in dict.fromkeys((faces.lowest, faces.highest)))

    return tuple(Bar(label(each), each.count, luck.dice * each.chance) for each in luck.bins)
