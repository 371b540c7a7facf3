"""Whole evenings, compared with their transcripts in `evenings/`.

`Léa> words [12 87]` is said to Souffleur with those dice to come, and `Léa~` is overheard. The
reply follows, indented: its text, then 🔒 what only the GM gets, then ♪ what is said aloud.
"""

import re
from pathlib import Path

import pytest

from assistant.messages import Kind
from assistant.requests.table import Undo
from assistant.table.model.state import Table

EVENINGS = sorted(Path(__file__).with_name("evenings").glob("*.txt"))
SAID = re.compile(r"(\w+)([>~]) (.*?)(?: \[([\d ]+)\])?")
RESTART = "(restart)"


def play(table, transcript):
    """The transcript, with the replies that the table gives now."""
    played = []
    for line in transcript.splitlines():
        if not line.startswith(" "):
            played.append(line)
        if line == RESTART:
            table.restart()
            table.now += 7 * 24 * 3600
        elif said := SAID.fullmatch(line):
            player, manner, words, dice = said.groups("")
            reply = table.say(player, words, map(int, dice.split()), addressed=manner == ">")
            table.now += 5
            secret = reply.secret.text.plain() if reply.secret else ""
            rows = [*reply.text.plain().splitlines(), *(f"🔒 {row}" for row in secret.splitlines())]
            rows += [f"♪ {reply.speech}"] if reply.speech not in ("", *plain_spaces(rows)) else []
            played += [f"    {row}" for row in plain_spaces(rows)]
    return "\n".join(played) + "\n"


def plain_spaces(rows):
    return [row.replace("\u00a0", " ") for row in rows]


@pytest.mark.parametrize("path", EVENINGS, ids=lambda path: path.stem)
def test_an_evening_reads_as_its_transcript_and_can_be_wholly_undone(table, path):
    transcript = path.read_text(encoding="utf-8")
    assert play(table, transcript) == transcript
    while table.ask("Hugo", Undo()).kind is Kind.UPDATE:
        pass
    assert table.state == Table()
