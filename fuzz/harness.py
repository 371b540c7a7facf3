"""What the fuzzers share. Arguments are libFuzzer's, such as `-max_total_time=600`."""

import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

import atheris

HANG_SECONDS = 10


def run(
    try_one: Callable[[bytes], None], seeds: Iterable[bytes], words: Iterable[str], longest: int
) -> None:
    """Mutate the seeds, splicing the words in, until an input raises or hangs."""
    with tempfile.TemporaryDirectory() as scratch:
        corpus, dictionary = Path(scratch, "corpus"), Path(scratch, "words")
        corpus.mkdir()
        for number, seed in enumerate(seeds):
            (corpus / str(number)).write_bytes(seed)
        entries = ("".join(f"\\x{byte:02x}" for byte in word.encode()[:64]) for word in words)
        dictionary.write_text("".join(f'"{entry}"\n' for entry in entries if entry))
        options = [f"-dict={dictionary}", f"-max_len={longest}", f"-timeout={HANG_SECONDS}"]
        atheris.Setup([sys.argv[0], str(corpus), *options, *sys.argv[1:]], try_one)
        atheris.Fuzz()
