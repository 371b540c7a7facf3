import re
from contextlib import closing

from assistant.messages import Message, Sender, Standing
from assistant.souffleur import Souffleur
from tests.channels.telegram.steps import link


def test_a_code_links_a_group_to_the_room_once(bot, group, telegram, gm, lea):
    with closing(Souffleur(bot.config())) as room:

        def say(words):
            return room.answer(Message("local", Sender("Maud", "Maud", Standing.HOST), words))

        say("je joue Ilan")
        say("j'ai 55 en Perception")
        code = re.search(r"\w{4}-\w{4}", say("lie cette table").secret.text.plain())[0]
        assert "Ilan" not in group.ask(lea, "/souffleur où en est-on ?").text

        group.ask(gm, "/souffleur je suis le MJ")
        group.ask(gm, f"/souffleur lie cette table {code}")
        say("Ilan prend une blessure")
    assert " 45 " in group.ask(lea, "/jet Perception d'Ilan").text

    other = telegram.group("Le mardi", lea)
    other.ask(lea, f"/souffleur lie cette table {code}")
    assert "Ilan" not in other.ask(lea, "/souffleur où en est-on ?").text


def test_a_private_word_from_the_room_goes_to_telegram_and_not_to_the_screen(party, room, gm, lea):
    link(room, party, gm)
    lea.ask("/start")
    assert room("dis en privé à Léa : code 4471").secret is None
    assert "Le vendredi" in lea.chat.showing("4471").text
