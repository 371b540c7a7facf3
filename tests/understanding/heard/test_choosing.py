import pytest
from msgspec.structs import replace

from assistant.hearing.passages import joined
from assistant.messages import Sound
from assistant.requests import Chatter, Question, Slot
from assistant.requests.campaign import WriteNote
from assistant.requests.rolls import Roll, RollDice
from assistant.requests.rulebook import AskRule
from assistant.transcripts import Transcript
from assistant.understanding.context import Context, Role, Roster
from assistant.understanding.heard import choose as choose_among
from assistant.understanding.heard import repeats
from assistant.understanding.reading import understand


@pytest.fixture
def context():
    cast = (Role("Nyx", "Léa"), Role("Kader", "Marc"), Role("Garde", npc=True))
    traits = ("perception", "fray", "infiltration", "investigation", "climbing")
    return Context(Roster(cast=cast, traits=traits), speaker="Nyx")


def choose(transcripts, context):
    return choose_among([transcripts], context)


def between(context, first, second, gap=0.1):
    return choose([Transcript(first), Transcript(second, -gap)], context).request


def choices(question):
    return [choice.value for choice in question.choices]


def test_a_clear_lead_is_trusted(context):
    request = between(context, "Esquive à moins 10", "Esquive à plus 10", gap=4)
    assert request == understand("Esquive à -10", context)


def test_rivals_that_ask_for_the_same_thing_are_no_doubt(context):
    request = between(context, "Esquive à moins 10", "Une esquive, moins dix.")
    assert request == understand("Esquive à -10", context)


def test_a_doubt_on_the_sign_is_asked_and_the_answer_settles_it(context):
    question = between(context, "Esquive à moins 10, au sol", "Esquive à plus 10, au sol")
    assert (question.slot, choices(question)) == (Slot.MODIFIER, [-10, 10])
    answer = understand("plus dix", replace(context, pending=question))
    assert answer == understand("Esquive à +10, au sol", context)


def test_a_doubt_on_the_skill_is_asked(context):
    question = between(context, "jet d'Infiltration", "jet d'Investigation")
    assert (question.slot, choices(question)) == (Slot.TRAIT, ["infiltration", "investigation"])


def test_a_doubt_on_the_name_is_asked(context):
    question = between(context, "Esquive pour Kader", "Esquive pour Garde")
    assert (question.slot, choices(question)) == (Slot.WHO, ["Kader", "Garde"])


def test_any_other_doubt_has_the_likeliest_confirmed(context):
    question = between(context, "lance 2d10", "lance 2d6")
    assert question == Question(Slot.CONFIRM, understand("2d10", context), subject="lance 2d10")


def test_the_spelling_of_a_label_is_no_doubt(context):
    assert isinstance(between(context, "2d10 pour le sas", "2d10 pour le sac"), RollDice)


def test_when_spoken_to_a_request_beats_slightly_likelier_nonsense(context):
    heard = choose([Transcript("Lent ce doudou."), Transcript("Lance 2d12.", -0.5)], context)
    assert heard.text == "Lance 2d12."


def test_an_overheard_order_that_may_be_talk_is_ignored(context):
    overheard = replace(context, addressed=False)
    assert between(overheard, "Lance deux dés dix.", "L'an deux mille dix.") == Chatter()


@pytest.mark.parametrize(
    "words",
    [
        "lance 4d28",
        "Esquive à moins 6",
        "Escalade, et Kader Maid",
        "jet d'Esquive avec dit le malus",
        "un jet de E",
        "passe mon Esquive à 60 et ensume",
        "lance 2d4 plus 20",
        "Esquive, modédone 44",
        "Esquive, j'ai fait le nante",
    ],
)
def test_an_odd_or_partly_unused_request_is_not_rolled(context, words):
    assert isinstance(choose([Transcript(words)], context).request, Question)


def test_a_garbled_copy_of_the_best_reading_is_no_doubt(context):
    request = between(context, "Esquive, je suis au sol", "Esquive, je suis au sort")
    assert request == understand("Esquive, au sol", context)


def test_a_close_reading_with_one_more_modifier_is_a_doubt(context):
    request = between(context, "Esquive, je suis au sort", "Esquive, je suis au sol")
    assert request.slot == Slot.CONFIRM


def test_a_secret_is_not_repeated_to_confirm_it(context):
    question = between(context, "jet secret de 2d10", "jet secret de 2d6")
    assert (question.slot, question.subject) == (Slot.CONFIRM, "")


def test_a_guess_is_confirmed_or_if_overheard_ignored(context):
    guess = [Transcript("Kader, jet d'Esquive.", clarity=-2)]
    assert choose(guess, context).request.slot == Slot.CONFIRM
    assert choose(guess, replace(context, addressed=False)).request == Chatter()


@pytest.mark.parametrize(("order", "talk", "asks"), [(-2, 0, True), (0, -2, False)])
def test_an_order_is_as_clear_as_its_own_passage(context, order, talk, asks):
    passages = [
        [Transcript("Bon, alors.", clarity=talk)],
        [Transcript("Jet d'Esquive.", clarity=order)],
    ]
    assert isinstance(choose(joined(passages), context).request, Question) == asks


@pytest.mark.parametrize(
    "words", ["supprime Kader", "supprime Kader et Nyx", "retire Esquive de la fiche de Kader"]
)
def test_a_deletion_waits_for_a_yes(context, words):
    question = choose([Transcript(words)], context).request
    assert question.slot == Slot.CONFIRM
    answer = choose([Transcript("Oui.")], replace(context, pending=question)).request
    assert answer == understand(words, context)


def test_a_garbled_number_is_not_cleared_by_a_rival_that_drops_it_too(context):
    request = between(context, "Esquive, j'ai fait le nante", "Esquive, je fais l'onante")
    assert request.slot == Slot.CONFIRM


def test_a_small_score_beside_a_skill_of_the_sheet_may_have_lost_its_sign(party):
    context = party.context("Léa")
    assert choose([Transcript("Esquive 20")], context).request.slot == Slot.CONFIRM
    assert not isinstance(choose([Transcript("Esquive sous 20")], context).request, Question)


def test_a_second_hearing_is_taken_only_in_doubt(context):
    def hearings(first):
        yield [Transcript(first)]
        taken.append(first)
        yield [Transcript("Jet d'Esquive à moins 10.")]

    taken, wanted = [], understand("Esquive à -10", context)
    for first in ("Jet d'Esquive à moins 10.", "J'ai des skis à moindis."):
        assert choose_among(hearings(first), context).request == wanted
    assert taken == ["J'ai des skis à moindis."]


def test_two_hearings_that_disagree_get_a_question(context):
    hearings = [[Transcript(f"Esquive à {it}", clarity=-0.5)] for it in ("moins 10", "moins 20")]
    assert choices(choose_among(hearings, context).request) == [-10, -20]


def test_a_secret_in_a_less_likely_transcript_is_kept(context):
    assert between(context, "Jet de Perception.", "Jet secret de Perception.", gap=1.5).secret


def test_a_doubtful_score_is_asked_and_the_answer_rules_the_roll(table):
    def answer(*transcripts):
        message = table.message("Léa", Sound(b""))
        return table.souffleur.answer(message, choose(transcripts, table.context("Léa")))

    table.say("Léa", "jet de Perception")
    assert "12 ou 20" in answer(Transcript("12"), Transcript("20", -0.3)).text.plain()
    assert answer(Transcript("12")).facts["tests"][0]["score"] == 12


@pytest.mark.parametrize(
    ("heard", "ours"),
    [
        ("Kader, Esquive à moins 20.", True),
        ("Kader, jet d'Esquive, passe-moi les chips.", True),
        ("Annule.", True),
        ("Nyx, Esquive à moins 20.", False),
        ("Suivant.", False),
    ],
)
def test_our_own_words_are_told_from_an_order_said_over_them(context, heard, ours):
    reply = "Kader, Esquive à moins 20 : 33, réussite. Dis annule pour revenir."
    assert repeats(heard, reply, context) == ours


@pytest.mark.parametrize(
    ("words", "whole"), [("Kader, Esquive", False), ("Kader, Esquive à moins 20", True)]
)
def test_a_roll_is_whole_once_it_has_its_modifier(context, words, whole):
    assert choose([Transcript(words)], context).whole == whole


def test_a_question_written_with_a_full_stop_is_still_one(context):
    heard = choose([Transcript("Un 33, c'est un critique.")], context)
    assert isinstance(heard.request, AskRule)


def test_a_note_written_with_a_comma_is_not_carried_out(context):
    heard = choose([Transcript("Note, demander un jet de Perception en entrant.")], context)
    assert isinstance(heard.request, WriteNote)


def test_an_order_that_one_model_alone_heard_in_part_is_confirmed(context):
    hearings = [
        [Transcript("Le trente pour la version.")],
        [Transcript("Le tranquille jet d'Esquive.")],
    ]
    assert isinstance(choose_among(hearings, context).request, Question)


def test_a_signed_score_has_not_lost_its_sign(table):
    table.say("Léa", "on joue à un jeu PbtA")
    table.say("Léa", "je joue Lyra")
    table.say("Léa", "ma fiche : Cran +2, Muscles +3")
    context = table.context("Léa")
    heard = choose([Transcript("Jet de Muscles plus 3.")], context)
    assert heard.request == understand("jet de Muscles +3", context)


def test_a_stray_comma_does_not_lose_an_order(context):
    heard = choose([Transcript("Kader mange 9, dégâts avant armure.")], context)
    assert heard.request == understand("Kader mange 9 dégâts avant armure", context)


def test_a_clear_hearing_outweighs_one_that_was_guessing(context):
    guess, clear = Transcript("Jet d'Escalade.", clarity=-1), Transcript("Jet d'Esquive.")
    assert choose_among([[guess], [clear]], context).request == understand(clear.text, context)


@pytest.mark.parametrize(
    "words",
    [
        "Thorin, sauvegarde de Sagesse DD 14.",
        "Sauvegarde de Dextérité pour tout le monde, DD 15.",
    ],
)
def test_a_saving_throw_is_not_saved_as_a_note(table, words):
    for line in ("on joue à D&D 5", "je joue Thorin", "ma fiche : DEX 10, SAG 13"):
        table.say("Léa", line)
    assert isinstance(choose([Transcript(words)], table.context("Léa")).request, Roll)


def test_a_doubtful_correction_that_was_only_overheard_gets_silence(party):
    party.say("Léa", "jet de Perception")
    overheard = replace(party.context("Léa"), addressed=False)
    assert between(overheard, "Non, c'était à plus 10.", "Non, c'était à plus 20.") == Chatter()
