import numpy as np
import pytest

from assistant.hearing.hints import hints_for
from assistant.hearing.passages import joined, transcribe, with_whole_numbers, without_inventions
from assistant.hearing.voice_activity import SpeechPassage
from assistant.sound.samples import RATE
from assistant.transcripts import Transcript
from assistant.understanding.context import Role, Roster


def kept(text, language="fr"):
    transcripts = without_inventions([Transcript(text)], hints_for(Roster(language)))
    return [transcript.text for transcript in transcripts]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("fr", "Sous-titres réalisés par la communauté d'Amara.org"),
        ("fr", "Sous-titrage ST' 501"),
        ("fr", "Sous-titrage Société Radio-Canada"),
        ("fr", "Merci d'avoir regardé cette vidéo ! Abonnez-vous !"),
        ("fr", "..."),
        ("en", "Thanks for watching!"),
        ("en", "Subtitles by the Amara.org community"),
    ],
)
def test_credits_are_dropped(language, text):
    assert kept(text, language) == []


def test_an_order_before_the_credits_stays():
    assert kept("Jet de Perception. Sous-titrage FR 2021") == ["Jet de Perception."]


@pytest.mark.parametrize("text", ["Oui.", "10", "Merci.", "Jet d'Art, en musique."])
def test_plain_words_stay(text):
    assert kept(text) == [text]


def test_the_prompt_said_back_is_dropped():
    sentences = hints_for(Roster()).prompt.split(". ")
    assert kept(max(sentences, key=len)) == []


def test_our_name_and_a_row_of_others_do_not_wake_us():
    hints = hints_for(Roster(cast=(Role("Nyx"), Role("Kader"))))
    assert without_inventions([Transcript("Souffleur, Kader, Nyx, Kader.")], hints) == []
    for text in ("Souffleur, Kader, Perception.", "Souffleur, Kader.", "Kader, Nyx."):
        assert without_inventions([Transcript(text)], hints) == [Transcript(text)]


def test_each_rival_of_a_long_note_differs_in_one_passage():
    passages = [
        [Transcript("a", -1), Transcript("A", -3)],
        [],
        [Transcript("b", -1), Transcript("B", -2)],
    ]
    whole = [(transcript.text, transcript.score) for transcript in joined(passages)]
    assert whole == [("a b", -2), ("a B", -3), ("A b", -4)]


def test_the_lists_of_the_prompt_are_dropped_in_any_order():
    assert kept("Esquive, Infosec, Perception, Esquive, Kinésique, Infosec,") == []


def test_a_number_written_in_parts_is_joined():
    assert with_whole_numbers(Transcript("J'ai fait 60 et 11."), "fr").text == "J'ai fait 71."


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("Lance 2d6. Lance 2d6.", "Lance 2d6."),
        ("Nyx, Lames à moins 30, Nyx, Lames à moins 30, Nyx,", "Nyx, Lames à moins 30"),
        ("Lames pour Nyx, Lames pour Kader.", "Lames pour Nyx, Lames pour Kader."),
        ("Non, non.", "Non, non."),
    ],
)
def test_a_phrase_written_twice_is_heard_once(written, said):
    assert kept(written) == [said]


@pytest.mark.parametrize(("seconds", "kept"), [(1, "Souffleur."), (4, "Son représentant.")])
def test_our_name_alone_is_not_believed_of_a_whole_sentence(seconds, kept):
    class Echoing:
        def transcribe(self, samples, hints):
            return [Transcript("Souffleur."), Transcript("Son représentant.", -1)]

    samples = np.zeros(seconds * RATE, np.float32)
    heard = transcribe([SpeechPassage(samples, [samples])], hints_for(Roster()), Echoing())
    assert heard[0].text == kept


def test_the_names_of_the_prompt_are_cut_from_the_end_of_talk():
    hints = hints_for(Roster(cast=(Role("Nyx"), Role("Kader"))))

    def texts(*written):
        return [it.text for it in without_inventions(list(map(Transcript, written)), hints)]

    assert texts("La police, Souffleur, Nyx, Kader.", "La police, Souffleur.") == ["La police"] * 2
    assert texts("Lance un dé, Souffleur.") == ["Lance un dé, Souffleur."]
