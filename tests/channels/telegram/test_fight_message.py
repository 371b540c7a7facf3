import pytest

from assistant.channels.telegram.outgoing import fight_message
from tests.channels.telegram.steps import link, shows


def boards(chat):
    """Unlike an answer, the fight's message quotes nothing."""
    return [post for post in chat.posts if "▶" in post.text and post.quotes is None]


def acting(board):
    return next((line for line in board.text.splitlines() if "▶" in line), "")


def start_fight(chat, gm, **options):
    chat.ask(gm, "/souffleur initiative pour tout le monde", **options)
    return chat.telegram.until(lambda: boards(chat))[-1]


def until_the_turn_passes(chat, board, act):
    before = acting(board)
    act()
    chat.telegram.until(lambda: acting(board) != before)


@pytest.fixture
def fighters(party, server, gm):
    server.methods.limits = {}
    for name in ("Nyx", "Kader"):
        party.ask(
            gm,
            f"/souffleur {name} a 15 en INT, 20 en REF, 60 en Armes cinétiques et 30 en Solidité",
        )
    return party


def test_one_pinned_message_follows_the_fight_across_a_restart(bot, fighters, telegram, gm):
    fighters.bot_status = "administrator"
    board = start_fight(fighters, gm)
    telegram.until(lambda: fighters.pinned == {board.message["message_id"]})
    until_the_turn_passes(fighters, board, lambda: fighters.ask(gm, "/souffleur suivant"))
    bot.restart()
    until_the_turn_passes(
        fighters, board, lambda: fighters.press(gm, board, board.button("Suivant"))
    )
    fighters.ask(gm, "/souffleur Kader prend 7 dégâts")
    telegram.until(lambda: "7 dégâts" in board.text)
    assert boards(fighters) == [board]

    fighters.ask(gm, "/souffleur fin du combat")
    telegram.until(lambda: "terminé" in board.text and not fighters.pinned)
    assert board.buttons == {}
    assert start_fight(fighters, gm) is not board


def test_two_presses_pass_one_turn(fighters, gm):
    board = start_fight(fighters, gm)
    button = board.button("Suivant")
    assert fighters.press(gm, board, button) == ""
    assert fighters.press(gm, board, button)


def test_damage_is_applied_from_it(fighters, telegram, gm):
    board = start_fight(fighters, gm)
    fighters.ask(gm, "/souffleur Kader a un fusil 2d10+6")
    fighters.ask(gm, "/souffleur Nyx a 1 en Esquive")
    fighters.ask(gm, "/souffleur Kader tire sur Nyx, il a fait 01")
    telegram.until(lambda: len(board.buttons) == 3)
    assert fighters.press(gm, board, board.button("Appliquer")) == ""
    telegram.until(lambda: len(board.buttons) == 1)


def test_it_comes_back_if_it_is_deleted_or_the_group_upgraded(fighters, telegram, gm):
    board = start_fight(fighters, gm)
    del fighters.messages[board.message["message_id"]]
    fighters.ask(gm, "/souffleur suivant")
    telegram.until(lambda: len(boards(fighters)) == 2)
    supergroup = fighters.upgrade(gm)
    supergroup.ask(gm, "/souffleur suivant")
    telegram.until(lambda: boards(supergroup))


def test_it_follows_the_gm_in_private_and_shows_no_hidden_figure(fighters, telegram, gm):
    gm.ask("nouveau PNJ Garde : INT 15, REF 20, Solidité 43, Esquive 68")
    gm.ask("nouveau PNJ Sniper : INT 15, REF 20")
    board = start_fight(fighters, gm)
    fighters.ask(gm, "/souffleur initiative pour le Garde")
    gm.ask("le Garde prend 9 dégâts")
    until_the_turn_passes(fighters, board, lambda: gm.ask("suivant"))
    assert "Garde" in board.text
    assert [shows(fighters, word) for word in ("43", "68", "Sniper")] == [0, 0, 0]
    assert boards(gm.chat) == []


def test_it_follows_a_linked_terminal_even_while_the_bot_is_stopped(
    bot, fighters, room, telegram, gm
):
    link(room, fighters, gm)
    room("initiative pour tout le monde")
    (board,) = telegram.until(lambda: boards(fighters))
    bot.stop()
    room("suivant")
    until_the_turn_passes(fighters, board, bot.start)


def test_a_busy_group_gets_its_answers_and_few_edits(fighters, server, telegram, gm, monkeypatch):
    monkeypatch.setattr(fight_message, "BUSY_MESSAGES", 1)
    monkeypatch.setattr(fight_message, "BUSY_SECONDS", 3600)
    board = start_fight(fighters, gm)
    for _ in range(5):
        fighters.ask(gm, "/souffleur suivant")
    assert not any(method == "editMessageText" for method, _, _ in server.calls)
    stale = board.text
    fighters.press(gm, board, board.button("Suivant"))
    telegram.until(lambda: board.text != stale)


def test_it_stays_in_its_topic(bot, telegram, gm):
    forum = telegram.group("Forum", gm, kind="supergroup", forum=True)
    topic = forum.open_topic(gm.user)
    forum.ask(gm, "/souffleur je joue Nyx")
    forum.ask(gm, "/souffleur j'ai 15 en INT et 20 en REF")
    forum.ask(gm, "/souffleur initiative pour tout le monde", topic=topic)
    (board,) = telegram.until(lambda: [post for post in forum.posts if post.quotes == topic])
    assert "▶" in board.text
