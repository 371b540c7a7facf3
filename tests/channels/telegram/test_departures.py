"""The GM's seat and the secrets, as people leave, and across private chats and linked tables."""

import pytest

from tests.channels.telegram.steps import GUARD, SECRET_ROLL, link, shows


@pytest.mark.parametrize("told", ["message", "chat_member", None])
@pytest.mark.parametrize("kicked", [True, False])
def test_a_gm_who_is_gone_loses_the_seat_and_the_secrets(party, gm, lea, sam, admin, told, kicked):
    gm.ask("/start")
    sam.ask("/start")
    before = len(party.posts)
    party.remove(gm, by=admin if kicked else None, told=told)
    party.ask(lea, SECRET_ROLL)
    party.ask(sam, "/souffleur je suis le MJ")
    party.ask(lea, "/jet secret 1d100")
    assert sam.chat.post(1).is_roll
    assert any("Maud" in post.text and not post.quotes for post in party.posts[before:])
    assert len(gm.chat.posts) == 1
    assert not shows(party, "47")


def test_a_seat_left_unseen_can_be_taken_at_once(party, gm, sam):
    party.remove(gm, told=None)
    party.say(sam, "/souffleur je suis le MJ")
    assert "Sam" in party.ask(sam, "/souffleur réglages").text


@pytest.mark.parametrize("told", ["message", None])
def test_secrets_that_waited_do_not_follow_a_gm_who_left(party, gm, lea, told):
    party.say(lea, SECRET_ROLL)
    party.showing("t’attend")
    party.remove(gm, told=told)
    party.ask(lea, "/jet 1d6")
    gm.ask("/start")
    assert len(gm.chat.posts) == 1


def test_a_player_who_leaves_changes_nothing(party, lea, sam):
    before = len(party.posts)
    party.remove(sam)
    assert "Maud" in party.ask(lea, "/souffleur réglages").text
    assert len(party.posts) == before + 1


def test_the_group_is_told_of_a_seat_taken_in_private(bot, group, lea):
    group.ask(lea, "/souffleur je joue Nyx")
    lea.ask("je suis le MJ")
    assert "Léa" in group.post(1).text


def test_a_seat_taken_in_the_group_is_told_once(bot, group, lea):
    group.ask(lea, "/souffleur je suis le MJ")
    group.ask(lea, "/jet 1d6")
    assert len(group.posts) == 2


def test_the_group_is_told_of_a_seat_taken_at_the_terminal(party, room, gm):
    link(room, party, gm)
    room("je suis le MJ")
    party.showing("Hugo")


def test_a_linked_group_sends_its_secrets_to_the_gm_of_the_other(party, room, telegram, gm):
    zoe = telegram.person("Zoé")
    other = telegram.group("Le mardi", zoe)
    link(room, party, gm)
    link(room, other, zoe)
    gm.ask("/start")
    other.ask(zoe, "/jet secret 1d100")
    secret = gm.chat.showing("1d100")
    assert "Nyx" in gm.ask("où en est-on ?", to=secret).text
    gm.ask("Léa est le MJ")
    other.showing("Léa")


def test_a_private_table_linked_to_the_group_is_no_way_back_in(party, room, gm, admin):
    link(room, party, gm)
    gm.ask(GUARD)
    gm.chat.press(gm, gm.ask("/prive"), f"table@{gm.id}")
    link(room, gm.chat, gm)
    assert "73" in gm.ask("fiche du Garde").text
    party.remove(gm, by=admin)
    assert "ne te trouve pas" in gm.ask("fiche du Garde").text
