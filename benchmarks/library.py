"""The table's own books: `python -m benchmarks.library`. Times are of the processor.

The book is made of the French entries, shuffled into dense pages, so its words are a rulebook's.
"""

import io
import random
import resource
import statistics
import tempfile
import textwrap
import time
from collections.abc import Iterator
from pathlib import Path

from reportlab.pdfgen.canvas import Canvas

from assistant.config import Config
from assistant.messages import Document, Kind, Message, Sender
from assistant.requests.table import ChooseGame
from assistant.rulebook.entries import every_entry
from assistant.souffleur import Souffleur

LINES_A_PAGE, LETTERS_A_LINE = 55, 95
ENTRIES = list(every_entry("fr", "eclipse_phase").values())


def lines() -> Iterator[str]:
    chance = random.Random(1)
    while entry := chance.choice(ENTRIES):
        yield entry.title.upper()
        yield from textwrap.wrap(" ".join(entry.lines), LETTERS_A_LINE)


def pdf(pages: int) -> bytes:
    content, source = io.BytesIO(), lines()
    canvas = Canvas(content)
    for _ in range(pages):
        for row in range(LINES_A_PAGE):
            canvas.drawString(30, 800 - 14 * row, next(source))
        canvas.showPage()
    canvas.save()
    return content.getvalue()


def seconds() -> float:
    """This process's, and its parser's."""
    parser = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + parser.ru_utime + parser.ru_stime


def measure(pages: int) -> None:
    with tempfile.TemporaryDirectory() as home:
        souffleur, sender = Souffleur(Config(home=Path(home))), Sender("gm", "Hugo")

        def timed(content: str | Document) -> tuple[float, Kind]:
            start = seconds()
            kind = souffleur.answer(Message("table", sender, content)).kind
            return seconds() - start, kind

        souffleur.ask(Message("table", sender, ""), ChooseGame("dice_only"))
        adding, kind = timed(Document("book.pdf", pdf(pages), is_book=True))
        assert kind is Kind.UPDATE
        answers = [timed(entry.asks[0]) for entry in ENTRIES[:150]]
        souffleur.close()
    times = [1000 * taken for taken, kind in answers if kind is Kind.RULE]
    median, p95 = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    own, parser = (
        resource.getrusage(who).ru_maxrss // 1024
        for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    )
    print(f"{pages} pages: added in {adding:.1f} s; {own} MB, and {parser} MB for the parser")
    print(f"  {len(times)} answers: median {median:.0f} ms, p95 {p95:.0f} ms")


if __name__ == "__main__":
    for size in (400, 1000):
        measure(size)
