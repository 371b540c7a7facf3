from contextlib import closing

import pytest

from assistant.channels.telegram.storage import BotStorage
from assistant.table.storage.store import FILE_NAME
from tests.channels.telegram.bot_api.chats import BOT
from tests.channels.telegram.steps import GUARD, SECRET_ROLL, shows


def pry(server, group, person):
    server.methods.limits = {}
    for words in (
        "historique",
        "historique de Nyx",
        "récap",
        "où en est-on ?",
        "fiche du Garde",
        "exporte la fiche du Garde",
        "pourquoi ?",
        "non, à -20",
        "annule",
        "annule",
    ):
        group.ask(person, f"/souffleur {words}")


def test_a_secret_roll_reaches_the_gm_alone(party, server, gm, lea):
    gm.ask("/start")
    public = party.ask(lea, SECRET_ROLL)
    secret = gm.chat.post(1).text
    assert "47" in secret
    assert "Le vendredi" in secret
    party.ask(gm, "non, à -10", to=public)
    pry(server, party, lea)
    pry(server, party, gm)
    assert not shows(party, "47")
    assert lea.chat.posts == []


def test_a_secret_waits_for_the_gm_to_open_the_bot(bot, party, gm, lea):
    before = len(party.posts)
    party.ask(gm, SECRET_ROLL)
    address, _, payload = party.post(before + 1).button("privé").partition("?start=")
    assert address == f"https://t.me/{BOT['username']}"
    bot.restart()
    lea.ask(f"/start {payload}")
    gm.ask(f"/start {payload}")
    gm.ask("/aide")
    assert [shows(chat, "47") for chat in (party, lea.chat, gm.chat)] == [0, 0, 1]


def test_a_secret_waits_while_the_gm_blocks_the_bot(party, server, telegram, gm):
    gm.ask("/start")
    gm.chat.set_bot(gm, "kicked")
    before = len(party.posts)
    party.say(gm, SECRET_ROLL)
    party.post(before + 1)
    gm.chat.set_bot(gm, "member")
    assert "47" in gm.chat.post(1).text


def test_the_gm_corrects_a_secret_by_replying_to_it(party, gm):
    gm.ask("/start")
    party.ask(gm, SECRET_ROLL)
    gm.chat.say(gm, "non, à -20", to=gm.chat.post(1))
    party.telegram.until(lambda: shows(gm.chat, "47") == 2)
    assert "échec" in gm.chat.posts[-1].text
    assert not shows(party, "47")


def test_the_gm_prepares_and_rolls_in_private_unseen(party, server, gm, lea):
    before = len(party.posts)
    gm.ask(GUARD)
    gm.ask("jet de Perception du Garde, j'ai fait 64")
    assert "73" in gm.ask("fiche du Garde").text
    assert shows(gm.chat, "64")
    assert len(party.posts) == before
    assert "Garde" in party.ask(gm, "/jet Esquive du Garde, j'ai fait 11").text
    pry(server, party, lea)
    pry(server, party, gm)
    assert [shows(party, number) for number in ("73", "68", "64")] == [0, 0, 0]


def test_a_player_keeps_their_sheet_in_private_and_sees_no_more(party, server, gm, lea):
    gm.ask(GUARD)
    party.ask(gm, SECRET_ROLL)
    lea.ask("j'ai 61 en Perception")
    assert "61" in party.ask(lea, "/jet perception").text
    pry(server, lea.chat, lea)
    assert [shows(lea.chat, number) for number in ("73", "68")] == [0, 0]


@pytest.mark.parametrize("known", [True, False])
def test_a_stranger_does_not_reach_a_table(party, telegram, lea, known):
    stranger = telegram.person("Zoé")
    home = party.id if known else -999
    assert "ne te trouve pas" in stranger.ask(f"/start {home}").text
    menu = stranger.ask("/prive")
    assert list(menu.buttons) == ["Ma table personnelle"]
    assert "ne te trouve pas" in stranger.chat.press(stranger, menu, f"table@{home}")
    assert "ne te trouve pas" in stranger.chat.press(stranger, menu, f"table@{lea.id}")
    stranger.ask("où en est-on ?")
    assert not shows(stranger.chat, "Kader")
    assert not shows(stranger.chat, "vendredi")


def test_someone_who_left_the_group_has_left_its_table(party, lea):
    lea.ask("/aide")
    sheet = lea.ask("/fiche")
    assert "Nyx" in sheet.text
    del party.members[lea.id]
    assert "ne te trouve pas" in lea.ask("/fiche").text
    lea.chat.press(lea, lea.ask("/prive"), f"table@{lea.id}")
    assert "ne te trouve pas" in lea.ask("/fiche", to=sheet).text


def test_with_two_groups_it_asks_which_and_keeps_the_request(party, telegram, gm):
    other = telegram.group("Le mardi", gm)
    other.ask(gm, "/souffleur je suis le MJ")
    question = gm.ask(GUARD)
    assert {"Le vendredi", "Le mardi"} < set(question.buttons)
    gm.chat.press(gm, question, question.button("mardi"))
    assert "73" in gm.ask("fiche du Garde").text
    assert question.buttons == {}
    gm.ask("/start " + party.ask(gm, "/prive").button("privé").partition("=")[2])
    assert "73" not in gm.ask("fiche du Garde").text


def test_only_the_gm_or_an_admin_moves_the_seat(party, gm, sam, admin):
    for person in (gm, sam, admin):
        person.ask("/start")
    party.ask(sam, "/souffleur je suis le MJ")
    party.ask(None, "/souffleur je suis le MJ")
    party.ask(sam, SECRET_ROLL)
    gm.chat.post(1)
    party.ask(admin, "/souffleur je suis le MJ")
    party.ask(sam, SECRET_ROLL)
    admin.chat.post(1)
    assert [shows(person.chat, "47") for person in (gm, sam, admin)] == [1, 0, 1]


@pytest.mark.parametrize("whole_table", [True, False])
def test_erasure_takes_the_secrets_that_wait(bot, party, gm, whole_table):
    before = len(party.posts)
    party.say(gm, SECRET_ROLL)
    party.post(before + 1)
    with closing(BotStorage(bot.home / FILE_NAME)) as storage:
        if whole_table:
            storage.forget_table(f"telegram:{party.id}")
        else:
            storage.forget_player(f"telegram:{gm.id}", f"telegram:{party.id}")
        assert storage.chats.tables_of(gm.id) == {}
    gm.ask("/start")
    assert len(gm.chat.posts) == 1


def test_a_private_word_reaches_its_player_alone(party, server, gm, lea, sam):
    lea.ask("/start")
    gm.ask("dis en privé à Nyx : code 4471")
    gm.ask("dis en privé à Sam : code 9052")
    assert "Sam" in gm.chat.showing("https://t.me/").text
    sam.ask("/start")
    lea.chat.showing("4471")
    pry(server, party, sam)
    chats = (party, lea.chat, sam.chat)
    seen = [[shows(chat, code) for code in ("4471", "9052")] for chat in chats]
    assert seen == [[0, 0], [1, 0], [0, 1]]
