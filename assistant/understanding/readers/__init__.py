"""Each reader proposes what a sentence may ask for. None knows of the others."""

from collections.abc import Iterator

from assistant import limits
from assistant.understanding.candidates import Reader
from assistant.understanding.clauses.repairs import repaired
from assistant.understanding.lexicon.senses import DETAILS, NAMING, Sense
from assistant.understanding.lexicon.sentence import Sentence
from assistant.understanding.readers import enquiries, games, rule_commands, table_commands
from assistant.understanding.readers.campaign import attendance, counters, favours, morphs, notes
from assistant.understanding.readers.campaign.enquiries import read_campaign_enquiries
from assistant.understanding.readers.continuations import answers, corrections, followups
from assistant.understanding.readers.d20 import read_d20
from assistant.understanding.readers.fights import (
    ammunition,
    attacks,
    copies,
    effects,
    harm,
    harm_corrections,
    offers,
    order,
    weapons,
)
from assistant.understanding.readers.help import read_help
from assistant.understanding.readers.plain_dice import read_plain_dice
from assistant.understanding.readers.rolls import orders, spending
from assistant.understanding.readers.rolls.story import without_narration
from assistant.understanding.readers.statements import (
    commands,
    definitions,
    equipment,
    scores,
    sheet_commands,
    weapon_changes,
)

# These keep the user's own words, so they get the text as it was typed.
_OF_THE_TEXT: tuple[Reader, ...] = (
    copies.read_group,
    definitions.read_definitions,
    games.read_games,
    notes.read_notes,
    rule_commands.read_rule_commands,
    table_commands.read_table_commands,
    weapon_changes.read_weapon_changes,
)
# These get it with second thoughts in place, and what is denied marked.
_OF_THE_MEANING: tuple[Reader, ...] = (
    answers.read_answer,
    attendance.read_attendance,
    commands.read_commands,
    counters.read_counters,
    favours.read_advancement,
    favours.read_favours,
    morphs.read_morphs,
    read_campaign_enquiries,
    corrections.read_correction,
    enquiries.read_enquiries,
    ammunition.read_ammunition,
    attacks.read_attack,
    weapons.read_damage_of_a_hit,
    copies.read_copy,
    effects.read_effects,
    harm.read_harm,
    offers.read_offer,
    order.read_order,
    followups.read_followups,
    harm_corrections.read_harm_correction,
    read_d20,
    read_help,
    read_plain_dice,
    orders.read_tests,
    scores.read_scores,
    equipment.read_equipment,
    sheet_commands.read_sheet_commands,
    spending.read_spending,
)

_TELLING = DETAILS | NAMING | Sense.TRAIT | Sense.VERB | Sense.REPAIR | Sense.DIE | Sense.GAUGE
_PIVOTS = Sense.BRACKET | Sense.IF | Sense.HESITATION | Sense.SECRET | Sense.INTERROGATIVE


def readers_for(sentence: Sentence) -> Iterator[tuple[Reader, Sentence]]:
    """Each reader, with the version of the sentence that it reads."""
    if sentence.context.addressed:
        yield from ((reader, sentence.as_typed or sentence) for reader in _OF_THE_TEXT)
    if not is_too_long(sentence):
        meant = without_narration(repaired(sentence))
        yield from ((reader, meant) for reader in _OF_THE_MEANING)


def is_too_long(sentence: Sentence) -> bool:
    """The readers look along the sentence from each of these pieces, so their number is capped."""
    return any(
        len(sentence.select(senses)) > limits.PIECES_PER_REQUEST for senses in (_TELLING, _PIVOTS)
    )
