"""The examples of the README and of `docs/`, played for real. CONTRIBUTING.md has the forms."""

import json
import os
import re
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from assistant.config import Config
from assistant.messages import Kind, Message, Sender, Standing
from assistant.requests.table import ChooseLanguage
from assistant.souffleur import Souffleur
from assistant.understanding.reading import understand

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])

EXCHANGES = re.compile(r"(?:<!-- dice: ([\d ]+) -->\n)?```text\n(> .*?)```", re.DOTALL)
ROWS = re.compile(r"^\| « (.+?) » \| “(.+?)” \| (.+) \|$", re.MULTILINE)
QUOTED = re.compile(r'«\s(.+?)\s»|(?:souffleur|start\.py) "(\w.+?)"', re.DOTALL)
FENCED = re.compile(r"```.*?```", re.DOTALL)

# What the pages quote outside exchanges and rows, under the request that each is read as.
# A list is said in order, after a roll and a rules question.
READINGS = {
    "Roll": ["jet de Perception à -10", "Kader, Esquive… à moins vingt"],
    "Correct": ["c'était à moins vingt", "moins vingt"],
    "PlayAs": ["Souffleur, je joue Nyx"],
    "SetScores": ["Souffleur, j'ai 55 en Perception"],
    "SeatGameMaster": ["Souffleur, je suis le MJ"],
    "ChooseLanguage": ["parle anglais", "speak French"],
    "Search": ["cherche dans le livre tempête de sable"],
    "ListBooks": ["livres"],
    "RemoveBook": ["retire le livre désert"],
    "Repeat": ["répète"],
    "Redo": ["rétablis"],
    "Reveal": ["révèle le jet"],
    "SetRole": ["Nyx est un PJ"],
    "Whisper": ["dis en privé à Nyx : on te suit"],
    "UnlinkTable": ["délie cette table"],
    "LinkTable": ["lie cette table"],
    "ShowHistory": ["historique de Nyx", "historique de ce soir"],
    "ExportRecord": ["exporte l'historique"],
    "AskRule": ["et à huit ?", "détaille", "règle surprise", "et dans les Indécises ?"],
    "SetHouseSituation": ["règle maison : surpris, c'est -20"],
    "AddRuling": ["règle maison : un 99 enraye l'arme"],
    "ListHouseRules": ["règles maison"],
    "RemoveHouseRule": ["supprime la règle maison dans le noir"],
}
# With nothing undone, secret, linked or shelved, these are rightly refused. Other tests play them.
NEED_A_PAST = ("Redo", "Reveal", "UnlinkTable", "Search", "RemoveBook")
# Words in guillemets that are no whole request: fragments, labels and a game's terms.
NOT_REQUESTS = [
    *("ma fiche :", "nouveau PNJ Garde :", "Souffleur", "euh", "à", "moins", "Lancer"),
    *("Si ça se trouve, ça passe", "Correct, mais sans plus", "La classe !", "Juste trop parfait"),
]
QUOTES_MISHEARINGS = ROOT / "docs" / "hearing.md"


def text_of(page):
    return plain(page.read_text(encoding="utf-8"))


def plain(text):
    return text.replace("\u00a0", " ").replace("\u202f", " ")


def folded(sentence):
    return " ".join(sentence.replace("’", "'").lower().split())


PHRASES = text_of(ROOT / "docs" / "phrases.md")
SECTIONS = dict(section.split("\n", 1) for section in PHRASES.split("\n## ")[1:])


class Reader:
    """Someone at the terminal. Unless `dice` says otherwise, a d100 shows 41 and other dice 4."""

    def __init__(self, home):
        self.dice = []
        self.souffleur = Souffleur(Config(home=home), roller=self._roll, clock=lambda: 1.8e9)

    def message(self, words, **options):
        return Message("local", Sender("Hugo", "Hugo", Standing.HOST), words, **options)

    def say(self, words, **options):
        return self.souffleur.answer(self.message(words, **options))

    def read(self, words):
        return understand(words, self.souffleur.context_for(self.message(words)))

    def replay(self, text):
        """Say what a page's exchanges say, and check that the replies are those shown."""
        for dice, block in EXCHANGES.findall(text):
            self.dice = [int(face) for face in dice.split()]
            for exchange in re.split(r"^> ", block, flags=re.MULTILINE)[1:]:
                words, shown = exchange.split("\n", 1)
                reply = self.say(words)
                answered = plain(reply.text.plain()) + "\n"
                if shown.endswith("…\n"):
                    shown = shown.removesuffix("…\n")
                    answered = answered[: len(shown)]
                assert answered == shown, words
                assert reply.kind not in (Kind.UNKNOWN, Kind.ERROR), words
            assert not self.dice, block

    @property
    def state(self):
        return self.souffleur.store.load(self.souffleur.store.resolve("local"))

    def close(self):
        self.souffleur.close()

    def _roll(self, sides):
        face = self.dice.pop(0) if self.dice else 41 if sides == 100 else 4
        reads_from_zero = sides == 100 and self.state.setup.game == "eclipse_phase"
        return face + reads_from_zero


@pytest.fixture
def reader(tmp_path):
    with closing(Reader(tmp_path / "reader")) as reader:
        yield reader


@pytest.fixture
def english_reader(tmp_path):
    with closing(Reader(tmp_path / "english")) as reader:
        reader.replay(PHRASES)
        reader.souffleur.ask(reader.message(""), ChooseLanguage("en"))
        yield reader


def effect(reader, reply):
    """What a request did, without the words that it was put in."""
    facts = {name: reply.facts.get(name) for name in ("winner", "dice", "chance", "rule")}
    tests = [test | {"trait": None} for test in reply.facts.get("tests", ())]
    characters = {  # Offers are numbered by the journal, which choosing a language lengthens.
        name: replace(it, offers=tuple(replace(offer, batch=0) for offer in it.offers))
        for name, it in reader.state.characters.items()
    }
    return reply.kind, bool(reply.secret), facts, tests, characters


@pytest.mark.parametrize(
    "page", [page for page in PAGES if EXCHANGES.search(text_of(page))], ids=lambda page: page.name
)
def test_the_exchanges_are_real(reader, page):
    reader.replay(text_of(page))


@pytest.mark.parametrize("title", SECTIONS)
def test_each_phrase_does_what_its_row_says_in_both_languages(reader, english_reader, title):
    reader.replay(PHRASES)
    addressed = title != "Overheard"
    rows = ROWS.findall(SECTIONS[title])
    assert len(rows) == SECTIONS[title].count("\n| «") > 0
    for french, english, result in rows:
        requests = reader.read(french), english_reader.read(english)
        reply = reader.say(french, addressed=addressed)
        twin = english_reader.say(english, addressed=addressed)
        pieces = re.findall("`(.+?)`", result)
        assert pieces or (result, reply.kind) == ("Silence", Kind.SILENCE), french
        for piece in pieces:
            assert piece in plain(reply.text.plain()), french
        assert type(requests[1]) is type(requests[0]) or not addressed, english
        assert effect(english_reader, twin) == effect(reader, reply), english


@pytest.mark.parametrize(
    "page", [page for page in PAGES if page != QUOTES_MISHEARINGS], ids=lambda page: page.name
)
def test_every_quoted_sentence_is_tried(page):
    listed = [sentence for sentences in READINGS.values() for sentence in sentences]
    tried = {*listed, *NOT_REQUESTS, *(french for french, _, _ in ROWS.findall(PHRASES))}
    quoted = {"".join(found) for found in QUOTED.findall(EXCHANGES.sub("", text_of(page)))}
    missing = set(map(folded, quoted)) - set(map(folded, tried))
    assert not missing, "add these to READINGS or to NOT_REQUESTS"


@pytest.mark.parametrize("request_name", READINGS)
def test_quoted_sentences_are_read_as_listed(reader, request_name):
    reader.replay(PHRASES)
    for words in ("règle maison : dans le noir, c'est -30", "Esquive", "on s'y met à cinq ?"):
        reader.say(words)
    for sentence in READINGS[request_name]:
        assert type(reader.read(sentence)).__name__ == request_name, sentence
        if request_name not in NEED_A_PAST:
            assert reader.say(sentence).kind not in (Kind.UNKNOWN, Kind.ERROR), sentence


def test_the_sample_stat_block_is_read_whole(reader):
    block = FENCED.search(text_of(ROOT / "docs" / "sheets.md"))[0].strip("`")
    request = reader.read(f"ma fiche :{block}")
    assert (request.who, request.unread) == ("Ilsa", ())
    assert request.sheet.scores.items() >= {"wil": 15, "fray": 50, "kinetic_armour": 8}.items()
    assert [weapon.penetration for weapon in request.sheet.weapons] == [2]


def test_the_json_example_is_real(tmp_path):
    typed, shown = FENCED.findall(text_of(ROOT / "docs" / "json.md"))[:2]
    run = subprocess.run(
        [sys.executable, "-c", "from assistant.cli import main; main()", "json"],
        input="".join(re.findall(r"^\{.*\n", typed, re.MULTILINE)),
        env=os.environ | {"SOUFFLEUR_HOME": str(tmp_path)},
        capture_output=True,
        encoding="utf-8",
    )
    answer = plain(run.stdout.splitlines()[-1])
    assert json.loads(answer) == json.loads(shown.strip("`").removeprefix("json"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_resolve(page):
    for target in re.findall(r"\]\((?!https?:)(.+?)\)", FENCED.sub("", text_of(page))):
        name, _, anchor = target.partition("#")
        path = page.parent / name if name else page
        assert path.exists(), target
        if anchor:
            titles = re.findall(r"^#+ (.+)", text_of(path), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]
            assert anchor in anchors, target


def test_the_readme_lists_every_page():
    readme = text_of(ROOT / "README.md")
    assert [page.name for page in ROOT.glob("docs/*.md") if f"docs/{page.name}" not in readme] == []
