"""Requests that end in the user's own words: a name, a sheet, a grid, a word to learn."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from assistant.requests import Request, Several
from assistant.requests.characters import PlayAs, RenameCharacter, WriteSheet
from assistant.requests.table import DefineWord, LinkTable, SetScale
from assistant.sheets.pasted_tables import read_pasted_table
from assistant.sheets.statblock import read_stat_block
from assistant.understanding.candidates import Candidate, Intent, cues_that_hold
from assistant.understanding.lexicon.senses import DETAILS, DETERMINERS, ORDERING, Sense
from assistant.understanding.lexicon.sentence import EDGE, Piece, Sentence, any_among
from assistant.understanding.readers.fights.copies import group_in
from assistant.understanding.readers.statements.introductions import (
    end_of_description,
    introduction_in,
    names_its_stat,
)
from assistant.understanding.readers.statements.names import SCORED, TRIMMED, if_a_name, name_after
from assistant.understanding.readers.statements.own_words import read_own_word

_ROLLING = ORDERING | Sense.VERSUS | Sense.ODDS | Sense.CHARACTER | Sense.HAS_SCORE
_WORDED = Sense.HAS_SCORE | Sense.ROLL | Sense.BE | Sense.NOT
_DENYING = Sense.NOT | Sense.NO_LONGER
_ASIDE = re.compile(r" *\(([^\d()]+)\) *:")  # « PNJ Petra (fork) : … »
_SCORES_IN_A_LIST = 3
_SCORES_IN_A_PASTE = 7
_SHORTEST_CODE = 6


def read_definitions(sentence: Sentence) -> Iterator[Candidate]:
    readers = (  # Each has a name, under which its weight is kept.
        ("new_npc", Intent.CAST, _new_npc, Sense.NEW_NPC | Sense.NPC | Sense.CREATE),
        ("play_as", Intent.CAST, _play_as, Sense.PLAY_AS),
        ("casting", Intent.CAST, _casting, Sense.PLAYS),
        ("renaming", Intent.CAST, _renaming, Sense.RENAME),
        ("read_own_word", Intent.SETUP, read_own_word, Sense.DEFINE | Sense.TEACH | Sense.MEANS),
        ("scale", Intent.SETUP, _scale, Sense.SCALE),
        ("link", Intent.SETUP, _link, Sense.LINK),
        ("sheet", Intent.SHEET, _sheet, Sense.SHEET),
    )
    for name, intent, reader, cues in readers:
        if request := reader(sentence):
            if isinstance(request, WriteSheet):  # With a count at its head, it is a group's.
                request = group_in(sentence) or request
            anchor = (sentence.select(cues) or sentence.pieces)[0]
            # What follows the cue is a name, a meaning or a block, which names what it cannot read.
            used = sentence.pieces[anchor.index :]
            scores = min(len(sentence.select(SCORED)), _count_numbers(used), _SCORES_IN_A_PASTE)
            evidence = [f"defines {name}", f"scores {scores}"]
            evidence += cues_that_hold(in_passing=reader is _play_as and not sentence.has(cues))
            yield Candidate(intent, request, anchor, used, evidence)


def _sheet(sentence: Sentence) -> Request | None:
    roster = sentence.context.roster
    table = read_pasted_table(sentence.text, roster.language, roster.game)
    sheet = table or _announced_sheet(sentence) or _pasted_sheet(sentence)
    # However much it looks like a bare list of scores, they are those of whoever it introduces.
    introduced = _play_as(sentence) if sheet and not table else None
    return introduced if isinstance(introduced, Several | WriteSheet) else sheet


def _rest(cue: Piece, sentence: Sentence) -> str:
    return sentence.text[cue.end :].strip(TRIMMED)


def _block_after(piece: Piece, sentence: Sentence) -> WriteSheet:
    roster = sentence.context.roster
    block = sentence.text[piece.end :].lstrip(TRIMMED)
    return read_stat_block(block, roster.language, roster.game)


def _block_about(name: Piece, sentence: Sentence) -> WriteSheet:
    """The scores that follow a name, past what is said of its bearer."""
    roster = sentence.context.roster
    block = sentence.text[end_of_description(name, sentence) :].lstrip(TRIMMED)
    return read_stat_block(block, roster.language, roster.game)


def _new_npc(sentence: Sentence) -> Request | None:
    headings = [part[0] for part in sentence.parts() if Sense.NPC in part[0]]
    headed = sentence.has(SCORED) and not sentence.has(ORDERING)
    cues = sentence.find(Sense.NEW_NPC) or (headings if headed else [])
    if not cues and sentence.context.game_master and sentence.has(SCORED):
        # « Ajoute un garde avec 45 en Perception ».
        added = (sentence.after(cue) for cue in sentence.find(Sense.CREATE))
        nouns = (sentence.after(piece) for piece in added if Sense.INDEFINITE in piece)
        cues = [sentence.before(noun) for noun in nouns if Sense.WORD in noun]
        cues = cues if Sense.CHARACTER not in sentence and Sense.ROLL not in sentence else []
    if not cues:
        return None
    name, last = name_after(cues[0], sentence)
    last = link if Sense.TOWARD in (link := sentence.after(last)) else last
    aside = _ASIDE.match(sentence.text, last.end)
    if aside is None:
        return if_a_name(name, replace(_block_about(last, sentence), who=name, npc=True))
    block = _block_after(next(it for it in sentence.pieces if it.end >= aside.end()), sentence)
    sheet = replace(block.sheet, notes=(aside[1], *block.sheet.notes))
    return if_a_name(name, replace(block, who=name, sheet=sheet, npc=True))


def _play_as(sentence: Sentence) -> Request | None:
    if (cue := introduction_in(sentence)) is None:
        return None
    first = sentence.after(cue, DETERMINERS | Sense.PAUSE)
    name, last = name_after(cue, sentence)
    if last is first and _is_known(first, sentence):
        name = first.value(Sense.CHARACTER)
    elif Sense.RENAME in cue and sentence.context.speaker:
        return if_a_name(name, RenameCharacter(None, name))
    block = replace(_block_about(last, sentence), who=name)
    if Sense.NEW_CHARACTER in cue and sentence.context.game_master:
        return if_a_name(name, block)  # A GM who types for everyone makes others' characters.
    rest = sentence.pieces[last.index + 1 :]
    is_scored = any_among(rest, SCORED) or any(names_its_stat(it, sentence) for it in rest)
    has_scores = block.sheet.scores and is_scored
    return if_a_name(name, Several((PlayAs(name), block)) if has_scores else PlayAs(name))


def _casting(sentence: Sentence) -> Request | None:
    """« Chloé joue Solène », from a GM who types for everyone. Either name then serves."""
    if Sense.PLAYS not in sentence or not sentence.context.game_master:
        return None
    cue = sentence.find(Sense.PLAYS)[0]
    player, first = sentence.before(cue, Sense.THEY), sentence.after(cue)
    proper = all(sentence.words(piece).istitle() for piece in (player, first))
    if not (proper and Sense.WORD in player and first.among(Sense.WORD | Sense.CHARACTER)):
        return None
    name, last = name_after(cue, sentence)
    sheet = replace(_block_about(last, sentence), who=name)
    return if_a_name(name, Several((sheet, DefineWord(sentence.words(player).lower(), name))))


def _is_known(name: Piece, sentence: Sentence) -> bool:
    """A typed name that is merely close to another is a new one, and so is a player's own."""
    if Sense.CHARACTER not in name or (name.guessed and not sentence.context.heard):
        return False
    return all(role.player != sentence.words(name) for role in sentence.context.roster.cast)


def _renaming(sentence: Sentence) -> Request | None:
    if Sense.RENAME not in sentence:
        return None
    cue = sentence.find(Sense.RENAME)[0]
    if sentence.before(cue, Sense.GLUE | Sense.FILLER).among(Sense.WORD | Sense.RELATIVE):
        return None  # « La ville s'appelle … »
    # « Il ne s'appelle pas Marc, il s'appelle Kader ».
    affirmed = (it for it in sentence.find(Sense.RENAME) if not sentence.after(it).among(_DENYING))
    if (cue := next(affirmed, EDGE)) is EDGE:
        return None
    link = next((piece for piece in sentence.find(Sense.BECOMES) if piece.index > cue.index), cue)
    named = [piece for piece in sentence.find(Sense.CHARACTER) if piece.index < link.index]
    if link is cue and Sense.CHARACTER in sentence.after(cue, DETERMINERS):
        named = [link := sentence.after(cue, DETERMINERS)]  # « Rebaptise le garde Sergent. »
    if not (named or sentence.has(Sense.ME | Sense.CHARACTER_WORD)):
        return None
    name, _ = name_after(link, sentence)
    who = named[0].value(Sense.CHARACTER) if named else None
    return if_a_name(name, RenameCharacter(who, name))


def _scale(sentence: Sentence) -> Request | None:
    cells = len(sentence.game.scale_grades) * len(sentence.game.scale_scores)
    if cells and Sense.SCALE in sentence:
        return SetScale(sentence.text[sentence.find(Sense.SCALE)[0].end :])
    return SetScale(sentence.text) if 0 < cells <= _count_numbers(sentence.pieces) else None


def _link(sentence: Sentence) -> Request | None:
    if Sense.LINK not in sentence:
        return None
    words = _rest(sentence.find(Sense.LINK)[0], sentence).split()
    code = "".join(word for word in words if not (word.isalpha() and word.islower()))
    code = code.strip(TRIMMED) or "".join(words[-1:] if "-" in "".join(words[-1:]) else ())
    return LinkTable(code if len(code) >= _SHORTEST_CODE else None)


def _announced_sheet(sentence: Sentence) -> Request | None:
    """« Ma fiche : … », « fiche de Kader : … »."""
    if Sense.SHEET not in sentence:
        return None
    cue = sentence.find(Sense.SHEET)[0]
    owner = sentence.after(cue, DETERMINERS | Sense.OF)
    name, last = None, cue
    if Sense.CHARACTER in owner:
        name, last = owner.value(Sense.CHARACTER), owner
    elif Sense.OF in sentence.after(cue) and Sense.WORD in owner:
        name, last = name_after(sentence.after(cue), sentence)
    # « Voilà ma fiche à jour : … » names nobody.
    heading = list(sentence.rightward(last))
    if heading and not any_among(heading, SCORED | DETAILS) and Sense.MY in sentence.before(cue):
        last = heading[-1]
    rest = sentence.pieces[last.index + 1 :]
    # A sentence about a score is read as one, number words and all.
    worded = sentence.has(_WORDED) and _count_numbers(rest) < _SCORES_IN_A_LIST
    if worded or not (_count_numbers(rest) and rest[0].among(SCORED | Sense.PAUSE)):
        return None
    block = _block_after(last, sentence)
    return (
        replace(block, who=name or block.who) if block.sheet.scores or block.sheet.weapons else None
    )


def _pasted_sheet(sentence: Sentence) -> Request | None:
    """A list of scores with nothing said around it, but perhaps whose they are."""
    if Sense.NEW_NPC in sentence.pieces[0] or _gives_figures_first(sentence):
        return None
    labels = sentence.select(SCORED | Sense.DEFENCE_TARGET)  # « CA 13 » is one piece.
    scores = min(len(labels), _count_numbers(sentence.pieces))
    opener = next((it for it in sentence.pieces if Sense.FILLER not in it), EDGE)
    paused = Sense.PAUSE in sentence.after(opener)
    head = verb if Sense.HAVE in (verb := sentence.after(opener)) else opener  # « Nyx a FOR 75 ».
    dictated = sentence.after(head).among(SCORED) and scores >= _SCORES_IN_A_LIST
    named = Sense.CHARACTER in opener and (paused or dictated)
    block = sentence.pieces[head.index + 1 :] if named else sentence.pieces
    rolling = any_among(block, _ROLLING)
    listed = all(p.among(SCORED | Sense.NUMBER | Sense.PAUSE) for p in block)
    added = sentence.after(opener, Sense.FILLER | Sense.PAUSE)  # « Rajoute FOR 40, CON 50 ».
    listed |= (
        Sense.CREATE in opener and Sense.TRAIT in added and Sense.NUMBER in sentence.after(added)
    )
    # A stat is never rolled: « Garde : Endurance 35, fusil 2d10+6 ».
    stated = named and Sense.STAT in sentence.after(sentence.after(opener)) and not rolling
    if not (stated and scores) and scores < (
        _SCORES_IN_A_PASTE if rolling else 2 if listed else _SCORES_IN_A_LIST
    ):
        return None
    if named:
        return replace(_block_after(head, sentence), who=opener.value(Sense.CHARACTER))
    return _block_after(EDGE, sentence)


def _gives_figures_first(sentence: Sentence) -> bool:
    """« Elle a 15 en Cognition 20 en Coordination » is a sentence, however long, and no block."""
    scored = sentence.select(SCORED)
    links = [sentence.before(piece) for piece in scored]
    led = [it for it in links if Sense.HAS_SCORE in it or Sense.IN in it]
    return (
        "\n" not in sentence.text and bool(led) and led[0] is links[0] and 2 * len(led) > len(links)
    )


def _count_numbers(pieces: list[Piece]) -> int:
    return sum(bool(piece.numbers) for piece in pieces)
