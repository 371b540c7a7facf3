"""A change of morph, its free bonuses, and a companion's name and scores."""

from collections.abc import Iterator

import locales
from assistant.plain_text import capitalised
from assistant.requests import Request, Several, Slot, together
from assistant.requests.base import Who
from assistant.requests.campaign import ChooseBonuses, Resleeve
from assistant.requests.characters import RenameCharacter, SetScores
from assistant.requests.rolls import Attempt, Move
from assistant.understanding.candidates import Candidate, Intent, cues_that_hold
from assistant.understanding.clauses.people import names_in, parties
from assistant.understanding.lexicon.senses import SIGNED, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence
from assistant.understanding.readers.campaign.holders import everyone
from assistant.understanding.readers.campaign.things import thing_from
from assistant.understanding.readers.campaign.wordings import StatedNumber, figures, said, said_at
from assistant.understanding.readers.common.names import SpottedName, game_names
from assistant.understanding.readers.common.spans import piece_at, pieces_in
from assistant.understanding.readers.rolls.traits import free_name
from rules.check import Check
from rules.sheet import Morph, split_field, with_field

_FRAMING = ("body", "moves_into", "is_in", "leaves", "former", "cap")


def read_morphs(sentence: Sentence) -> Iterator[Candidate]:
    if sentence.definition.morphs:
        yield from _resleeving(sentence)
        yield from _free_bonuses(sentence)
        yield from _all_tests(sentence)
    for piece in sentence.find(Sense.COMPANION):
        if Sense.CHARACTER in piece:
            yield from _companion(piece, sentence)
            break


def _resleeving(sentence: Sentence) -> Iterator[Candidate]:
    framing, left = said(sentence, *_FRAMING), said(sentence, "leaves")
    named = game_names("morphs", sentence)
    listed = [
        it for it in named if not any(0 <= it.tokens.start - f.tokens.stop <= 1 for f in left)
    ]
    name = listed[-1] if listed else _unlisted_morph(sentence)
    described, figured = _description(name.key if name else "", sentence)
    former = said(sentence, "former") and not listed
    if not (name or former or (figured and said(sentence, "body"))):
        return
    already = bool(said(sentence, "is_in")) and not said(sentence, "moves_into")
    requests = [Resleeve(who, None if former else described, already) for who in _egos(sentence)]
    spans = [it.tokens for it in (*named, *framing, name) if it]
    used = [*pieces_in(sentence, *spans), *figured]
    cues = cues_that_hold(listed_morph=listed, former_morph=former, described_morph=figured)
    cues += [f"template {found.name}" for found in framing]
    yield Candidate(Intent.MORPH, together(requests), used[0], used, cues)


def _all_tests(sentence: Sentence) -> Iterator[Candidate]:
    """« Je fais mes trois tests de réenveloppement »."""
    for found in said(sentence, "all_tests")[:1]:
        named = [party for party in parties(sentence) if Sense.ALL not in party.first]
        attempts = tuple(Attempt(who, Check()) for who in names_in(named) or (None,))
        tests = [Move(attempts, test) for test in sentence.definition.resleeving.tests]
        used = [*found.covered, *sentence.select(Sense.ALL | Sense.QUANTITY | Sense.NUMBER)]
        if tests:
            yield Candidate(
                Intent.ROLL, together(tests), used[0], used, ["move", "announced", "all tests"]
            )


def _egos(sentence: Sentence) -> tuple[Who, ...]:
    to_all = Sense.YOU_ALL in sentence or Sense.ALL in sentence or said(sentence, "each")
    return names_in(parties(sentence)[:1]) or (everyone(sentence) if to_all else (None,))


def _unlisted_morph(sentence: Sentence) -> SpottedName | None:
    """« Je passe dans un morphe Titanide », « nouveau morphe : un Titanide »."""
    for found in reversed(said(sentence, "body", "moves_into")):
        start = found.tokens.stop
        while piece_at(start, sentence).among(
            Sense.ARTICLE | Sense.BE | Sense.IN | Sense.PAUSE
        ) and start < len(sentence.tokens):
            start += 1
        if (thing := thing_from(start, sentence)) and thing.kind == "item":
            is_proper = sentence.words(piece_at(start, sentence)).istitle()
            if said(sentence, "body") or (
                is_proper and Sense.INDEFINITE in piece_at(start - 1, sentence)
            ):
                return SpottedName(thing.name, thing.tokens)
    return None


def _description(name: str, sentence: Sentence) -> tuple[Morph, list[Piece]]:
    """« END 35, COG +5, armure 6/6, maximum 30 »."""
    game = sentence.definition
    bonuses, scores, maximum, used = dict[str, int](), dict[str, int](), None, list[Piece]()
    for piece, figure in _pairs(sentence.select(Sense.TRAIT | Sense.STAT), sentence):
        if aptitude := _aptitude(piece, sentence):
            sign = said_at(figure.tokens.start - 1, sentence, "minus")
            bonuses[aptitude] = -figure.value if sign else figure.value
        elif Sense.STAT in piece and piece.value(Sense.STAT) in game.resleeving.stats:
            scores[piece.value(Sense.STAT)] = figure.value
        else:
            continue
        used += [piece, *pieces_in(sentence, figure.tokens)]
    for found in said(sentence, "armour"):
        numbers = (*found.numbers, *found.numbers)
        scores |= dict(zip(game.resleeving.armours, numbers, strict=False))
        used += found.covered
    for found in said(sentence, "cap"):
        maximum = found.numbers[0]
    return Morph(name, bonuses, scores, maximum), used


def _pairs(labels: list[Piece], sentence: Sentence) -> Iterator[tuple[Piece, StatedNumber]]:
    """Each label with its figure: « 40 en Recherche », or else « Recherche 40 »."""
    free = [figure for figure in figures(sentence) if not figure.article]
    for label in labels:
        start, stop = label.tokens.start, label.tokens.stop
        before = (
            it
            for it in free
            if it.tokens.stop == start - 1 and said_at(start - 1, sentence, "in_score", "points_of")
        )
        bare = (
            it
            for it in free
            if it.tokens.stop == start
            and piece_at(it.tokens.start, sentence).among(SIGNED)
            and not _is_followed(label, free)
        )
        after = (it for it in free if it.tokens.start >= stop)
        if figure := next(before, None) or next(bare, None) or next(after, None):
            free.remove(figure)
            yield label, figure


def _is_followed(label: Piece, free: list[StatedNumber]) -> bool:
    return sum(it.tokens.start >= label.tokens.stop for it in free) >= len(free)


def _aptitude(piece: Piece, sentence: Sentence) -> str | None:
    traits = piece.senses.get(Sense.TRAIT, ())
    return next((trait for trait in traits if trait in sentence.game.aptitudes), None)


def _free_bonuses(sentence: Sentence) -> Iterator[Candidate]:
    pieces = [piece for piece in sentence.find(Sense.TRAIT) if _aptitude(piece, sentence)]
    aptitudes = tuple(filter(None, (_aptitude(piece, sentence) for piece in pieces)))
    question = sentence.context.pending
    offered = question.choices[0].request if question and question.choices else None
    asked = question and question.slot is Slot.TRAIT and isinstance(offered, ChooseBonuses)
    who = offered.who if isinstance(offered, ChooseBonuses) else _egos(sentence)[0]
    morph = sentence.context.sheet_of(who).morph
    if aptitudes and morph and morph.choices:
        bonus = [it for it in sentence.select(SIGNED) if abs(it.number) == abs(morph.choice_bonus)]
        used = [
            *pieces,
            *bonus,
            *pieces_in(sentence, *(it.tokens for it in said(sentence, "body"))),
        ]
        intent, cue = (
            (Intent.ANSWER, f"answers {Slot.TRAIT}") if asked else (Intent.MORPH, "free bonus")
        )
        yield Candidate(intent, ChooseBonuses(who, aptitudes), pieces[0], used, [cue])


def _companion(piece: Piece, sentence: Sentence) -> Iterator[Candidate]:
    """« Ma muse s'appelle Ada, elle a 40 en Recherche »."""
    who, requests = piece.value(Sense.CHARACTER), list[Request]()
    name = _given_name(piece, sentence)
    words = [
        it
        for it in sentence.find(Sense.WORD)
        if sentence.words(it).istitle() or said_at(it.tokens.start - 1, sentence, "in_score")
    ]
    labels = [
        it
        for it in sentence.pieces
        if (it.among(Sense.TRAIT | Sense.VERB) or it in words) and it is not name
    ]
    labels = [it for it in labels if it.index > piece.index or Sense.WORD not in it]
    # « Ma muse m'aide, +10 » and « tu as compté ma muse 2 fois » give her no score.
    of_a_roll = {at for it in sentence.select(SIGNED | Sense.TIMES) for at in it.tokens}
    pairs = [pair for pair in _pairs(labels, sentence) if of_a_roll.isdisjoint(pair[1].tokens)]
    if scores := {_trait(label, sentence): figure.value for label, figure in pairs}:
        requests.append(SetScores(who, scores))
    if name:
        requests.append(
            RenameCharacter(
                who,
                free_name(name, sentence)[0]
                if sentence.words(sentence.after(name)).istitle()
                else capitalised(sentence.words(name)),
            )
        )
    if requests:
        spans = [*(it.tokens for it in said(sentence, "names")), *(it.tokens for _, it in pairs)]
        used = [*pieces_in(sentence, *spans), *(label for label, _ in pairs), *filter(None, [name])]
        cues = cues_that_hold(companion_named=name, companion_scores=scores)
        request = requests[0] if len(requests) == 1 else Several(tuple(requests))
        yield Candidate(Intent.MORPH, request, piece, used, cues)


def _given_name(companion: Piece, sentence: Sentence) -> Piece | None:
    """The first word after a verb of naming and the companion: with a capital, if there is one."""
    verbs = said(sentence, "names")
    if not verbs:
        return None
    start = max(verbs[0].tokens.stop, companion.tokens.stop)
    in_a_verb = {at for verb in verbs for at in verb.tokens}
    later = [
        it
        for it in sentence.pieces
        if it.tokens.start >= start and it.tokens.start not in in_a_verb
    ]
    free = [it for it in later if not it.among(Sense.TRAIT | Sense.CHARACTER) or it.guessed]
    proper = [it for it in free if sentence.words(it).istitle()]
    return next(iter(proper or [it for it in free if Sense.WORD in it or it.guessed]), None)


def _trait(label: Piece, sentence: Sentence) -> str:
    for sense in (Sense.TRAIT, Sense.VERB):
        if sense in label:
            return label.value(sense)
    fields = [it.key for it in game_names("fields", sentence) if it.tokens == label.tokens]
    companion, roster = sentence.definition.companion, sentence.context.roster
    for skill, field in map(split_field, companion.scores if companion else ()):
        if field in fields:
            return with_field(skill, locales.name_of(roster.language, roster.game, "fields", field))
    return capitalised(sentence.words(label))
