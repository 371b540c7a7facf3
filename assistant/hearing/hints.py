"""Tell the transcriber which words to expect at this table."""

from functools import lru_cache

from assistant.hearing.readings import Hints
from assistant.understanding.context import Roster
from locales import data, name_of, terms
from rules.sheet import split_field

_NAMES_IN_PROMPT = 12  # Each token of the prompt costs time.
_TRAITS_IN_PROMPT = 32


@lru_cache(maxsize=256)
def hints_for(roster: Roster) -> Hints:
    language, game = roster.language, roster.game
    words = data(language, "hearing")
    game_words = data(language, f"{game}/hearing")
    cast = sorted(roster.cast, key=lambda role: role.npc)
    names = [role.name for role in cast]
    players = [role.player for role in cast if role.player]
    stats = terms(language, game, "stats")
    skills = (split_field(trait)[0] for trait in roster.traits if trait not in stats)
    own = [name_of(language, game, "traits", skill) for skill in skills]
    traits = list(dict.fromkeys([*own, *game_words["usual_traits"]]))
    prompt = game_words["prompt"].format(
        names=", ".join([words["name"], *names[:_NAMES_IN_PROMPT]]),
        traits=", ".join(traits[:_TRAITS_IN_PROMPT]),
    )
    known = [
        wordings[0]
        for section in ("traits", "stats", "moves")
        for wordings in terms(language, game, section).values()
    ]
    tables = (*names, *players, *own, *roster.specialisations, *roster.weapons)
    phrases = (words["name"], *words["phrases"], *game_words["phrases"], *known, *tables)
    return Hints(language, prompt, (*phrases, *roster.house_situations))
