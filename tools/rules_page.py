"""Write the rulebook's entries into docs/rules.md, below its mark: `python -m tools.rules_page`."""

from collections.abc import Iterator
from pathlib import Path

from assistant.replies.rulebook.figures import RuleWords
from assistant.replies.words import Words
from assistant.rulebook.entries import chapter
from rules.answers import answers_at
from rules.answers.game_in_play import GameInPlay
from rules.games import GAMES

PAGE = Path(__file__).parents[1] / "docs" / "rules.md"
_MARK = "<!-- The rest is generated: python -m tools.rules_page -->"


def current_page() -> str:
    prose, _ = PAGE.read_text("utf-8").split(_MARK)
    blocks = (block for game in GAMES if chapter("en", game).rules for block in _blocks(game))
    return prose + "\n\n".join([_MARK, *blocks]) + "\n"


def _blocks(game: str) -> Iterator[str]:
    """The main entries in full, and the titles of each further chapter."""
    said, main, table = RuleWords(Words("en", game)), chapter("en", game), GameInPlay(GAMES[game])
    figures = answers_at(table).figures()
    yield f"## {said.words.name('game', 'name')}\n\n{main.about}"
    for rule, entry in main.rules.items():
        yield f"### {entry.title}\n\n{said.filled(entry.rule, figures)}"
        is_on = entry.option and table.game.option(entry.option, table.settings)
        if details := [*entry.details, *filter(None, [entry.on if is_on else entry.off])]:
            yield "\n".join(f"- {said.filled(line, figures)}" for line in details)
        yield f"Source: {main.sources[entry.source]}. `{rule}`"
    for name, title in main.chapters.items():
        titles = (entry.title for entry in chapter("en", game, name).rules.values())
        yield f"### Book: {title}\n\n{' · '.join(titles)}"


if __name__ == "__main__":
    PAGE.write_text(current_page(), "utf-8")
