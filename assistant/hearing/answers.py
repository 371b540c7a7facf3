"""The short answers that a question expects, each in the ways that a model may write it."""

from msgspec import Struct

from assistant.requests import Slot
from assistant.understanding.context import Context
from assistant.understanding.lexicon.number_words import wordings_of
from locales import data, name_of
from rules.games import GAMES

Spellings = tuple[str, ...]  # The first stands for them all.

_BONUS, _BONUS_OVERHEARD = 6.0, 2.0
_NUMBERS = range(100)
_USUAL_MODIFIERS = (5, 10, 15, 20, 25, 30, 40, 50, 60)


class ExpectedAnswers(Struct, frozen=True):
    spellings: tuple[Spellings, ...]
    prompt: str  # Others of their kind, as if just said.
    bonus: float  # How much likelier they are now than a model thinks, as a log-probability.


def expected_answers(context: Context) -> ExpectedAnswers | None:
    question, roster = context.pending, context.roster
    if question is None:
        return None
    language = roster.language
    offered = [choice.value for choice in question.choices]
    match question.slot:
        case Slot.SCORE:
            scores = _NUMBERS[GAMES[roster.game].terms.lowest_usual_score :]
            answers = [_number(number, language) for number in scores]
        case Slot.AMOUNT:
            answers = [_number(number, language) for number in _NUMBERS]
        case Slot.MODIFIER:
            sizes = {abs(value) for value in offered if isinstance(value, int)}
            answers = _modifiers(sorted(sizes or _USUAL_MODIFIERS), language)
        case Slot.WHO | Slot.OPPONENT:
            answers = [(str(name),) for name in offered or [role.name for role in roster.cast]]
        case Slot.TRAIT:
            traits = map(str, offered or roster.traits)
            answers = [(name_of(language, roster.game, "traits", trait),) for trait in traits]
        case _:
            answers = []
    words = data(language, "hearing")
    return ExpectedAnswers(
        (*answers, *((word,) for word in words["short_answers"])),
        words["answer_prompts"].get(question.slot, ""),
        _BONUS if context.addressed else _BONUS_OVERHEARD,
    )


def _number(number: int, language: str) -> Spellings:
    return str(number), *wordings_of(number, language)


def _modifiers(sizes: list[int], language: str) -> list[Spellings]:
    signs: dict[str, str] = data(language, "hearing")["signs"]
    return [
        (*(f"{word} {amount}" for amount in _number(size, language)), f"{sign}{size}")
        for size in sizes
        for sign, word in signs.items()
    ]
