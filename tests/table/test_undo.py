"""Random evenings: nothing that can be asked breaks the table, and all of it can be undone."""

import random
import re

import pytest

from assistant.messages import Kind, Standing
from assistant.requests import NeverMind, Several, characters, fights, rolls, rulebook
from assistant.requests import table as settings
from assistant.table.model.setup import Setup
from rules.check import Check, Modifier
from rules.dice import parse
from rules.games import GAMES
from rules.sheet import LastingEffect, Sheet, Weapon

NAMES = (None, None, "Nyx", "Kader", "Garde", "Solène", "{Ilsa}")
TRAITS = ("perception", "fray", "wil", "infosec", "pilot:Navires", "Épée", "vitality", "blades")
STATS = ("moxie", "durability", "destiny", "speed")
USES = (None, *GAMES["eclipse_phase"].terms.uses)
GAUGES = (None, "damage", "stress", "wounds", "moxie", "destiny")


def random_request(chance, game, last_entry):
    pick = chance.choice
    situations = [*GAMES[game].terms.situations, "{brume}"]

    def attempt():
        modifiers = [
            Modifier(pick(situations), pick((0, 1, 1, 4))),
            Modifier(value=pick((-20, 10))),
        ]
        check = Check(
            tuple(chance.sample(TRAITS, pick((0, 1, 1, 1, 1, 2)))),
            score=pick((None, None, None, 2)),
            modifiers=tuple(chance.sample(modifiers, pick((0, 1, 2)))),
            declared=pick((None, None, None, 0, 88)),
            use=pick((*USES, *[None] * 20)),
        )
        return rolls.Attempt(pick(NAMES), check)

    who, dice = pick(NAMES), parse(pick(("2d10+6", "4d6kh3", "1d10/2-9")))
    trial = pick(
        [
            *[rolls.Roll((attempt(),), secret=chance.random() < 0.2)] * 3,
            rolls.Roll((attempt(), attempt())),
            rolls.Contest((attempt(), attempt())),
            rolls.Attack((attempt(), attempt()), pick((None, "lame"))),
            rolls.Move((attempt(),), pick(("come_round", "location"))),
        ]
    )
    scores = characters.SetScores(who, {pick(TRAITS + STATS): pick((1, 3, 40))})
    weapon = Sheet(weapons=(Weapon("lame", "blades", dice),))
    change = pick(("suffer", "restore", "set"))
    return pick(
        [
            *[trial, scores] * 6,
            *[rolls.Correct(last_entry, trial), rolls.Spend(who, pick(USES))] * 2,
            *[characters.Adjust((who,), pick(GAUGES), change, pick((None, 1, 9, dice)))] * 3,
            rolls.Odds(trial),
            rolls.RollDice(dice),
            rolls.DiceOdds(dice, goal=pick((None, 9))),
            characters.WriteSheet(who, weapon, npc=chance.random() < 0.3),
            characters.PlayAs(pick(NAMES[2:])),
            characters.RenameCharacter(who, pick(NAMES[2:])),
            characters.RemoveCharacter(pick(NAMES)) if chance.random() < 0.3 else NeverMind(),
            characters.RemoveTrait(who, pick(TRAITS)),
            fights.SetEffect(
                (who,), LastingEffect(pick(("prone", "{brume}")), rounds=pick((0, 1)))
            ),
            fights.LiftEffects((who,)),
            fights.ApplyOffers(),
            characters.ShowSheet(who, pick((None, *TRAITS, *STATS))),
            characters.ShowCast(),
            fights.StartFight(pick(((), (fights.Entrant(who),)))),
            *[fights.NextTurn()] * 2,
            Several((scores, fights.NextTurn())),
            settings.Undo(pick((1, 2))),
            settings.SetOption(pick(("book", "house_scale")), pick((True, False))),
            settings.ChooseLanguage(pick(("fr", "en"))),
            settings.ChooseGame(pick(list(GAMES))) if chance.random() < 0.5 else settings.Help(),
            rulebook.SetHouseSituation("{brume}", -20),
            rulebook.Why(last_entry),
        ]
    )


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_a_random_evening_is_worded_and_wholly_undone(party, seed):
    chance, buttons, last_entry = random.Random(seed), (), 1
    for _ in range(300):
        player = chance.choice(("Hugo", "Hugo", "Léa", "Marc", "Zoé"))
        before, private = party.state, chance.random() < 0.1
        if buttons and chance.random() < 0.3:
            reply = party.press(player, chance.choice(buttons))
        else:
            request = random_request(chance, before.setup.game, last_entry)
            reply = party.ask(player, request, private=private)
        buttons, last_entry = reply.buttons, reply.entry or last_entry
        written = reply.text.plain() + (reply.secret.text.plain() if reply.secret else "")
        assert reply.text.plain()
        assert not re.search(r"[a-z]\.[a-z]{2}|None|[a-z]_[a-z]", written), "a key shows"
        assert re.fullmatch(r"[\w .,:;!?'’-]+", reply.speech)
        assert not re.search(r"-\d", reply.speech)
        if reply.kind in (Kind.ERROR, Kind.QUESTION, Kind.INFO):
            assert party.state == before

    host = {"standing": Standing.HOST, "private": True}
    while party.ask("Salon", settings.Undo(3), **host).kind is Kind.UPDATE:
        pass
    party.restart()
    assert (party.state.setup, party.state.characters, party.state.players) == (Setup(), {}, {})
    assert not party.state.fight.initiatives


def test_undo_leaves_a_trace(party):
    entry = party.ask("Léa", rolls.RollDice(parse("1d6"))).entry
    assert party.ask("Léa", settings.Undo()).kind is Kind.ERROR
    party.ask("Hugo", settings.Undo())
    with party.souffleur.store.transaction(write=False) as connection:
        rows = connection.execute("SELECT sort, status FROM journal WHERE id >= ?", (entry,))
        assert rows.fetchall() == [("roll", "undone"), ("trace", "live")]


def test_a_player_undoes_their_own_change(party):
    party.ask("Léa", characters.SetScores(None, {"perception": 5}))
    party.ask("Léa", settings.Undo())
    assert party.state.sheets["Nyx"].scores["perception"] == 55
