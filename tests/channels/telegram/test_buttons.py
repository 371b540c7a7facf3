def rolls(chat, person):
    return chat.ask(person, "/historique").text.count("🎲")


def test_a_choice_answers_the_question_for_its_asker_alone(party, telegram, lea, sam):
    question = party.ask(lea, "/jet Per à -20")
    choice = question.button("Perception")
    assert party.press(sam, question, choice)
    assert party.press(lea, question, choice) == ""
    assert " 35 " in party.answer_to(question.message).text
    telegram.until(lambda: not question.buttons)
    assert party.press(lea, question, choice)


def test_retry_acts_once_however_often_it_is_pressed(party, lea, sam):
    failure = party.ask(lea, "/jet perception, j'ai fait 90")
    retry = failure.button("essayer")
    assert party.press(sam, failure, retry)
    party.press(lea, failure, retry, wait=False)
    assert party.press(lea, failure, retry)
    assert " 45 " in party.answer_to(failure.message).text
    assert rolls(party, lea) == 2


def test_only_the_gm_undoes_a_roll(party, gm, lea):
    result = party.ask(lea, "/jet perception")
    before = len(party.posts)
    assert "MJ" in party.press(lea, result, result.button("Annuler"))
    assert party.press(gm, result, result.button("Annuler")) == ""
    assert "nnul" in party.post(before).text


def test_a_roll_call_gathers_in_one_message(bot, party, telegram, gm, lea, sam):
    call = party.ask(gm, "jet de Perception à -10")
    before, roll = len(party.posts), call.button("Lancer")
    assert party.press(lea, call, roll) == ""
    assert party.press(lea, call, roll)
    bot.restart()
    assert party.press(sam, call, roll) == ""
    telegram.until(lambda: "Nyx" in call.text and "Kader" in call.text)
    assert call.text.count("🎲") == 2
    assert len(party.posts) == before
    assert "Nyx" in party.ask(lea, "non, à -20", to=call).text
    telegram.until(lambda: "−20" in call.text)
    assert "Kader" in call.text


def test_results_gather_anew_if_the_call_was_deleted(party, gm, lea, sam, telegram):
    call = party.ask(gm, "jet de Perception")
    before = len(party.posts)
    del party.messages[call.message["message_id"]]
    party.press(lea, call, call.button("Lancer"))
    anew = party.post(before)
    party.press(sam, anew, anew.button("Lancer"))
    telegram.until(lambda: "Nyx" in anew.text and "Kader" in anew.text)


def test_a_button_of_another_table_does_nothing(party, telegram, lea):
    failure = party.ask(lea, "/jet perception, j'ai fait 90")
    other = telegram.group("Le mardi", lea)
    post = other.ask(lea, "/aide")
    for data in (failure.button("essayer"), "9" * 64, "table@1", "²"):
        assert other.press(lea, post, data)
    assert len(other.posts) == 1


def test_the_rules_are_browsed_by_button(bot, group, lea):
    topics = group.ask(lea, "/souffleur règles")
    assert group.press(lea, topics, next(iter(topics.buttons.values()))) == ""
    assert group.answer_to(topics.message).text != topics.text
