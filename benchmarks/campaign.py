"""What a campaign's requests cost, with 100 notes and with 10,000."""

import random
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from assistant.config import Config
from assistant.messages import Message, Sender, Standing
from assistant.requests.campaign import WriteNote
from assistant.souffleur import Souffleur

HOST = Sender("host", "Hugo", Standing.HOST)
WORDS_PER_NOTE = 20
REPEATS = 20
TIMED = (
    "jet de Perception pour Kader",
    "Kader gagne 200 crédits",
    "note : le contact s'appelle Vassili",
    "qu'est-ce qu'on a sur Okonkwo ?",
    "qu'est-ce qu'on a sur le sas du cargo ?",
    "montre les notes",
)


def _set_up(souffleur: Souffleur, table: str, notes: int) -> None:
    chance = random.Random(1)
    words = [
        "sas",
        "cargo",
        *("".join(chance.choices("abcdeéilmnorstu", k=6)) for _ in range(3000)),
    ]
    souffleur.answer(Message(table, HOST, "fiche de Kader : INT 15, Perception 40, Esquive 30"))
    with souffleur.store.transaction(write=True):
        for _ in range(notes):
            text = " ".join(chance.choices(words, k=WORDS_PER_NOTE))
            souffleur.ask(Message(table, HOST, ""), WriteNote(text))


def _milliseconds(souffleur: Souffleur, table: str, said: str) -> float:
    """The median, of processor time."""
    costs = []
    for _ in range(REPEATS):
        start = time.process_time()
        souffleur.answer(Message(table, HOST, said))
        costs.append(time.process_time() - start)
    return 1000 * statistics.median(costs)


def main() -> None:
    sizes = (100, 10_000)
    with (
        tempfile.TemporaryDirectory() as home,
        closing(Souffleur(Config(home=Path(home)))) as souffleur,
    ):
        for notes in sizes:
            _set_up(souffleur, str(notes), notes)
        print(f"{'notes':45}", *(f"{notes:8}" for notes in sizes))
        for said in TIMED:
            costs = (_milliseconds(souffleur, str(notes), said) for notes in sizes)
            print(f"{said:45}", *(f"{cost:5.1f} ms" for cost in costs))


if __name__ == "__main__":
    main()
