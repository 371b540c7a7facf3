"""Write the rulebook's entries into docs/rules.md, below its mark: `python -m tools.rules_page`."""

from collections.abc import Iterator
from pathlib import Path

from assistant.replies.rulebook.desk import Desk
from assistant.replies.rulebook.entries import book, wording_of
from rules.games import GAMES

PAGE = Path(__file__).parents[1] / "docs" / "rules.md"
_MARK = "<!-- The rest is generated: python -m tools.rules_page -->"


def current_page() -> str:
    prose, _ = PAGE.read_text("utf-8").split(_MARK)
    blocks = (block for game in GAMES for block in _blocks(Desk("en", game)))
    return prose + "\n\n".join([_MARK, *blocks]) + "\n"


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
    PAGE.write_text(current_page(), "utf-8")
