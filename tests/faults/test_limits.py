"""Past each limit, a refusal that names it, from a process whose memory and time are capped."""

import io
import json
import re
import wave
import zipfile

import pytest

from assistant import limits
from assistant.messages import Kind
from assistant.requests.rulebook import AddRuling
from assistant.requests.table import DefineWord

MEMORY_BYTES = 400 * 2**20
CPU_SECONDS = 5  # Imports included. The system kills the process past it.


def workbook(sheet):
    from openpyxl import Workbook

    blank, packed = io.BytesIO(), io.BytesIO()
    Workbook().save(blank)
    with (
        zipfile.ZipFile(blank) as source,
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as out,
    ):
        for name in source.namelist():
            out.writestr(name, sheet if name.endswith("sheet1.xml") else source.read(name))
    return packed.getvalue()


def party_of(count):
    return "Nom,Perception\n" + "".join(f"Garde {number},45\n" for number in range(count))


def silence(seconds):
    content = io.BytesIO()
    with wave.open(content, "wb") as sound:
        sound.setparams((1, 1, 8000, 0, "NONE", ""))
        sound.writeframes(b"\x80" * 8000 * seconds)
    return content.getvalue()


def many_traits():
    scores = {f"Don {number}": 1 for number in range(limits.TRAITS_PER_SHEET + 1)}
    saved = {"souffleur": 1, "game": "eclipse_phase", "name": "Nyx"}
    return json.dumps(saved | {"sheet": {"scores": scores}})


# By limit: how it is sent, what is sent, and what the refusal says.
PAST = {
    "MESSAGE_CHARACTERS": ("say", lambda: "Perception " * 10**6, "20000"),
    "PIECES_PER_REQUEST": ("say", lambda: "jet de Perception " + "à -1 " * 1000, "trop long"),
    "NAME_CHARACTERS": ("a.csv", lambda: f"Nom,Perception\n{'Nyx' * 1000},45\nKader,41", "60"),
    "LARGEST_NUMBER": ("say", lambda: "jet de Perception à +" + "9" * 9, "999"),
    "DICE_PER_ROLL": ("say", lambda: "999999999d6", "200"),
    "SIDES_PER_DIE": ("say", lambda: "1d999999999", "10000"),
    "LARGEST_TOTAL": ("say", lambda: "1d6*999999*999999*9", "1000"),
    "WORDS_AROUND_DICE": ("say", lambda: "lance 1d6" + " blip" * 600, "long"),
    "ROLLS_PER_MESSAGE": ("say", lambda: "lance 51 fois 1d6", "50"),
    "UNDO_STEPS": ("say", lambda: "annule les 900 dernières actions", "200"),
    "RULING_CHARACTERS": ("say", lambda: "règle maison : " + "on relance tout " * 1000, "1000"),
    "FILE_BYTES": ("a.csv", lambda: "a," * limits.FILE_BYTES, "5"),
    "SHEET_TEXT_CHARACTERS": ("a.txt", lambda: "Perception 45, " * 300_000, "100"),
    "SPREADSHEET_CELLS": ("a.csv", lambda: "1,2,3,4\n" * 600_000, "cellules"),
    "PARSER_MEMORY_BYTES": (
        "a.xlsx",
        lambda: workbook(b"<a>" + b"x" * 2 * limits.PARSER_MEMORY_BYTES),
        "lourd",
    ),
    "CHARACTERS_PER_TABLE": ("a.csv", lambda: party_of(50_000), "500"),
    "TRAITS_PER_SHEET": ("a.json", many_traits, "300"),
    "SOUND_SECONDS": ("a.wav", lambda: silence(3600), "180"),
}
LISTS = {
    "HOUSE_RULES_PER_TABLE": lambda number: AddRuling(f"Règle numéro {number}."),
    "OWN_WORDS_PER_TABLE": lambda number: DefineWord(f"mot{number}", "Perception"),
}


@pytest.mark.slow
@pytest.mark.parametrize("limit", PAST)
def test_past_a_limit(spawn, tmp_path, limit):
    how, make, says = PAST[limit]
    content = make()
    order = {how: content}
    if how != "say":
        path = tmp_path / how
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        order = {"sound" if path.suffix == ".wav" else "file": str(path)}
    child = spawn(tmp_path / "home")
    child.do(cap="RLIMIT_DATA", at=MEMORY_BYTES)
    child.do(cap="RLIMIT_CPU", at=CPU_SECONDS)
    reply = child.do(**order)
    assert reply is not None, "killed"
    assert (reply["kind"], reply["bug"]) == ("error", None)
    assert re.search(says, reply["text"].replace("\xa0", ""))
    assert "aucun personnage" in child.do(say="où en est-on ?")["text"]


@pytest.mark.parametrize("limit", LISTS)
def test_a_list_fills_up(table, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 3)
    kinds = [table.ask("Léa", LISTS[limit](number)).kind for number in range(4)]
    assert kinds == [Kind.UPDATE] * 3 + [Kind.ERROR]
