from contextlib import closing

import pytest

from assistant.messages import Message, Sender
from assistant.requests.characters import PlayAs
from assistant.souffleur import Souffleur
from tests.channels.telegram.bot_api.chats import BOT

AT = f"@{BOT['username']}"


def test_commands_are_registered_in_both_languages(bot, server, telegram):
    telegram.until(lambda: len(server.methods.commands) == 3)
    commands = server.methods.commands
    assert "jet" in commands["fr"]
    assert "roll" in commands["en"]
    assert commands[""] == commands["fr"]


def test_every_registered_command_is_understood(party, server, telegram, lea):
    server.methods.limits = {}
    telegram.until(lambda: len(server.methods.commands) == 3)
    puzzled = {party.ask(lea, f"{start} gloubi boulga").text[:20] for start in (AT, "/regle")}
    for name in {**server.methods.commands["fr"], **server.methods.commands["en"]}:
        assert party.ask(lea, f"/{name}{AT}").text[:20] not in puzzled, name


@pytest.mark.parametrize(
    ("privacy", "status", "expected"),
    [(True, "member", "me cache le reste"), (False, "member", "ne me cache rien"),
     (True, "administrator", "ne me cache rien")],
)  # fmt: skip
def test_it_greets_in_three_lines(host, telegram, group, admin, privacy, status, expected):
    telegram.privacy, group.bot_status = privacy, "left"
    host.start()
    group.set_bot(admin, status)
    hello = group.post(0).text
    assert len(hello.splitlines()) == 3
    assert expected in hello


def test_start_tells_what_privacy_mode_hides_now(host, telegram, group, admin, lea):
    telegram.privacy = True
    host.start()
    assert "me cache le reste" in group.ask(lea, f"/start{AT}").text
    group.set_bot(admin, "administrator")
    assert "ne me cache rien" in group.ask(lea, f"/start{AT}").text
    group.set_bot(admin, "member")
    telegram.privacy = False
    assert "ne me cache rien" in group.ask(lea, f"/start{AT}").text


def test_help_in_a_group_says_how_to_be_heard(host, telegram, group, lea):
    telegram.privacy = True
    host.start()
    assert "/souffleur" in group.ask(lea, f"/aide{AT}").text
    assert "/souffleur" not in lea.ask("/aide").text


def test_a_command_may_keep_its_accent(bot, group, lea):
    assert "Audace" in group.ask(lea, "/règle audace").text
    assert group.ask(lea, "/Privé").button("privé")


@pytest.mark.parametrize(
    "words",
    [
        "jet de Perception à -10, surpris",
        "/jet perception -10 surpris",
        f"/JET{AT.upper()} perception\u00a0-10 surpris",
        f"{AT} Perception à -10, surpris",
        f"Perception à -10, surpris {AT}",
    ],
)
def test_every_way_to_ask_gets_the_same_ruling(party, lea, words):
    answer = party.ask(lea, words).text
    assert "Nyx · Perception" in answer
    assert " 35 " in answer


def test_a_private_chat_is_a_table(bot, lea):
    assert "jet de Perception" in lea.ask("/start").text
    assert " 35 " in lea.ask("jet de Perception 55 à -10, surpris").text


def test_it_stays_out_of_banter_and_does_not_store_it(bot, party, lea, sam):
    result = party.ask(lea, "/jet perception")
    before = len(party.posts)
    banter = party.say(sam, "on commande des pizzas ?")
    party.say(sam, "haha bien joué", to=result)
    party.say(sam, "/jet@other_bot perception")
    party.say(sam, "/ban spammer")
    origin = {"type": "user", "date": banter["date"], "sender_user": lea.user}
    party.say(sam, "/jet perception", forward_origin=origin)
    party.ask(lea, "/jet 1d6")
    assert len(party.posts) == before + 1
    assert not any(b"pizzas" in file.read_bytes() for file in bot.home.iterdir() if file.is_file())


def test_under_privacy_mode_a_question_forces_a_reply(host, telegram, group, lea):
    telegram.privacy = True
    host.start()
    question = group.ask(lea, f"/jet{AT}")
    assert question.forces_reply or question.buttons
    assert "Perception" in group.ask(lea, "Perception 50", to=question).text


def test_a_reply_corrects_that_old_result_across_a_restart(bot, party, lea):
    old = party.ask(lea, "jet de Perception, j'ai fait 47")
    party.ask(lea, "jet de Perception, j'ai fait 12")
    bot.restart()
    corrected = party.ask(lea, "non, à -20", to=old).text
    assert "47" in corrected
    assert "échec" in corrected


def test_answers_stay_in_their_topic(bot, telegram, lea, sam):
    forum = telegram.group("Forum", lea, sam, kind="supergroup", forum=True)
    topic = forum.open_topic(BOT)
    forum.say(sam, "on commande des pizzas ?", topic=topic)
    assert forum.ask(lea, "/jet 1d6", topic=topic).message["message_thread_id"] == topic
    general = forum.ask(lea, "/jet 1d6")
    assert "is_topic_message" not in forum.ask(lea, "1d8", to=general).message
    assert len(forum.posts) == 3


def test_each_chat_has_its_own_table(party, telegram, lea):
    assert "Nyx" not in telegram.group("Le mardi", lea).ask(lea, "/jet perception 50").text


def test_players_are_known_by_id(party, lea, sam):
    lea.user["first_name"], sam.user["first_name"] = "Sam", "Léa"
    assert "Nyx" in party.ask(lea, "/jet perception").text
    assert "Kader" in party.ask(sam, "/jet perception").text


def test_a_name_comes_through_intact(bot, group, lea):
    lea.user["first_name"] = "<b>Léa & co_</b>"
    assert "<b>Léa & co_</b>" in group.ask(lea, "/jet perception 50").text


def test_an_anonymous_admin_rolls_and_owns_nothing(bot, group, gm):
    group.ask(None, f"{AT} je suis le MJ")
    group.ask(None, f"{AT} je joue Nyx")
    answer = group.ask(None, "/jet perception 50").text
    assert "🎲" in answer
    assert "Nyx" not in answer
    gm.ask("/start")
    group.ask(gm, f"{AT} je suis le MJ")
    group.ask(gm, "/jet secret 1d100")
    assert gm.chat.post(1).is_roll


def test_a_long_reply_is_split(host, group, lea):
    names = [
        f"{letter * 25} {other * 25}".title() for letter in "bcdfghjk" for other in "bcdfghjklmnp"
    ]
    with closing(Souffleur(host.config())) as souffleur:
        for name in names:
            souffleur.ask(Message(f"telegram:{group.id}", Sender(name, name), ""), PlayAs(name))
    host.start()
    group.say(lea, "/souffleur où en est-on ?")
    group.ask(lea, "/jet 1d6")
    first, second, _ = group.posts
    assert all(name in first.text or name in second.text for name in names)


def test_only_listed_chats_are_served(host, telegram, group, lea, sam):
    host.start(chats=(group.id,))
    stranger = telegram.person("Zoé")
    other = telegram.group("Ailleurs", stranger)
    assert str(other.id) in other.ask(stranger, "/jet 1d6").text
    other.say(stranger, "/jet 1d6")
    assert "réservé" in stranger.ask("/jet 1d6").text
    assert group.ask(lea, "/jet 1d6").is_roll
    assert "Le vendredi" in lea.ask("/fiche").text
    assert group.upgrade(lea).ask(sam, "/jet 1d6").is_roll
    assert len(other.posts) == 1


def test_someone_too_fast_is_told_the_limit_once(host, group, lea, sam):
    host.start(requests_per_minute=3)
    for _ in range(6):
        group.say(lea, "on commande des pizzas ?")
    for _ in range(6):
        group.say(lea, "/jet 1d6")
    group.ask(sam, "/jet 1d6")
    assert [post.is_roll for post in group.posts] == [True, True, True, False, True]
    assert "3 par minute" in group.posts[3].text
