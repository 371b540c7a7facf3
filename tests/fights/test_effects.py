import pytest

from assistant import limits
from assistant.messages import Kind
from assistant.requests.characters import Adjust, CopyCharacter, CreateGroup, ShowCast, WriteSheet
from assistant.requests.fights import (
    DelayTurn,
    EndFight,
    Entrant,
    LeaveFight,
    LiftEffects,
    NextTurn,
    SetEffect,
    StartFight,
)
from assistant.requests.rolls import Attempt, Roll
from assistant.requests.table import ChooseGame, Undo
from rules.check import Check, Modifier
from rules.sheet import LastingEffect, Sheet, Until


@pytest.fixture
def fight(armed):
    armed.ask("Hugo", StartFight((Entrant("Nyx", 17), Entrant("Kader", 14), Entrant("Garde", 9))))
    return armed


def give(table, *effects, who="Kader"):
    return [table.ask("Hugo", SetEffect((who,), effect)) for effect in effects][-1]


def modifier(table, trait="perception", *said):
    roll = Roll((Attempt("Kader", Check((trait,), modifiers=said)),))
    return table.ask("Hugo", roll).facts["tests"][0]["modifier"]


def turns(table, count):
    return [table.ask("Hugo", NextTurn()).text.plain() for _ in range(count)]


def test_effects_add_up_where_they_touch_and_each_counts_once(armed):
    drugged = LastingEffect("drogué", -10)
    give(armed, drugged, drugged, LastingEffect(value=-20), LastingEffect("", 5, ("fray",)))
    give(armed, LastingEffect("prone"), LastingEffect("sonné"))
    assert (modifier(armed), modifier(armed, "fray", Modifier("prone"))) == (-40, -35)


def test_the_present_round_counts_and_the_end_is_announced(fight):
    give(fight, LastingEffect(value=-20, rounds=2))
    assert ["fin de" in text for text in turns(fight, 5)] == [False] * 5
    assert modifier(fight) == -20
    assert "Kader\xa0: fin de «\xa0−20 à tout" in turns(fight, 1)[0]
    assert modifier(fight) == 0
    fight.ask("Hugo", Undo(2))
    assert modifier(fight) == -20


def test_initiative_rolled_again_opens_a_new_round_for_those_who_fight(fight):
    give(fight, LastingEffect(value=-20, rounds=1))
    turns(fight, 1)
    assert set(fight.ask("Hugo", StartFight()).facts["initiative"]) == {"Nyx", "Kader", "Garde"}
    assert (fight.state.fight.round, modifier(fight)) == (2, 0)


def test_full_defence_lasts_until_the_next_turn(fight):
    turns(fight, 1)
    give(fight, LastingEffect("full_defence"))
    turns(fight, 2)
    assert (modifier(fight, "fray"), modifier(fight)) == (30, 0)
    assert "défense totale" in turns(fight, 1)[0]
    assert modifier(fight, "fray") == 0


def test_the_end_of_a_fight_lifts_what_it_timed(fight):
    give(fight, LastingEffect("minor_cover"), LastingEffect("prone"))
    give(fight, LastingEffect("", 10, rounds=9), LastingEffect("", 5, until=Until.FIGHT_ENDS))
    assert "couvert léger" in fight.ask("Hugo", EndFight()).text.plain()
    assert fight.state.sheets["Kader"].effects == (LastingEffect("prone"),)


def test_sustained_sleights_pile_up_and_are_dropped_one_by_one(armed):
    give(armed, *(LastingEffect("sustained_sleight", detail=it) for it in ("A", "B", "a", "")))
    assert modifier(armed) == -30
    armed.ask("Marc", LiftEffects((None,), (LastingEffect("sustained_sleight", detail="b"),)))
    armed.ask("Marc", LiftEffects((None,), (LastingEffect("sustained_sleight"),), one=True))
    assert [effect.detail for effect in armed.state.sheets["Kader"].effects] == ["a"]


def test_lifting_the_penalties_leaves_the_bonuses_and_the_dead(armed):
    give(armed, LastingEffect(value=10), LastingEffect("prone"), LastingEffect("dead"))
    armed.ask("Hugo", LiftEffects(("Kader",), sign=-1))
    assert modifier(armed) == 10
    armed.ask("Hugo", LiftEffects(("Kader",)))
    assert armed.state.out_of_action == {"Kader"}


def test_whoever_is_out_is_passed_over_until_they_are_back(fight):
    give(fight, LastingEffect("unconscious"))
    assert "Kader" not in "".join(turns(fight, 2))
    fight.ask("Hugo", LiftEffects(("Kader",), (LastingEffect("unconscious"),)))
    assert "Kader agit" in turns(fight, 1)[0]


def test_a_player_sets_no_effect_on_another(armed):
    assert armed.ask("Léa", SetEffect(("Kader",), LastingEffect("dead"))).kind is Kind.ERROR


def test_effects_are_limited(armed):
    many = (LastingEffect(f"effet {n}") for n in range(limits.EFFECTS_PER_CHARACTER + 1))
    assert give(armed, *many).kind is Kind.ERROR


def test_a_delay_and_a_departure_hand_the_turn_on(fight):
    assert "Kader agit" in fight.ask("Léa", DelayTurn(None, "Kader")).text.plain()
    assert "Nyx agit" in fight.ask("Marc", LeaveFight(None)).text.plain()


@pytest.mark.parametrize(
    ("entrant", "total"),
    [(Entrant(None, die=6, modifier=3), 18), (Entrant(None, die=14), 14), (Entrant(None, 6), 6)],
)
def test_initiative_from_real_dice(armed, entrant, total):
    assert armed.ask("Léa", StartFight((entrant,))).facts["initiative"] == {"Nyx": total}


def test_a_secret_initiative_stays_secret(fight):
    fight.ask("Hugo", StartFight((Entrant("Sbire 1", 23),), secret=True))
    later = fight.ask("Hugo", StartFight((Entrant("Sbire 2", 5),)))
    assert "23" not in later.text.plain() + fight.ask("Léa", ShowCast()).text.plain()


def test_a_game_with_no_initiative_takes_an_order_as_given(armed):
    armed.ask("Hugo", ChooseGame("indecises"))
    assert armed.ask("Hugo", StartFight()).kind is Kind.ERROR
    armed.ask("Hugo", StartFight((Entrant("Nyx", 2), Entrant("Kader", 5))))
    assert "Nyx agit" in turns(armed, 1)[0]


def test_copies_are_numbered_and_start_unhurt(armed):
    armed.ask("Hugo", Adjust(("Garde",), "damage", "suffer", 9))
    armed.ask("Hugo", CopyCharacter("Garde", 2))
    armed.ask("Hugo", CopyCharacter("Sbire 2", 4, in_all=True))
    armed.ask("Hugo", CreateGroup(WriteSheet("Sbire", Sheet(), npc=True), 2))
    names = ["Garde 2", "Garde 3", "Sbire 4", "Sbire 5", "Sbire 6"]
    assert list(armed.state.characters)[-5:] == names
    copy, original = armed.state.sheets["Garde 3"], armed.state.sheets["Garde"]
    assert (copy.scores, copy.gauges) == (original.scores, {})
    assert armed.ask("Léa", CopyCharacter("Garde")).kind is Kind.ERROR
    assert armed.ask("Hugo", CopyCharacter("Garde", 101)).kind is Kind.ERROR
