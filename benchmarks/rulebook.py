"""How long a rules question takes at a table with 200 house rules: python -m benchmarks.rulebook

The peer is a fuzzy search of the same entries, which picks a page and works nothing out.
"""

import statistics
import tempfile
import time
from collections.abc import Callable
from itertools import islice, product
from pathlib import Path

from rapidfuzz import process

from assistant.config import Config
from assistant.messages import Kind, Message, Sender
from assistant.rulebook.entries import every_entry
from assistant.souffleur import Souffleur
from assistant.understanding.reading import understand

HOUSE_RULES = 200
ROUNDS = 50
QUESTIONS = (
    "si deux copains me filent un coup de main, je gagne combien ?",
    "qu'est-ce qui se passe si on rate tous les deux ?",
    "c'est quoi le malus à la quatrième tentative ?",
    "sur une action longue, si j'y passe deux fois plus de temps, j'ai quel bonus ?",
    "14 dégâts contre 6 d'armure, il en reste combien ?",
    "ça fait combien, dans la brume épaisse ?",
    "que se passe-t-il quand une tourelle surchauffe ?",
    "combien coûte un morphe d'occasion sur Mars ?",
)
_PLACES = "brume boue fumée foule neige poussière soute jungle cendre pluie"
_STATES = "épaisse légère toxique glacée brûlante dense noire rouge acide lourde"
_THINGS = "tourelle navette sonde balise foreuse grue pompe antenne vanne passerelle"
_FAULTS = "surchauffe gèle vibre dérive rouille fuit grince cale fond clignote"


def house_rules() -> list[str]:
    situations = (f"dans la {a} {b}, c'est -10" for a, b in _pairs(_PLACES, _STATES))
    rulings = (f"une {a} qui {b} reste en panne une heure" for a, b in _pairs(_THINGS, _FAULTS))
    return [*situations, *rulings]


def _pairs(firsts: str, seconds: str) -> list[tuple[str, str]]:
    return list(islice(product(firsts.split(), seconds.split()), HOUSE_RULES // 2))


def milliseconds(answer: Callable[[str], object]) -> list[float]:
    times = []
    for question in QUESTIONS * ROUNDS:
        start = time.perf_counter()
        answer(question)
        times.append(1000 * (time.perf_counter() - start))
    return times


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        souffleur, sender = Souffleur(Config(home=Path(home))), Sender("gm", "Hugo")

        def say(text: str) -> Kind:
            return souffleur.answer(Message("table", sender, text)).kind

        rules = house_rules()
        assert all(say(f"règle maison : {rule}") == Kind.UPDATE for rule in rules)
        assert [*map(say, QUESTIONS)] == [Kind.RULE] * (len(QUESTIONS) - 1) + [Kind.UNKNOWN]
        pages = [entry.rule for entry in every_entry("fr", "eclipse_phase").values()] + rules
        context = souffleur.context("table", sender)
        rows = {
            "Souffleur, reply on disk": milliseconds(say),
            "Souffleur, reading alone": milliseconds(lambda text: understand(text, context)),
            "rapidfuzz, search alone": milliseconds(lambda text: process.extractOne(text, pages)),
        }
        souffleur.close()
    print(f"{len(rules)} house rules{'':16}median     p95")
    for name, times in rows.items():
        p95 = statistics.quantiles(times, n=20)[-1]
        print(f"{name:28} {statistics.median(times):5.2f} ms {p95:5.2f} ms")


if __name__ == "__main__":
    main()
