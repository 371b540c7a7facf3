"""The labelled sentences of `tests/understanding/`, each at a table where it could be said.

A `.jsonl` file is a round of cases: a party, what was said `before`, a sentence, the reply that is
expected, and the `intents` of all those lines. A `.txt` file has `label|speaker|moment|sentence`
lines, in the language that its name begins with, at the party that has its name if there is one.
A label is `intent[/RequestType][+secret]`.
"""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from assistant.config import Config
from assistant.messages import Kind, Message, Press, Sender
from assistant.souffleur import Souffleur
from assistant.understanding.candidates import Intent

FOLDER = Path(__file__).parents[1] / "tests" / "understanding"
TO_FIT_ON = sorted([*FOLDER.glob("rounds/*.jsonl"), *FOLDER.glob("sentences/*.txt")])
WELL_SPELT = [path for path in TO_FIT_ON if not path.stem.startswith("fr-heard")]
"""The others are a speech model's transcripts, mistakes included."""
FROZEN = sorted(FOLDER.glob("frozen/*"))
"""Nobody reads these, and nothing is fitted on them."""

_PARTIES = json.loads((FOLDER / "parties.json").read_text(encoding="utf-8"))
_NO_SYNC = "PRAGMA synchronous = OFF"  # These tables are thrown away.
_GAME_MASTER = "Hugo"
# What leads up to each moment. None is the speaker.
_MOMENTS: dict[str, dict[str, list[tuple[str | None, str]]]] = {
    "fr": {
        "fight": [(_GAME_MASTER, "initiative")],
        "skirmish": [(_GAME_MASTER, "initiative pour les PJ et le Garde")],
        "hit": [
            (_GAME_MASTER, "Solène attaque le Garde, Lames, Solène a fait 05, le Garde a fait 90")
        ],
        "struck": [
            (_GAME_MASTER, "initiative"),
            (_GAME_MASTER, "le Garde attaque Kader, le Garde a fait 21, Kader a fait 90"),
        ],
        "rolled": [(None, "jet de Perception{of}")],
        "fought": [(_GAME_MASTER, "initiative"), (None, "jet de Perception{of}")],
        "asked": [(None, "jet de Jonglage{of}")],
        "harmed": [(None, "{who} prend 8 dégâts")],
        "stocked": [
            (_GAME_MASTER, "horloge Alerte : 2 sur 6"),
            ("Léa", "j'ai 2500 crédits"),
            ("Léa", "j'ai 40 en @-rep"),
            ("Léa", "j'ai 5 rations"),
        ],
        "equipped": [
            ("Léa", "ajoute une clé en os et une carte d'accès à mon inventaire"),
            ("Marc", "ajoute 3 rations et une lampe torche à mon inventaire"),
            (None, "ajoute un badge rouge à l'inventaire de {who}"),
        ],
        "noted": [
            (_GAME_MASTER, "note : l'indic s'appelle Vassili, il tient un bar sur Phobos"),
            (_GAME_MASTER, "note : le code du coffre est 4471"),
            (_GAME_MASTER, "note : la navette part mardi du quai 9, le pilote veut une arme"),
            (_GAME_MASTER, "note : on doit 500 crédits à la veuve Orsini"),
        ],
        "favoured": [
            (None, "j'ai 65 en c-rep"),
            (None, "jet de Réseau Hypercorps pour une faveur de niveau 3"),
        ],
        "sleeved": [(None, "{who} se réincarne dans un Exalté")],
        "ruled": [(None, "comment marche le travail d'équipe ?")],
        "odds": [(None, "chances en Perception{of} ?")],
        "which": [(None, "jet de Perception ou d'Infosec{of}")],
        "who": [(_GAME_MASTER, "jet de Perception")],
        "number": [(None, "jet de Perception{of}, modificateur 20")],
        "affected": [
            (_GAME_MASTER, "initiative"),
            (_GAME_MASTER, "tout le monde est ébloui, -10"),
            (_GAME_MASTER, "le Garde est sonné pendant 3 tours"),
        ],
        "cover": [(None, "{who} est à couvert")],
        "armour": [
            (_GAME_MASTER, "fiche de Nyx : armure 3/4, Endurance 30"),
            (None, "Nyx prend 12 dégâts avant armure"),
        ],
        "failed": [(_GAME_MASTER, "jet de VOL x3 pour tout le monde, Nyx a fait 90")],
        "waiting": [
            (_GAME_MASTER, "initiative"),
            (_GAME_MASTER, "Kader attaque le Garde au fusil, Kader a fait 21, le Garde a fait 90"),
            (_GAME_MASTER, "suivant"),
        ],
        "offered": [
            (_GAME_MASTER, "initiative"),
            (_GAME_MASTER, "Kader attaque le Garde au fusil, Kader a fait 21, le Garde a fait 90"),
        ],
    },
    "en": {
        "fight": [(_GAME_MASTER, "initiative")],
        "rolled": [(None, "roll Perception{of}")],
        "fought": [(_GAME_MASTER, "initiative"), (None, "roll Perception{of}")],
        "asked": [(None, "Juggling check{of}")],
        "harmed": [(None, "{who} takes 8 damage")],
        "stocked": [
            (_GAME_MASTER, "Alert clock: 2 of 6"),
            ("Léa", "I have 2500 credits"),
            ("Léa", "I have 40 in @-rep"),
            ("Léa", "I have 5 rations"),
        ],
        "equipped": [(None, "add a red badge to {who}'s inventory")],
        "noted": [(_GAME_MASTER, "note: the informer is called Vassili, he runs a bar on Phobos")],
        "sleeved": [(None, "{who} resleeves into an Exalt")],
        "ruled": [(None, "how does teamwork work?")],
        "odds": [(None, "odds in Perception{of}?")],
        "which": [(None, "roll Perception or Infosec{of}")],
        "who": [(_GAME_MASTER, "roll Perception")],
        "number": [(None, "roll Perception{of}, modifier 20")],
        "offered": [
            (_GAME_MASTER, "initiative"),
            (_GAME_MASTER, "Kader attacks the Guard with fusil, Kader rolled 21, Guard rolled 90"),
        ],
    },
}
_CHARACTERS = {"Hugo": "Nyx", "Léa": "Nyx", "Marc": "Kader", "Chloé": "Solène"}
_OF_NYX = {"fr": " pour Nyx", "en": " for Nyx"}


class Label(Struct, frozen=True):
    intent: Intent
    request_type: str = ""
    secret: bool = False


class Line(Struct, frozen=True):
    player: str
    text: str
    label: Label | None = None
    addressed: bool = True

    def message(self, table: str) -> Message:
        return Message(table, Sender(self.player, self.player), self.text, self.addressed)


class Scene(Struct, frozen=True):
    """After `before`, each of `lines` is said on its own."""

    party: str
    before: list[Line]
    lines: list[Line]
    expect: dict[str, Any] = {}


def scenes(path: Path) -> list[Scene]:
    rows = path.read_text(encoding="utf-8").splitlines()
    if path.suffix == ".jsonl":
        return [_case(json.loads(row)) for row in rows]
    fields = sorted((row.split("|", 3) for row in rows), key=lambda row: row[1:3])
    party = path.stem if path.stem in _PARTIES else path.stem[:2]
    return [
        _moment(party, speaker, moment.split(), list(alike))
        for (speaker, moment), alike in groupby(fields, key=lambda row: row[1:3])
    ]


@contextmanager
def tables() -> Iterator[Souffleur]:
    """A table for each party, under the party's name. Its dice always show 3, or their highest."""
    with (
        TemporaryDirectory() as home,
        closing(
            Souffleur(Config(home=Path(home)), roller=lambda sides: min(sides, 3))
        ) as assistant,
    ):
        with assistant.store.transaction(write=False) as connection:
            pass
        connection.execute(_NO_SYNC)
        for party, lines in _PARTIES.items():
            for player, text in lines:
                message = Line(player, text).message(party)
                reply = assistant.answer(message)
                if reply.kind is Kind.QUESTION and reply.buttons:  # The weights may be stale.
                    assistant.answer(replace(message, content=Press(reply.buttons[0].token)))
        yield assistant


@contextmanager
def rolled_back(assistant: Souffleur) -> Iterator[None]:
    """The tables are afterwards as they were before."""
    with (
        closing(sqlite3.connect(assistant.path)) as live,
        closing(sqlite3.connect(":memory:")) as saved,
    ):
        live.execute(_NO_SYNC)
        live.backup(saved)
        yield
        saved.backup(live)


def _label(written: str) -> Label | None:
    name, _, secret = written.partition("+")
    intent, _, request_type = name.partition("/")
    if intent == "attack":
        intent, request_type = Intent.ROLL, "Attack"
    return Label(Intent(intent), request_type, bool(secret)) if intent else None


def _case(case: dict[str, Any]) -> Scene:
    said = [*case.get("before", ()), (case["player"], case["say"])]
    labels = map(_label, case.get("intents") or [""] * len(said))
    *before, last = (
        Line(who, text, label) for (who, text), label in zip(said, labels, strict=True)
    )
    last = Line(last.player, last.text, last.label, case.get("addressed", True))
    return Scene(case["party"], before, [last], case["expect"])


def _moment(party: str, speaker: str, moment: list[str], rows: list[list[str]]) -> Scene:
    language = party[:2]
    owner = _OF_NYX[language] if speaker == _GAME_MASTER else ""
    before = [
        Line(player or speaker, text.format(of=owner, who=_CHARACTERS.get(speaker)))
        for player, text in _MOMENTS[language].get(moment[-1], ())
    ]
    addressed = "overheard" not in moment
    lines = [Line(speaker, text, _label(label), addressed) for label, _, _, text in rows]
    return Scene(party, before, lines)
