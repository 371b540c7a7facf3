import pytest

from assistant.messages import Button, Kind, Standing
from assistant.requests.characters import SetScores
from assistant.requests.fights import SetEffect
from assistant.requests.rolls import Attempt, Contest, Roll
from assistant.requests.table import Undo
from rules.check import Check
from rules.sheet import LastingEffect


def perceives(who):
    return Roll((Attempt(who, Check(("perception",))),))


def button(reply, label):
    (found,) = [each for each in reply.buttons if label in each.label]
    return found


def test_retry_is_for_the_roller_and_acts_once(party):
    retry = button(party.ask("Léa", perceives(None), [80]), "Réessayer")
    assert party.press("Marc", retry).kind is Kind.ERROR
    assert party.press("Léa", retry, [70]).facts["tests"][0]["modifier"] == -10
    assert party.press("Léa", retry).kind is Kind.ERROR


def test_an_old_retry_is_no_cheaper_reroll(party):
    retry = button(party.ask("Léa", perceives(None), [80]), "Réessayer")
    party.ask("Léa", perceives(None))
    assert party.press("Léa", retry).kind is Kind.ERROR


def test_undo_takes_back_its_own_entry_unless_another_builds_on_it(party):
    prone = button(party.ask("Hugo", SetEffect(("Nyx",), LastingEffect("prone"))), "Annuler")
    older = button(party.ask("Marc", SetScores(None, {"fray": 61})), "Annuler")
    party.ask("Marc", SetScores(None, {"fray": 62}))
    assert party.press("Léa", prone).kind is Kind.ERROR
    assert party.press("Hugo", prone).kind is Kind.UPDATE
    assert party.press("Hugo", prone).kind is Kind.ERROR
    assert party.press("Marc", older).kind is Kind.ERROR
    assert (party.state.sheets["Nyx"].effects, party.state.sheets["Kader"].scores["fray"]) == (
        (),
        62,
    )


@pytest.mark.parametrize(
    ("die", "offered"), [(83, ["inverser"]), (88, ["pas d’échec"]), (87, []), (21, [])]
)
def test_moxie_is_offered_when_it_would_change_the_result(party, die, offered):
    party.ask("Léa", SetScores(None, {"moxie": 1}))
    labels = [b.label for b in party.ask("Léa", perceives(None), [die]).buttons if "Nyx" in b.label]
    assert len(labels) == len(offered)
    assert all(use in label for use, label in zip(offered, labels, strict=True))


def test_moxie_can_win_an_opposed_test_for_its_owner_alone(party):
    party.ask("Léa", SetScores(None, {"moxie": 1}))
    contest = Contest(perceives("Nyx").attempts + perceives("Kader").attempts)
    flip = button(party.ask("Marc", contest, [15, 40]), "inverser")
    assert party.press("Marc", flip).kind is Kind.ERROR
    assert party.press("Léa", flip).facts["winner"] == "Nyx"


def test_a_roll_call_gathers_one_roll_from_each_player(party):
    call = party.ask("Hugo", perceives(None))
    roll = button(call, "Lancer")
    party.press("Léa", roll, [12])
    party.restart()
    reply = party.press("Marc", roll, [80])
    assert reply.replaces == call.entry
    assert [line.split()[0] for line in reply.text.plain().splitlines()] == ["Nyx", "Kader"]
    assert reply.buttons == (roll,)
    assert [party.press(player, roll).kind for player in ("Léa", "Hugo")] == [Kind.ERROR] * 2


def test_the_gathering_follows_a_correction_and_an_undo(party):
    call = party.ask("Hugo", perceives(None))
    party.press("Léa", button(call, "Lancer"), [50])
    for correction in ("non, à -10", "non, à -20"):
        revision = party.say("Léa", correction).revision
    assert (revision.replaces, "50 > 35" in revision.text.plain()) == (call.entry, True)
    assert "50 > 45" in party.ask("Hugo", Undo()).revision.text.plain()


def test_at_the_terminal_no_player_could_answer_a_roll_call(party):
    asked = party.ask("Salon", perceives(None), standing=Standing.HOST)
    assert [each.label for each in asked.buttons] == ["Nyx", "Kader", "Solène", "Garde"]


def test_a_choice_is_for_whoever_was_asked(party):
    kader = button(party.ask("Hugo", perceives(None)), "Kader")
    assert party.press("Léa", kader).kind is Kind.ERROR
    assert party.press("Hugo", kader).facts["tests"][0]["character"] == "Kader"
    assert party.press("Hugo", kader).kind is Kind.ERROR


@pytest.mark.parametrize("token", ["", "x", "1", "1.", "1.9", "-1.0", "9" * 60 + ".0", "².²"])
def test_a_token_that_we_never_gave_is_refused(party, token):
    assert party.press("Hugo", Button("", token)).kind is Kind.ERROR


def test_a_button_works_at_its_own_table_only(party):
    undo = button(party.ask("Léa", perceives(None)), "Annuler")
    assert party.press("Hugo", undo, table="other").kind is Kind.ERROR
