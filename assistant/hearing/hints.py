"""Tell the transcriber which words to expect at this table."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product
from string import digits

from msgspec import Struct
from msgspec.structs import replace

from assistant.hearing.answers import ExpectedAnswers
from assistant.understanding.context import Roster
from locales import data, game_data, name_of, terms
from rules.games import GAMES
from rules.sheet import split_field

_NAMES_IN_PROMPT = 12  # Each token of the prompt costs time.
_TRAITS_IN_PROMPT = 20
_NAMES_IN_EXPRESSIONS = 24


class Hints(Struct, frozen=True):
    """What a transcriber is told of the table."""

    language: str
    prompt: str  # Read as if it had just been said.
    names: tuple[str, ...]  # Those in the prompt, ours first.
    phrases: tuple[str, ...]  # Favoured wherever the sound allows them.
    expressions: tuple[str, ...]  # Tried in the place of words that sound like them.
    short_prompt: str = ""  # For the model that hears everything, and must be quick.
    characters: tuple[str, ...] = ()  # With their players.
    traits: tuple[str, ...] = ()
    weapons: tuple[str, ...] = ()
    answers: ExpectedAnswers | None = None  # To the question that was just asked.
    first_heard: str = ""  # What the first model made of the sound.

    def of_the_table(self) -> "Hints":
        """Without what changes from one sound, or one model, to the next."""
        return replace(self, prompt="", answers=None, first_heard="")


@lru_cache(maxsize=256)
def hints_for(roster: Roster) -> Hints:
    shared = data(roster.language, "hearing")
    game = game_data(roster.language, roster.game, "hearing")
    characters = [role.name for role in sorted(roster.cast, key=lambda role: role.npc)]
    players = [role.player for role in roster.cast if role.player]
    traits = list(dict.fromkeys([*_traits_on_sheets(roster), *game["usual_traits"]]))
    # Of « Sbire 1 » and « Sbire 2 », one is enough: Whisper would go on counting.
    one_of_each = {name.rstrip(digits): name for name in characters}
    names = (shared["name"], *list(one_of_each.values())[:_NAMES_IN_PROMPT])
    prompt = game["prompt"].format(
        names=", ".join(names),
        traits=", ".join(traits[:_TRAITS_IN_PROMPT]),
    )
    phrases = (
        *(shared["name"], *shared["phrases"], *game["phrases"]),
        *_names_in(roster, "traits", "stats", "moves"),
        *(*characters, *players, *traits),
        *(*roster.specialisations, *roster.weapons, *roster.house_situations),
    )
    fields = shared["fields"] | {"name": [*players, *characters][:_NAMES_IN_EXPRESSIONS]}
    expressions = (
        *_filled([*shared["expressions"], *game["expressions"]], fields),
        *_names_in(roster, "situations", "gauges"),
        *(field for trait in roster.traits if (field := split_field(trait)[1])),
    )
    return Hints(
        roster.language,
        prompt,
        names,
        phrases,
        expressions,
        shared["short_prompt"].format(names=", ".join(names)),
        tuple(dict.fromkeys(name.rstrip(f"{digits} ") for name in (*characters, *players))),
        tuple(dict.fromkeys((*_names_in(roster, "traits"), *traits))),
        roster.weapons,
    )


def _traits_on_sheets(roster: Roster) -> list[str]:
    """Aptitudes are everyday words, which need no prompting."""
    game = GAMES[roster.game].terms
    left_out = {*game.stats, *game.aptitudes}
    skills = (split_field(trait)[0] for trait in roster.traits if trait not in left_out)
    return [name_of(roster.language, roster.game, "traits", skill) for skill in skills]


def _names_in(roster: Roster, *sections: str) -> Iterator[str]:
    for section in sections:
        for wordings in terms(roster.language, roster.game, section).values():
            yield wordings[0].replace("’", "'")  # As the models write it.


def _filled(templates: list[str], fields: Mapping[str, Sequence[object]]) -> Iterator[str]:
    """Each template, with every value of each of its fields."""
    for template in templates:
        used = [field for field in fields if f"{{{field}}}" in template]
        for values in product(*(fields[field] for field in used)):
            yield template.format_map(dict(zip(used, values, strict=True)))
