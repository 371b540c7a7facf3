"""The manual's page on the rules: `python -m assistant.replies.rulebook.page > docs/rules.md`."""

from collections.abc import Iterator

from assistant.replies.rulebook.desk import Desk
from assistant.replies.rulebook.entries import book, wording_of
from rules.games import GAMES

_HEAD = """\
# The rules

<!-- Generated: python -m assistant.replies.rulebook.page > docs/rules.md -->

These are the entries that Souffleur answers from, with a new table's settings. Their figures come
from the code that rules the rolls. The id beside each source is the `rule` of `souffleur json`.

## Asking

| Say | To get |
| --- | --- |
| « on s’y met à cinq, ça donne quoi ? » | The figure, then the rule in one line, then its source. |
| « et à huit ? » | The last answer, with another number. |
| « détaille » | The whole entry. |
| « pourquoi ? » | The last roll, step by step. |
| « règles » | The topics. « règle surprise » opens one. |
| « et dans les Indécises ? » | The other game’s rule, whatever the table plays. |

A question that the rules do not cover is told so, with the nearest topics.

To teach it a wording, add the phrase to a notion of `locales/<language>/rulebook_words.toml`. Which
notions point to which rule is in `rules/<game>/clues.toml`. French also has weights fitted on the
tests' model-labelled questions; after a large change, fit them again with
`python -m assistant.understanding.questions.fitting tests/understanding/rounds`.

## House rules

Only the GM changes them.

| Say | Effect |
| --- | --- |
| « règle maison : dans le noir, c’est -30 » | A new situation, for the rolls that name it. |
| « règle maison : surpris, c’est -20 » | A new value for a situation of the game. |
| « règle maison : un 99 enraye l’arme » | A ruling: quoted in answers, never rolled. |
| « règles maison » | The list. |
| « supprime la règle maison dans le noir » | Removes one, by its words or its number in the list. |

A sentence makes a situation when it holds a name of six words at most and one signed number.
Anything else is kept as a ruling, and the reply says which it was.
"""


def page(language: str = "en") -> str:
    sections = (block for game in GAMES for block in _blocks(Desk(language, game)))
    return "\n".join([_HEAD, *(block + "\n" for block in sections)])


def _blocks(desk: Desk) -> Iterator[str]:
    entries, figures = book(desk.language, desk.game), wording_of(desk.game).figures(desk)
    yield f"## {desk.game_name}\n\n{entries.about}"
    for rule, entry in entries.rules.items():
        yield f"### {entry.title}\n\n{entry.rule.format_map(figures)}"
        details = "\n".join((*entry.details, entry.note(desk))).format_map(figures)
        if lines := [f"- {line}" for line in details.splitlines() if line]:
            yield "\n".join(lines)
        yield f"Source: {entries.sources[entry.source]}. `{rule}`"


if __name__ == "__main__":
    print(page(), end="")
