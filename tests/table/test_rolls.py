import pytest

from assistant.messages import Kind, Message, Sender
from assistant.requests import Slot
from assistant.requests.characters import Adjust, PlayAs, SetScores, WriteSheet
from assistant.requests.rolls import (
    Attempt,
    Contest,
    Correct,
    DiceOdds,
    Move,
    Odds,
    Roll,
    RollDice,
    Spend,
)
from assistant.requests.table import ChooseGame, Help, SetOption, Undo
from rules.check import Check, Modifier
from rules.dice import parse
from rules.sheet import Sheet


def attempt(who, trait="perception", *values, **check):
    return Attempt(
        who, Check((trait,), modifiers=tuple(Modifier(value=v) for v in values), **check)
    )


def roll(*arguments, **check):
    return Roll((attempt(*arguments, **check),))


def side(reply, *fields):
    (test,) = reply.facts["tests"]
    return tuple(test[field] for field in fields)


def test_an_unknown_score_is_asked_for_and_settles_the_same_die_after_a_restart(table):
    assert side(table.ask("Léa", roll(None, "perception", -20), [35]), "success") == (None,)
    table.ask("Marc", roll(None))
    table.ask("Léa", Help())
    table.restart()
    assert table.context("Léa").pending.subject == "perception"
    reply = table.ask("Léa", SetScores(None, {"perception": 55}))
    assert side(reply, "character", "score", "roll", "success") == ("Léa", 55, 35, True)
    assert table.context("Léa").pending is None


def test_naming_a_character_keeps_the_scores_given_before(table):
    table.ask("Léa", SetScores(None, {"perception": 55}))
    table.ask("Léa", PlayAs("Nyx"))
    assert side(table.ask("Léa", roll(None)), "character", "score") == ("Nyx", 55)
    assert list(table.state.characters) == ["Nyx"]


def test_an_overheard_answer_comes_too_late_after_a_few_minutes(table):
    table.ask("Léa", roll(None), [35])
    assert table.context("Léa", addressed=False).pending
    table.now += 600
    assert table.context("Léa", addressed=False).pending is None
    assert table.context("Léa").pending


def test_a_gm_who_names_nobody_is_asked(party):
    assert party.ask("Hugo", roll(None)).kind is Kind.QUESTION
    question = party.context("Hugo").pending
    assert (question.slot, question.draft) == (Slot.WHO, roll(None))
    party.now += 3600
    assert party.context("Hugo").pending is None


def test_two_fields_of_a_skill_raise_a_question_and_one_does_not(party):
    party.ask("Léa", SetScores(None, {"pilot:Aéronefs": 45}))
    assert side(party.ask("Léa", roll(None, "pilot")), "score") == (45,)
    party.ask("Léa", SetScores(None, {"pilot:Navires": 30}))
    question = party.ask("Léa", roll(None, "pilot"))
    assert side(party.press("Léa", question.buttons[1]), "score") == (30,)


def test_an_opponent_may_be_a_bare_score(party):
    contest = Contest((attempt(None, "infiltration"), attempt(None, score=45)))
    assert party.ask("Léa", contest, [51, 27]).facts["winner"] == "Nyx"
    assert party.ask("Léa", Contest((attempt(None), attempt(None)))).kind is Kind.QUESTION


def test_a_correction_keeps_the_die_even_through_an_automatic_success(party):
    first = party.ask("Léa", roll(None, "infosec"), [80])
    slow = Roll((Attempt("Nyx", Check(("infosec",), modifiers=(Modifier("minutes", 3),))),))
    assert side(party.ask("Léa", Correct(first.entry, slow)), "roll", "success") == (None, True)
    back = party.ask("Léa", Correct(first.entry, roll("Nyx", "infosec", 10)))
    assert side(back, "roll", "success") == (80, True)


def test_a_declared_die_cannot_replace_a_rolled_one(party):
    rolled = party.ask("Léa", roll(None), [80])
    assert party.ask("Léa", Correct(rolled.entry, roll("Nyx", declared=12))).kind is Kind.ERROR
    declared = party.ask("Léa", roll(None, declared=80))
    fixed = party.ask("Léa", Correct(declared.entry, roll("Nyx", declared=8)))
    assert side(fixed, "roll", "declared") == (8, True)


@pytest.mark.parametrize(
    ("game", "said", "die"), [("eclipse_phase", 100, 0), ("indecises", 0, 100)]
)
def test_00_and_100_are_one_face(table, game, said, die):
    table.ask("Léa", ChooseGame(game))
    assert side(table.ask("Léa", roll(None, declared=said)), "roll") == (die,)


def test_the_gm_can_forbid_declared_dice(party):
    party.ask("Hugo", SetOption("declared_dice", False))
    assert party.ask("Léa", roll(None, declared=5)).kind is Kind.ERROR


def test_whose_last_roll(party):
    party.ask("Hugo", roll("Nyx"))
    kader = party.ask("Marc", roll(None))
    lea = party.context("Léa")
    assert lea.last_roll(None).request == roll("Nyx")
    assert lea.table_roll().entry == party.context("Hugo").last_roll(None).entry == kader.entry
    assert party.context("Léa", about=kader.entry).last_roll(None).entry == kader.entry
    assert party.context("Chloé").last_roll(None) is None
    party.ask("Hugo", Undo())
    assert party.context("Marc").last_roll(None) is None


def test_an_entry_of_another_table_is_out_of_reach(party):
    entry = party.ask("Léa", roll(None)).entry
    assert party.context("Léa", table="other", about=entry).last_roll(None) is None
    assert party.ask("Léa", Correct(entry, roll("Nyx")), table="other").kind is Kind.ERROR


def test_moxie_once_per_roll_until_the_pool_is_empty(party):
    party.ask("Léa", SetScores(None, {"moxie": 1}))
    first = party.ask("Léa", roll(None), [83])
    assert party.ask("Léa", Spend(None, "upgrade")).kind is Kind.ERROR
    assert side(party.ask("Léa", Spend(None, "flip")), "roll", "success") == (83, True)
    assert party.ask("Léa", Spend(None, "upgrade")).kind is Kind.ERROR
    corrected = party.ask("Léa", Correct(first.entry, roll("Nyx", "perception", -10, use="flip")))
    assert side(corrected, "success") == (True,)
    party.ask("Léa", roll(None), [91])
    assert party.ask("Léa", Spend(None, "flip")).kind is Kind.ERROR
    refill = Adjust(("Nyx",), "moxie", "restore", None)
    assert party.ask("Léa", refill).kind is Kind.ERROR
    party.ask("Hugo", refill)
    assert party.ask("Léa", Spend(None, "flip")).kind is Kind.TEST


def test_penalties_are_ignored_before_the_roll_or_not_at_all(party):
    party.ask("Léa", SetScores(None, {"moxie": 3}))
    first = party.ask("Léa", roll(None, "perception", -30), [50])
    late = Correct(first.entry, roll("Nyx", "perception", -30, use="ignore_penalties"))
    assert party.ask("Léa", late).kind is Kind.ERROR
    assert party.ask("Léa", Spend(None, "ignore_penalties")).kind is Kind.ERROR
    assert side(party.ask("Léa", late.trial), "modifier") == (0,)
    assert party.state.sheets["Nyx"].points_left("moxie") == 2


def test_an_unknown_pool_is_asked_for_then_spent(party):
    party.ask("Léa", roll(None), [83])
    assert party.ask("Léa", Spend(None, "flip")).kind is Kind.QUESTION
    assert side(party.ask("Léa", SetScores(None, {"moxie": 2})), "success") == (True,)


def test_correcting_an_attempt_to_come_round_costs_nothing_more(table):
    table.ask("Marc", ChooseGame("indecises"))
    table.ask("Marc", WriteSheet(None, Sheet({"vitality": 3, "destiny": 1})))
    first = table.ask("Marc", Move((Attempt(None, Check()),), "come_round"), [40])
    helped = Move((Attempt("Marc", Check(modifiers=(Modifier(value=10),))),), "come_round")
    assert side(table.ask("Marc", Correct(first.entry, helped)), "roll", "modifier") == (40, 0)


def test_odds_wait_for_a_missing_score(table):
    assert table.ask("Léa", Odds(roll(None))).kind is Kind.QUESTION
    reply = table.ask("Léa", SetScores(None, {"perception": 55}))
    assert (reply.kind, reply.facts["chance"]) == (Kind.ODDS, 0.56)
    assert table.state.sheets["Léa"].scores == {"perception": 55}


@pytest.mark.parametrize(
    "request_",
    [
        *(RollDice(parse(bad)) for bad in ("1d0", "0d6", "201d6", "1d6/0", "2d6kh3", "1d99999")),
        DiceOdds(parse("200d10000"), goal=5),
        DiceOdds(parse("40d100kh30"), goal=5),
        roll(None, declared=101),
        roll(None, "moxie"),
        roll(None, "perception", 5000),
        Roll(()),
        WriteSheet(None, Sheet(), unread=("Perception à peu près",)),
        Contest((attempt("Nyx"), attempt("Nyx"))),
    ],
)
def test_what_cannot_be_rolled_is_refused_and_leaves_no_trace(party, request_):
    reply = party.ask("Léa", request_)
    assert (reply.kind, reply.entry) == (Kind.ERROR, None)
    assert party.context("Léa").last_roll(None) is None


def test_two_players_of_the_same_name_keep_their_own_scores(table):
    for player, score in (("1", 55), ("2", 30)):
        message = Message(table.name, Sender(player, "Léa"), "")
        table.souffleur.ask(message, SetScores(None, {"perception": score}))
    assert [sheet.scores["perception"] for sheet in table.state.sheets.values()] == [55, 30]


def test_a_die_that_waits_for_a_score_follows_the_character_who_gets_a_name(table):
    table.say("Léa", "jet de Perception", [40])
    table.say("Léa", "je joue Nyx")
    reply = table.say("Léa", "j'ai 55 en Perception")
    assert side(reply, "character", "roll", "success") == ("Nyx", 40, True)


def test_a_renamed_character_goes_on_from_their_last_roll(party):
    party.ask("Léa", SetScores(None, {"moxie": 2}))
    party.ask("Léa", roll(None), [83])
    party.say("Léa", "renomme Nyx en Ombre")
    party.ask("Léa", Spend(None, "flip"))
    party.say("Léa", "renomme Ombre en Brume")
    assert side(party.say("Léa", "non, à -10"), "character", "score") == ("Brume", 55)
    assert party.state.sheets["Brume"].points_left("moxie") == 1


def test_half_of_an_aptitude_is_not_shown_as_the_aptitude(party):
    assert "Somatique 7" not in party.ask("Léa", roll(None, "climbing", halved=True)).text.plain()


def test_a_die_that_no_usual_score_would_pass_is_told_as_a_failure(table):
    said = table.ask("Léa", roll(None, "perception", -20), [94]).text.plain()
    assert "échec, sauf si le score atteint 114" in said
