import pytest

from assistant import limits
from assistant.messages import Kind
from assistant.requests.campaign import Advance, Count, Give, RemoveCounter, ShowCounters
from assistant.requests.rolls import Attempt, Correct, Roll
from assistant.requests.table import ShowHistory, Undo
from rules.check import Check, Favour
from rules.sheet import Counter


def held(table, who):
    return {name: it.value for name, it in table.state.sheets[who].counters.items()}


def favour(level, burnt=0):
    check = Check(("networking:Hypercorps",), favour=Favour("c-rep", level, burnt))
    return Roll((Attempt("Solène", check),))


def test_a_counter_moves_shows_in_the_history_and_is_undone(party):
    party.ask("Léa", Count((None,), "credits", 2500))
    reply = party.ask("Léa", Count((None,), "credits", -200, relative=True))
    assert "Crédits 2500 → 2300" in reply.text.plain()
    assert "2300" in party.ask("Marc", ShowHistory()).text.plain()
    party.ask("Léa", Undo())
    assert held(party, "Nyx") == {"credits": 2500}


@pytest.mark.parametrize("amount", [-101, limits.LARGEST_COUNT])
def test_a_counter_stays_within_its_bounds_for_everyone_or_nobody(party, amount):
    party.ask("Hugo", Count(("Nyx",), "credits", 500))
    party.ask("Hugo", Count(("Kader",), "credits", 100))
    before = party.state
    reply = party.ask("Hugo", Count(("Nyx", "Kader"), "credits", amount, relative=True))
    assert (reply.kind, party.state) == (Kind.ERROR, before)


def test_a_player_gives_from_their_own_purse_only(party):
    party.ask("Léa", Count((None,), "credits", 300))
    party.ask("Léa", Give(None, ("Kader", "Solène"), "credits", 100))
    assert [held(party, who)["credits"] for who in ("Nyx", "Kader", "Solène")] == [100] * 3
    assert party.ask("Léa", Give("Kader", ("Nyx",), "credits", 50)).kind is Kind.ERROR


def test_a_clock_stops_when_full_and_is_the_game_masters(party):
    party.ask("Hugo", Count((), "Alerte", 2, maximum=6))
    assert party.ask("Léa", Count((), "Alerte", 0)).kind is Kind.ERROR
    assert "plein" in party.ask("Hugo", Count((), "alerte", 9, relative=True)).text.plain()
    assert party.state.counters["Alerte"].counter == Counter(6, 6)
    party.ask("Hugo", RemoveCounter((), "Alerte"))
    assert not party.state.counters


def test_a_clock_made_in_private_stays_backstage_until_it_moves_in_public(party):
    party.ask("Hugo", Count((), "Trahison", 1, maximum=4), private=True)
    for request in (ShowCounters(()), ShowHistory()):
        assert "Trahison" not in party.ask("Hugo", request).text.plain()
    party.ask("Hugo", Count((), "Trahison", 1, relative=True))
    assert "Trahison 2 sur 4" in party.ask("Léa", ShowCounters(())).text.plain()


def test_a_non_player_characters_counters_are_hidden(party):
    written = party.ask("Hugo", Count(("Garde",), "credits", 731))
    shown = party.ask("Hugo", ShowCounters(("Garde",)))
    refused = party.ask("Hugo", Count(("Garde",), "credits", -900, relative=True))
    assert all("731" not in reply.text.plain() for reply in (written, shown, refused))
    assert "731" in shown.secret.text.plain()
    assert party.ask("Léa", ShowCounters(("Garde",))).kind is Kind.ERROR


def test_a_counter_is_never_rolled(party):
    assert party.ask("Léa", Roll((Attempt(None, Check(("Crédits",))),))).kind is Kind.ERROR


@pytest.mark.parametrize(
    ("trait", "points", "price"),
    [("fray", 2, 2), ("perception", 7, 9), ("infosec", 1, 2), ("cog", 1, 11), ("climbing", 3, 3)],
)
def test_advancement_charges_the_books_price(party, trait, points, price):
    party.ask("Léa", Count((None,), "rez", 20))
    party.ask("Léa", Advance(None, trait, points))
    assert held(party, "Nyx") == {"rez": 20 - price}


def test_a_wrong_price_is_questioned(party):
    party.ask("Léa", Count((None,), "rez", 20))
    asked = party.ask("Léa", Advance(None, "infosec", 2, price=2))
    assert (asked.kind, held(party, "Nyx")) == (Kind.QUESTION, {"rez": 20})
    party.press("Léa", asked.buttons[0])
    assert (party.state.sheets["Nyx"].scores["infosec"], held(party, "Nyx")) == (72, {"rez": 16})


def test_reputation_is_burnt_once_however_the_roll_is_corrected(party):
    party.ask("Chloé", Count((None,), "c-rep", 62))
    rolled = party.ask("Chloé", favour(3, burnt=5))
    corrected = party.ask("Chloé", Correct(rolled.entry, favour(5, burnt=5)))
    assert [reply.facts["tests"][0]["modifier"] for reply in (rolled, corrected)] == [15, -5]
    assert held(party, "Solène") == {"c-rep": 57}
    assert party.ask("Chloé", Correct(corrected.entry, favour(5))).kind is Kind.ERROR
    assert party.ask("Léa", favour(3, burnt=5)).kind is Kind.ERROR
    party.ask("Chloé", favour(3, burnt=40))
    assert held(party, "Solène") == {"c-rep": 27}
