"""Whatever is said or pressed, by whomever, in whatever order."""

import json
import random
import re
from pathlib import Path

import pytest

from assistant.messages import Kind, Standing
from assistant.requests.characters import WriteSheet
from assistant.requests.rulebook import AddRuling, SetHouseSituation
from assistant.requests.table import DefineWord, LeaveSeat, Undo
from assistant.table.model.state import Table
from rules.sheet import Sheet

pytestmark = pytest.mark.slow

TESTS = Path(__file__).parents[1]
EVENINGS = [
    said
    for path in sorted(TESTS.glob("evenings/*.txt"))
    for said in re.findall(r"^\w+[>~] ([^\[\n]*)", path.read_text(encoding="utf-8"), re.MULTILINE)
]
ROUNDS = [
    json.loads(line)["say"]
    for path in sorted(TESTS.glob("understanding/rounds/*.jsonl"))
    for line in path.read_text(encoding="utf-8").splitlines()
]
SEQUELS = (
    *("oui", "non", "12", "0", "Nyx", "le garde", "annule", "pourquoi ?", "pareil", "suivant"),
    *("non, à -20", "non, c'était Kader", "non, c'était le garde", "je réessaie", "moi aussi"),
    *("je dépense un point d'Audace", "renomme Nyx en Ombre", "supprime Kader", "historique"),
    *("récap", "statistiques", "exporte l'historique en CSV", "on joue à Eclipse Phase"),
)
ODDITIES = ("0", "-0", "999", "9" * 30, "1d0", "{who}", "%s", "<b>", "\0", "\ud83c", "²", "\n", "’")
WITHOUT_EFFECT = (Kind.ERROR, Kind.QUESTION, Kind.UNKNOWN, Kind.SILENCE, Kind.RULE, Kind.INFO)
PUBLISHES = re.compile(r"(?i)\bPJ\b|révèle|reveal|joue|play|suis|incarne")
MESSAGES = 250


def sentence(chance):
    words = chance.choice(chance.choice((EVENINGS, ROUNDS, SEQUELS))).split(" ")
    while chance.random() < 0.25:
        other = chance.choice((chance.choice(EVENINGS).split(" ")[-3:], [chance.choice(ODDITIES)]))
        at = chance.randrange(len(words) + 1)
        words[at : at + chance.randrange(2)] = other
    return " ".join(words)


def evening(table, seed):
    """Each reply, with what was said and the state before it."""
    chance, replies = random.Random(seed), []
    for _ in range(MESSAGES):
        player, before = chance.choice(("Hugo", "Hugo", "Léa", "Marc", "Zoé")), table.state
        earlier = chance.choice(replies[-6:]) if replies else None
        options = {
            "addressed": chance.random() < 0.9,
            "private": chance.random() < 0.1,
            "about": earlier.entry if earlier and chance.random() < 0.1 else None,
            "standing": Standing.ANONYMOUS if chance.random() < 0.03 else Standing.PLAYER,
        }
        if earlier and earlier.buttons and chance.random() < 0.3:
            said = chance.choice(earlier.buttons)
            replies.append(table.press(player, said, **options))
        else:
            said = sentence(chance)
            replies.append(table.say(player, said, **options))
        table.now += chance.choice((1, 5, 60))
        yield (player, said, options), before, replies[-1]


@pytest.mark.parametrize("seed", range(6))
def test_no_bug_and_no_change_without_an_outcome(party, seed):
    kinds = set()
    for said, before, reply in evening(party, seed):
        kinds.add(reply.kind)
        assert bool(reply.text.plain()) == (reply.kind is not Kind.SILENCE), said
        assert not re.search(r"\b(refused|ask|done|verdict|amount)\.\w", reply.text.plain()), said
        if reply.kind in WITHOUT_EFFECT and "C’est noté" not in reply.text.plain():
            assert party.state == before, said
    assert kinds >= {Kind.TEST, Kind.UPDATE, Kind.ERROR, Kind.QUESTION}


@pytest.mark.parametrize("seed", range(6, 9))
def test_undoing_it_all_gives_back_the_first_state(party, seed):
    list(evening(party, seed))
    host = {"standing": Standing.HOST, "private": True}
    while party.ask("Salon", Undo(), **host).kind is Kind.UPDATE:
        pass
    assert party.state == Table()


@pytest.mark.parametrize("seed", range(9, 12))
def test_the_table_never_sees_an_npcs_scores(party, seed):
    """They are far above any die, so that any figure near them is a leak."""
    scores = dict.fromkeys(("perception", "fray", "kinetic_weapons", "durability"), 777)
    party.ask("Hugo", WriteSheet("Garde", Sheet(scores), npc=True))
    for (_, said, options), _, reply in evening(party, seed):
        shown = [reply.text.plain(), reply.speech, *(button.label for button in reply.buttons)]
        shown += [reply.document.content.decode()] if reply.document else []
        if not options["private"]:
            assert not re.search(r"\b(7\d7|3\d8)\b", " ".join(shown)), said


@pytest.mark.parametrize("seed", range(12, 16))
@pytest.mark.parametrize("seated", [True, False])
def test_nothing_backstage_reaches_anyone_else(party, seed, seated):
    """Hugo goes on preparing in private, with names that nobody says in public."""
    if not seated:
        party.ask("Hugo", LeaveSeat())
    scores = dict.fromkeys(("perception", "fray", "kinetic_weapons", "durability"), 777)
    for request in (
        WriteSheet("Zorglub", Sheet(scores | {"Zorglisme": 777})),
        WriteSheet("Garde Zorgal", Sheet(scores), npc=True),
        AddRuling("Sur un jet de Perception ou d'Esquive critique, Zorgon apparaît."),
        SetHouseSituation("zorgonite", -20),
        DefineWord("zorguer", "Perception"),
    ):
        party.ask("Hugo", request, private=True)
    chance = random.Random(seed)
    for (player, said, options), before, reply in evening(party, seed):
        seat = before.setup.game_master
        confided = {"Hugo", seat.id if seat else None}
        shown = [reply.announcement.plain()] if reply.announcement else []
        if not (options["private"] and player in confided):
            shown += [reply.text.plain(), reply.speech, *(b.label for b in reply.buttons)]
            shown += [reply.document.content.decode()] if reply.document else []
        if reply.secret and reply.secret.to.id not in confided:
            shown.append(reply.secret.text.plain())
        assert not re.search(r"(?i)zorg|\b7\d7\b", " ".join(shown)), (player, said, options)
        if chance.random() < 0.3 and not PUBLISHES.search(aside := sentence(chance)):
            party.say("Hugo", re.sub(r"(?i)garde|drone|sbire", "Zorglub", aside), private=True)
