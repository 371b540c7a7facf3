"""Our graphs, against the log-probabilities that the models' reference programs give."""

import numpy as np
import pytest

from assistant.hearing.decoding import samples_of
from assistant.hearing.local import cache
from assistant.hearing.local.families import family_of

pytestmark = pytest.mark.slow


def rows_along(folder, samples, text):
    """What may follow each beginning of the text, and its tokens."""
    family = family_of(folder)
    vocabulary = family.vocabulary(folder)
    said = vocabulary.encode(text)
    tree = family.network(folder, False).listen(samples, vocabulary.opening("", "fr"))
    return np.array([tree.first, *tree.grow(range(len(said)), said)]), [*said, vocabulary.end]


@pytest.mark.parametrize("for_gpu", [True, False], ids=["32 bits", "8 bits"])
def test_whisper(tiny, cache_folder, clip, for_gpu):
    # From CTranslate2 4.9, in 32 bits, with the full 30 seconds and faster-whisper's spectrogram.
    reference = [-2.18, -0.06, -0.77, -0.1, -0.81, -2.41, -0.36, -1.9, -0.02, -1.62, -1.09, -1.63]
    folder = cache.fetch(str(tiny), "fr", for_gpu=for_gpu)
    text = "Passe-moi les chips, celles au vinaigre."

    rows, said = rows_along(folder, samples_of(clip("chatter")), text)
    words_only = rows - np.logaddexp.reduce(rows[:, : said[-1]], axis=1, keepdims=True)
    errors = np.abs(words_only[range(len(reference)), said[: len(reference)]] - reference)
    assert errors.max() < 0.5
    assert errors.mean() < 0.2


def test_parakeet(clip):
    # From Transformers 5.27, in 32 bits, summed over every alignment.
    reference = {
        "Infiltration de Nyx contre perception du garde.": -14.9,
        "Infiltration de Nix contre perception du garde.": -17.0,
        "Infiltration de Nix contre perception du gars.": -22.0,
    }
    folder, samples = cache.fetch("parakeet", "fr", for_gpu=False), samples_of(clip("room-contest"))
    for text, expected in reference.items():
        rows, said = rows_along(folder, samples, text)
        assert rows[range(len(said)), said].sum() == pytest.approx(expected, abs=2)
