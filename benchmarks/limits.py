"""What a request costs at a tenth of each limit and at the limit: ten times more at worst."""

import gc
import tempfile
import time
from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path

from assistant import limits
from assistant.config import Config
from assistant.messages import Document, Message, Sender, Standing
from assistant.souffleur import Souffleur

Said = str | Document
Case = tuple[Iterable[Said], Said]  # What sets the table, then what is timed.
ROLL = "jet de Perception 55"
UNDO = "annule les {} dernières actions"  # So many are asked about first.
STORY = "on traverse le hangar sans bruit, puis on attend. "


def _name(number: int) -> str:
    return "Ka" + "".join("bcdfglmnrs"[int(digit)] + "o" for digit in f"{number:03}")


def _party(size: int) -> Document:
    rows = "".join(f"{_name(number)},45,15,20,30\n" for number in range(size))
    return Document("party.csv", f"Nom,Perception,INT,REF,Endurance\n{rows}".encode())


def _sheet(size: int) -> str:
    return "ma fiche : " + ", ".join(f"Art : {_name(number)} 45" for number in range(size))


def _with_party(*said: str) -> Callable[[int], Case]:
    return lambda size: ([_party(size), *said[:-1]], said[-1])


def _after(template: str, timed: str) -> Callable[[int], Case]:
    return lambda size: (map(template.format, map(_name, range(size))), timed)


CAST = limits.CHARACTERS_PER_TABLE
CASES: dict[str, tuple[int, Callable[[int], Case]]] = {
    "a message of talk": (limits.MESSAGE_CHARACTERS, lambda n: ([], STORY * (n // len(STORY)))),
    "a message of one word": (limits.MESSAGE_CHARACTERS, lambda n: ([], "a" * n)),
    "a message of numbers": (limits.MESSAGE_CHARACTERS, lambda n: ([], "1 " * (n // 2))),
    "a message of dice": (limits.MESSAGE_CHARACTERS, lambda n: ([], "+d6" * (n // 3))),
    "dice": (limits.DICE_PER_ROLL, lambda n: ([], f"{n}d100kh{n // 2}")),
    "odds of a sum": (limits.SIDES_PER_DIE, lambda n: ([], f"chances de faire 50 avec 14d{n} ?")),
    "a pasted sheet": (limits.TRAITS_PER_SHEET, lambda n: ([], _sheet(n))),
    "importing a party": (CAST, lambda n: ([], _party(n))),
    "one rolls": (CAST, _with_party(f"{ROLL} pour {_name(1)}")),
    "all roll": (CAST, _with_party("jet de Perception pour tout le monde")),
    "all are hurt": (CAST, _with_party("tout le monde prend 3 dégâts")),
    "initiative": (limits.FIGHTERS, _with_party("initiative")),
    "the next turn": (limits.FIGHTERS, _with_party("initiative", "suivant")),
    "house situations": (limits.HOUSE_RULES_PER_TABLE, _after("règle maison : {}, c'est -5", ROLL)),
    "own words": (limits.OWN_WORDS_PER_TABLE, _after("quand je dis {}, c'est Esquive", ROLL)),
    "undoing": (limits.UNDO_STEPS, lambda n: ([*[ROLL] * n, UNDO.format(n)], "oui")),
}


def _cost(souffleur: Souffleur, table: str, case: Case) -> tuple[float, str]:
    """Milliseconds of processor, and the kind of reply."""
    host, (setting, timed) = Sender("host", "Hugo", Standing.HOST), case
    for said in setting:
        souffleur.answer(Message(table, host, said))
    gc.collect()
    start = time.process_time()
    reply = souffleur.answer(Message(table, host, timed))
    return 1000 * (time.process_time() - start), reply.kind


def main() -> None:
    print(f"{'':24}{'limit':>8}{'a tenth, ms':>14}{'all, ms':>10}{'ratio':>8}  reply")
    with tempfile.TemporaryDirectory() as home, closing(Souffleur(Config(home=Path(home)))) as it:
        for name, (limit, case) in CASES.items():
            _cost(it, f"{name}, to load what it needs", case(limit // 20))
            small, _ = _cost(it, f"{name}, small", case(limit // 10))
            large, kind = _cost(it, name, case(limit))
            print(f"{name:24}{limit:8}{small:14.1f}{large:10.1f}{large / small:8.1f}  {kind}")


if __name__ == "__main__":
    main()
