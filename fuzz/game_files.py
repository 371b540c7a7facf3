"""Game files: each is refused with a reason, or can be played."""

import re
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random

import atheris

from fuzz.harness import run

with atheris.instrument_imports(include=["assistant", "rules"]):
    from assistant.game_files import GameFileError
    from assistant.game_files.reading import read_game
    from rules import odds
    from rules.check import Check, Modifier
    from rules.rulings import MissingScoreError, RefusedError, Settings
    from rules.sheet import Sheet

PAGE = (Path(__file__).parents[1] / "docs" / "games.md").read_text(encoding="utf-8")
SEEDS = tuple(block.encode() for block in re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL))
WORDS = tuple(dict.fromkeys(re.findall(r"`([\w\[\]!+]+)`", PAGE)))


def try_one(data: bytes) -> None:
    try:
        game = read_game(data.decode(errors="ignore")).rules
    except GameFileError as error:
        assert "game_file" not in error.message("en")  # noqa: PT017
        return
    traits = [*game.definition.aptitudes, *game.definition.skills][:3]
    sheet, roller = Sheet(dict.fromkeys(traits, 2)), partial(Random(data).randint, 1)
    for situation in game.terms.situations:
        with suppress(RefusedError, MissingScoreError):
            check = Check(tuple(traits[-1:]), modifiers=(Modifier(situation),))
            test, dice = game.prepared(check, sheet, Settings(), opposed=False), game.mechanic.dice
            game.judge(test, dice.read(test, dice.throw(test, roller)), Settings())
            assert 0 <= odds.of_test(game.outcomes(test, Settings())).success <= 1


if __name__ == "__main__":
    run(try_one, SEEDS, WORDS, longest=1000)
