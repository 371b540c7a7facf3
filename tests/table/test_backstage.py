import pytest

from assistant.messages import Document, Kind, Standing
from assistant.requests.characters import (
    CopyCharacter,
    ExportSheet,
    PlayAs,
    SetScores,
    ShowCast,
    ShowSheet,
    WriteSheet,
)
from assistant.requests.rolls import Attempt, Contest, Correct, Odds, Roll
from assistant.requests.rulebook import AddRuling, ListHouseRules, SetHouseSituation, Why
from assistant.requests.table import (
    DefineWord,
    ExportRecord,
    LeaveSeat,
    ListWords,
    Reveal,
    SeatGameMaster,
    SetRole,
    ShowHistory,
    Undo,
    Whisper,
)
from rules.check import Check, Modifier
from rules.sheet import Sheet

SNIPER = WriteSheet("Sniper", Sheet({"perception": 66}))
READ_OUTS = (ShowCast(), ShowHistory(), ExportRecord("csv"), ListWords(), ListHouseRules())


def perceives(who, *modifiers, **check):
    bare = tuple(each if isinstance(each, Modifier) else Modifier(value=each) for each in modifiers)
    return Attempt(who, Check(("perception",), modifiers=bare, **check))


def seen(reply):
    parts = [reply.text.plain(), reply.speech, *(button.label for button in reply.buttons)]
    parts += [reply.secret.text.plain()] if reply.secret else []
    return " ".join(parts + ([reply.document.content.decode()] if reply.document else []))


def all_that_is_listed(table, player, **options):
    return " ".join(seen(table.ask(player, request, **options)) for request in READ_OUTS)


def test_a_character_that_the_gm_makes_in_private_is_a_backstage_npc(party):
    assert "En coulisses" in party.ask("Hugo", SNIPER, private=True).text.plain()
    party.say("Hugo", Document("Espion.csv", b"Nom;Perception\nEspion;67\n"), private=True)
    for listed in (
        all_that_is_listed(party, "Hugo"),
        all_that_is_listed(party, "Léa", private=True),
    ):
        assert "Sniper" not in listed
        assert "Espion" not in listed
    assert "66" not in seen(party.ask("Hugo", Roll((perceives("Sniper"),)), [12]))
    assert "Sniper" in seen(party.ask("Léa", ShowCast()))


def test_the_gm_can_say_that_it_is_a_players_character(party):
    party.ask("Hugo", SNIPER, private=True)
    party.ask("Hugo", SetRole("sniper", npc=False), private=True)
    assert party.ask("Zoé", PlayAs("Sniper")).kind is Kind.UPDATE
    assert "66" in seen(party.ask("Zoé", ShowSheet(None)))


def test_a_character_who_becomes_an_npc_takes_their_figures_out_of_the_record(party):
    party.ask("Hugo", SNIPER)
    party.ask("Hugo", Roll((perceives("Sniper"),)), [12])
    assert party.ask("Léa", SetRole("Sniper", npc=True)).kind is Kind.ERROR
    party.ask("Hugo", SetRole("Sniper", npc=True))
    assert "66" not in all_that_is_listed(party, "Léa")


@pytest.mark.parametrize("seated", [True, False])
@pytest.mark.parametrize(
    "guess",
    [
        ShowSheet("Sniper"),
        ExportSheet("Sniper"),
        SetScores("Sniper", {"perception": 0}, relative=True),
        Roll((perceives("Sniper"),)),
        Odds(Contest((perceives("Nyx"), perceives("Sniper")))),
    ],
    ids=str,
)
def test_guessing_a_backstage_name_gets_nothing(party, guess, seated):
    if not seated:
        party.ask("Hugo", LeaveSeat())
    party.ask("Hugo", SNIPER, private=True)
    before = party.state
    assert party.ask("Léa", guess, private=True).kind is Kind.ERROR
    assert party.state == before


@pytest.mark.parametrize("seated", [True, False])
def test_rulings_and_words_made_in_private_are_listed_only_there(party, seated):
    if not seated:
        party.ask("Hugo", LeaveSeat())
    made = (
        AddRuling("Le traître ment."),
        SetHouseSituation("gaz", -30),
        DefineWord("taupe", "Nyx"),
    )
    for request in made:
        party.ask("Hugo", request, private=True)
    others = all_that_is_listed(party, "Hugo") + all_that_is_listed(party, "Léa", private=True)
    own = all_that_is_listed(party, "Hugo", private=True).lower()
    for secret in ("traître", "gaz", "taupe"):
        assert secret in own
        assert secret not in others.lower() + repr(party.context("Léa"))
    roll = party.ask("Hugo", Roll((perceives("Nyx", Modifier("gaz")),)))
    assert roll.facts["tests"][0]["modifier"] == -30
    assert "gaz" in seen(party.ask("Léa", ListHouseRules())).lower()


def test_with_no_gm_a_secret_roll_is_its_authors_alone(party):
    party.ask("Hugo", LeaveSeat())
    entry = party.ask("Léa", Roll((perceives("Nyx"),), secret=True), [67]).entry
    for request in (Why(entry), Correct(entry, Roll((perceives("Nyx"),))), Reveal()):
        assert "67" not in seen(party.ask("Marc", request, private=True))
    assert "67" in seen(party.ask("Léa", Why(entry), private=True))


def test_a_player_does_not_get_the_gms_secret_when_the_seat_is_left(party):
    entry = party.ask("Léa", Roll((perceives("Nyx"),), secret=True), [67]).entry
    party.ask("Hugo", LeaveSeat())
    assert "67" not in seen(party.ask("Léa", Why(entry), private=True))
    assert "45" not in seen(party.ask("Léa", Roll((perceives("Garde"),), secret=True), [12]))


def test_someone_alone_in_private_has_their_whole_table(table):
    table.ask("Léa", SNIPER, private=True)
    table.ask("Léa", Roll((perceives(None),)), [12], private=True)
    assert "🎲 12" in seen(table.ask("Léa", ShowHistory(), private=True))
    assert table.ask("Léa", SeatGameMaster(), private=True).kind is Kind.UPDATE


def test_a_backstage_character_is_not_played_by_accident(table):
    table.ask("Hugo", SNIPER, private=True)
    table.ask("Hugo", WriteSheet("Garde royal", Sheet({"fray": 66}), npc=True), private=True)
    for said in ("1d6", "jet de Perception", "jet d'Esquive pour le garde"):
        assert not {"Sniper", "royal"} & set(seen(table.say("Hugo", said)).split())
    assert "Garde royal" in seen(table.say("Hugo", "jet d'Esquive pour le garde royal"))


def test_players_who_wrote_their_sheets_in_private_join_the_party_with_the_gm(table):
    table.ask("Léa", PlayAs("Nyx"), private=True)
    table.ask("Hugo", SNIPER, private=True)
    table.ask("Hugo", SeatGameMaster())
    assert list(table.state.on_stage.characters) == ["Nyx"]


@pytest.mark.parametrize("host_sits", [True, False])
def test_the_seat_is_not_taken_unseen_where_there_are_secrets(table, host_sits):
    host = {"standing": Standing.HOST}
    if host_sits:
        table.ask("Salon", SeatGameMaster(), **host)
    table.ask("Salon", WriteSheet("Garde", Sheet({"perception": 45}), npc=True), **host)
    assert table.ask("Léa", SeatGameMaster(), private=True).kind is Kind.ERROR
    assert table.ask("Léa", ShowSheet("Garde"), private=True).kind is Kind.ERROR
    assert table.ask("Léa", SeatGameMaster()).kind is Kind.UPDATE


def test_every_change_of_seat_is_announced(party):
    assert "Léa" in party.ask("Hugo", SeatGameMaster("Léa"), private=True).announcement.plain()
    assert "Hugo" in party.ask("Léa", Undo(), private=True).announcement.plain()
    assert party.ask("Hugo", LeaveSeat(), private=True).announcement
    assert party.ask("Hugo", ShowCast(), private=True).announcement is None


def test_a_gm_who_left_has_lost_the_seat_for_good(party):
    assert party.souffleur.unseat(party.name, "Léa") is None
    assert "Hugo a quitté" in party.souffleur.unseat(party.name, "Hugo").text.plain()
    for _ in range(12):
        party.ask("Marc", Undo())
        assert party.state.setup.game_master is None


def test_the_gm_reveals_a_secret_result_and_nobody_takes_it_back(party):
    party.ask("Léa", Contest((perceives("Nyx"), perceives("Garde")), secret=True), [67, 12])
    assert party.ask("Léa", Reveal()).kind is Kind.ERROR
    revealed = party.ask("Hugo", Reveal(), private=True)
    for told in (revealed.announcement.plain(), seen(party.ask("Léa", ShowHistory()))):
        assert "67" in told
        assert "≤ 45" not in told
    assert party.ask("Hugo", Reveal()).kind is Kind.ERROR


@pytest.mark.parametrize(("to", "reader"), [("marc", "Marc"), ("Nyx", "Léa"), (None, "Hugo")])
def test_a_word_aside_goes_to_one_player(party, to, reader):
    reply = party.ask("Chloé", Whisper(to, "il ment"))
    assert (reply.secret.to.id, "il ment" in reply.secret.text.plain()) == (reader, True)
    assert "ment" not in reply.text.plain() + reply.speech + all_that_is_listed(party, "Hugo")


def test_a_player_has_no_say_in_an_npcs_dice(party):
    own = party.ask("Léa", Roll((perceives("Nyx", declared=44),))).entry
    guards = party.ask("Léa", Roll((perceives("Garde"),)), [50]).entry
    for probe in (
        Odds(Roll((perceives("Garde", 6),))),
        Roll((perceives("Garde", declared=44),)),
        Contest((perceives("Nyx"), perceives("Garde", declared=44))),
        Correct(guards, Roll((perceives("Garde", 5),))),
        Correct(own, Roll((perceives("Garde"),))),
        Roll((perceives("Garde", Modifier("minutes", 5)),)),
    ):
        assert party.ask("Léa", probe).kind is Kind.ERROR, probe


def test_no_question_of_odds_tells_two_scores_of_one_band_apart(party):
    def answers(score):
        party.ask("Hugo", SetScores("Garde", {"perception": score}))
        contests = (
            Contest((perceives("Nyx", a), perceives("Garde", b)))
            for a in (0, 30)
            for b in range(-9, 9)
        )
        return [party.ask("Léa", Odds(contest)) for contest in contests]

    low, high = answers(41), answers(58)
    assert list(map(seen, low)) == list(map(seen, high))
    assert low[0].facts["chance"] > high[0].facts["chance"]


def test_with_no_gm_nobody_undoes_anothers_action_unseen(party):
    party.ask("Hugo", LeaveSeat())
    party.ask("Marc", SetScores(None, {"fray": 70}))
    assert "Kader" in party.ask("Léa", Undo(), private=True).announcement.plain()


def test_with_no_gm_a_private_roll_is_its_authors_alone(party):
    party.ask("Hugo", LeaveSeat())
    party.ask("Léa", Roll((perceives(None),)), [67], private=True)
    assert "67" not in all_that_is_listed(party, "Marc", private=True)
    assert "67" in all_that_is_listed(party, "Léa", private=True)


def test_a_copy_is_no_way_to_read_a_hidden_sheet(party):
    party.ask("Hugo", LeaveSeat())
    assert party.ask("Léa", CopyCharacter("Garde"), private=True).kind is Kind.ERROR


def test_reinforcements_stay_backstage_until_their_number_is_said(party):
    party.ask("Hugo", CopyCharacter("Garde"), private=True)

    def cast(said):
        return party.souffleur.context_for(party.message("Hugo", said)).sheets

    assert "Garde 2" not in cast("les gardes font un jet de Perception")
    assert "Garde 2" in cast("jet de Perception du garde 2")


def test_a_rule_that_is_named_like_a_field_of_a_roll_stays_backstage(party):
    party.ask("Hugo", SetHouseSituation("score", -10), private=True)
    party.ask("Hugo", Roll((perceives("Nyx"),)))
    assert "score" not in seen(party.ask("Léa", ListHouseRules())).lower()
