import pytest

from assistant.messages import Kind
from assistant.requests import NeverMind
from assistant.requests.characters import Adjust, RenameCharacter
from assistant.requests.fights import (
    ApplyOffers,
    ChangeOffers,
    DeclineOffers,
    EndFight,
    Entrant,
    NextTurn,
    OfferChoice,
    StartFight,
)
from assistant.requests.rolls import Attack, Attempt, Roll
from assistant.requests.table import Undo
from rules.check import Check
from rules.dice import parse

PERCEPTION = Roll((Attempt("Nyx", Check(("perception",))),))


def hit(table, target="Kader", **options):
    """The Garde deals 20, of which Kader's armour stops 8."""
    shot = Attack((Attempt("Garde", Check()), Attempt(target, Check())), **options)
    return table.ask("Hugo", shot, [12, 90, 9, 9])


def damage(table, name="Kader"):
    return table.state.sheets[name].gauge("damage")


@pytest.mark.parametrize(
    ("change", "dice", "taken"),
    [
        (ChangeOffers(amount=5), [], 5),
        (ChangeOffers(extra=parse("1d10")), [7], 19),
        (ChangeOffers(halved=True), [], 2),
        (ChangeOffers(without_armour=True), [], 20),
    ],
)
def test_a_changed_offer_stays_open_and_is_asked_again(armed, change, dice, taken):
    hit(armed)
    changed = armed.ask("Hugo", change, dice)
    assert (changed.kind, damage(armed)) == (Kind.UPDATE, 0)
    assert "au lieu de 12" in changed.text.plain()
    armed.press("Hugo", changed.buttons[0])
    assert (damage(armed), armed.state.waiting) == (taken, [])


def test_an_offer_outlives_its_question_a_restart_and_a_new_name(armed):
    hit(armed)
    assert "En attente" in armed.ask("Hugo", PERCEPTION).text.plain()
    assert "En attente" not in armed.ask("Hugo", PERCEPTION).text.plain()
    armed.ask("Hugo", RenameCharacter("Kader", "Kad"))
    armed.restart()
    armed.ask("Hugo", ApplyOffers())
    assert damage(armed, "Kad") == 12
    assert armed.ask("Hugo", ApplyOffers()).kind is Kind.ERROR


def test_the_fight_never_moves_on_without_a_word_of_what_waits(armed):
    armed.ask("Hugo", StartFight())
    hit(armed)
    for request in (NextTurn(), NextTurn(), EndFight()):
        assert "12 dégâts pour Kader" in armed.ask("Hugo", request).text.plain()


def test_no_drops_the_offer_and_undo_brings_it_back(armed):
    hit(armed)
    assert "12 dégâts" in armed.ask("Hugo", NeverMind()).text.plain()
    assert armed.state.waiting == []
    armed.ask("Hugo", Undo())
    assert len(armed.state.waiting) == 1


def test_a_player_takes_their_own_damage_and_can_neither_lower_nor_drop_it(armed):
    hit(armed)
    for player, request in (
        ("Marc", ChangeOffers(amount=1)),
        ("Marc", DeclineOffers()),
        ("Léa", ApplyOffers()),
    ):
        assert armed.ask(player, request).kind is Kind.ERROR
    armed.ask("Marc", ApplyOffers())
    assert damage(armed) == 12


def test_a_secret_hit_waits_out_of_sight(armed):
    armed.ask("Hugo", StartFight())
    hit(armed, secret=True)
    seen = armed.ask("Hugo", NextTurn()).text.plain() + armed.souffleur.board("table").text.plain()
    assert "attente" not in seen
    assert armed.ask("Marc", ApplyOffers()).kind is Kind.ERROR
    applied = armed.ask("Hugo", ApplyOffers())
    assert ("12" in applied.text.plain(), "12" in applied.secret.text.plain()) == (False, True)


def test_amounts_as_dice_are_rolled_once_each_and_offered(armed):
    reply = armed.ask("Hugo", Adjust(("Nyx", "Kader"), "damage", "suffer", parse("1d10")), [3, 5])
    assert (reply.kind, damage(armed)) == (Kind.DICE, 0)
    armed.ask("Hugo", ApplyOffers(OfferChoice(who=("Kader",))))
    assert (damage(armed, "Nyx"), damage(armed)) == (0, 5)
    healing = armed.ask("Marc", Adjust((None,), "damage", "restore", parse("1d10")), [2])
    assert armed.ask("Marc", Undo()).kind is Kind.ERROR  # That would be a free reroll.
    armed.press("Marc", healing.buttons[0])
    assert damage(armed) == 3


def test_which_armour_is_asked_only_if_it_matters(armed):
    armed.ask("Hugo", Adjust(("Kader",), "damage", "suffer", 14, True, penetration=2))
    asked = armed.ask("Hugo", Adjust(("Nyx",), "damage", "suffer", 14, True))
    assert asked.kind is Kind.QUESTION
    armed.press("Hugo", asked.buttons[1])
    assert (damage(armed), damage(armed, "Nyx")) == (6, 10)


def test_the_board_shows_the_fight_and_each_button_acts_once(armed):
    assert armed.souffleur.board("table") is None
    armed.ask("Hugo", StartFight((Entrant("Kader", 12), Entrant("Nyx", 7))))
    armed.ask("Hugo", StartFight((Entrant("Garde", 19),), secret=True))
    hit(armed)
    board = armed.souffleur.board("table")
    assert board.text.plain().replace("\xa0", " ").splitlines() == [
        "Tour 1 : Garde agit.",
        "▶ ? Garde : indemne",
        "· 12 Kader : indemne, Audace 2 sur 2",
        "· 7 Nyx : indemne",
        "En attente : 12 dégâts pour Kader.",
    ]
    following, apply, _ = board.buttons
    assert armed.press("Léa", apply).kind is Kind.ERROR
    for button in (apply, following):
        assert [armed.press("Hugo", button).kind for _ in range(2)] == [Kind.UPDATE, Kind.ERROR]
    assert (damage(armed), armed.state.fight.acting) == (12, "Kader")
