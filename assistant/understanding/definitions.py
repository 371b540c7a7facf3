"""Requests that end in the user's own words: a name, a sheet, a grid, a word to learn."""

from msgspec.structs import replace

from assistant import limits
from assistant.requests import NotUnderstood, Request, Several, Trouble
from assistant.requests.characters import PlayAs, RenameCharacter, WriteSheet
from assistant.requests.table import DefineWord, ForgetWord, LinkTable, SetScale
from assistant.understanding.senses import DETAILS, DETERMINERS, Sense, senses
from assistant.understanding.sentence import EDGE, Piece, Sentence, any_among
from assistant.understanding.statblock import read_stat_block

_TRIMMED = ' \t\n\u00a0\u202f«»"“”,.:;!'
_SCORED = senses(Sense.TRAIT, Sense.STAT, Sense.WEAPON)
_ROLLING = senses(Sense.ROLL, Sense.ORDER, Sense.SLASH, Sense.VERSUS, Sense.ODDS, Sense.CHARACTER)
_SCORES_IN_A_BLOCK = 3
_WORDS_PER_NAME = 5


def read_definition(sentence: Sentence) -> Request | None:
    if Sense.QUESTION_MARK in sentence and Sense.SHEET not in sentence:
        return None
    for reader in (_new_npc, _play_as, _renaming, _own_word, _scale, _link, _sheet):
        if request := reader(sentence):
            return request
    return None


def _rest(cue: Piece, sentence: Sentence) -> str:
    return sentence.text[cue.end :].strip(_TRIMMED)


def _name_after(cue: Piece, sentence: Sentence) -> tuple[str, Piece]:
    """The name that follows a cue, and its last piece."""
    first = sentence.after(cue, senses(Sense.PAUSE))
    if Sense.ARTICLE in first and sentence.words(first).islower():
        first = sentence.after(first)
    last = first
    for piece in sentence.rightward(first) if first is not EDGE else ():
        scored = piece.among(_SCORED) and sentence.after(piece).among(DETAILS)
        small = sentence.words(piece).islower() and not piece.among(senses(Sense.WORD, Sense.OF))
        if scored or small:
            break
        last = piece
    name = sentence.words(first, last).strip(_TRIMMED)
    return name[:1].upper() + name[1:], last


def _checked(name: str, request: Request) -> Request | None:
    if len(name) > limits.NAME_CHARACTERS:
        return NotUnderstood(Trouble.TOO_LONG, name[: limits.NAME_CHARACTERS])
    return request if name and len(name.split()) <= _WORDS_PER_NAME else None


def _block_after(piece: Piece, sentence: Sentence) -> WriteSheet:
    roster = sentence.context.roster
    return read_stat_block(
        sentence.text[piece.end :].lstrip(_TRIMMED), roster.language, roster.game
    )


def _new_npc(sentence: Sentence) -> Request | None:
    for cue in sentence.find(Sense.NEW_NPC)[:1]:
        name, last = _name_after(cue, sentence)
        return _checked(name, replace(_block_after(last, sentence), who=name, npc=True))
    return None


def _play_as(sentence: Sentence) -> Request | None:
    for cue in sentence.find(Sense.PLAY_AS)[:1]:
        following = sentence.after(cue, DETERMINERS | {Sense.PAUSE})
        proper = sentence.words(following).istitle() and not following.among(
            senses(Sense.TRAIT, Sense.GAME, Sense.GAME_MASTER)
        )
        if not (proper or following.among(senses(Sense.WORD, Sense.CHARACTER))):
            return None
        if sentence.has(senses(Sense.ROLL, Sense.SLASH)):
            return None
        name, last = _name_after(cue, sentence)
        if Sense.CHARACTER in following and last is following:
            known = following.value(Sense.CHARACTER)
            name = (
                known
                if len(known.split()) > 1
                or not proper
                or (following.guessed
                and sentence.context.heard)
                else name
            )
        block = (
            _block_after(last, sentence)
            if any_among(sentence.pieces[last.index + 1 :], _SCORED)
            else None
        )
        if block and block.sheet.scores:
            return _checked(name, Several((PlayAs(name), replace(block, who=name))))
        return _checked(name, PlayAs(name))
    return None


def _renaming(sentence: Sentence) -> Request | None:
    for cue in sentence.find(Sense.RENAME)[:1]:
        links = [p for p in sentence.find(Sense.BECOMES) if p.index > cue.index]
        start = links[0] if links else cue
        named = [p for p in sentence.find(Sense.CHARACTER) if p.index < start.index]
        name, _ = _name_after(start, sentence)
        if named or sentence.has(senses(Sense.ME, Sense.CHARACTER_WORD)):
            who = named[0].value(Sense.CHARACTER) if named else None
            return _checked(name, RenameCharacter(who, name))
    return None


def _own_word(sentence: Sentence) -> Request | None:
    if Sense.REMOVE in sentence:
        for cue in sentence.find(Sense.OWN_WORD)[:1]:
            return ForgetWord(_rest(cue, sentence))
    for link in sentence.find(Sense.MEANS)[:1]:
        meaning = sentence.pieces[link.index + 1 :]
        if not any_among(meaning, senses(Sense.TRAIT, Sense.DIE, Sense.CHARACTER, Sense.SITUATION)):
            return None
        opener = (
            sentence.after(sentence.pieces[0], senses())
            if Sense.FILLER in sentence.pieces[0]
            else sentence.pieces[0]
        )
        if cues := [cue for cue in sentence.find(Sense.DEFINE) if cue.index < link.index]:
            phrase = sentence.text[cues[0].end : link.start].strip(_TRIMMED)
            personal = Sense.MY in sentence.after(cues[0], senses(Sense.QUOTE))
        elif Sense.MY in opener and _names_a_roll(opener, link, meaning, sentence):
            phrase, personal = sentence.text[opener.start : link.start].strip(_TRIMMED), True
        else:
            return None
        return _checked(phrase, DefineWord(phrase.lower(), _rest(link, sentence), personal))
    return None


def _names_a_roll(opener: Piece, link: Piece, meaning: list[Piece], sentence: Sentence) -> bool:
    """« Mon tir, c'est Armes cinétiques +10 », but not « mon jet, c'est Esquive »."""
    name = [p for p in sentence.between(opener, link) if Sense.PAUSE not in p]
    own = senses(Sense.WORD, Sense.ATTACK, Sense.WEAPON, Sense.VERB)
    rolled = any_among(meaning[:3], senses(Sense.TRAIT, Sense.DIE, Sense.ROLL))
    return rolled and 0 < len(name) <= _WORDS_PER_NAME and any_among(name, own)


def _scale(sentence: Sentence) -> Request | None:
    if not sentence.game.scale_grades:
        return None
    for cue in sentence.find(Sense.SCALE)[:1]:
        return SetScale(sentence.text[cue.end :])
    numbers = sum(bool(piece.numbers) for piece in sentence.pieces)
    cells = len(sentence.game.scale_grades) * len(sentence.game.scale_scores)
    return SetScale(sentence.text) if numbers >= cells else None


def _link(sentence: Sentence) -> Request | None:
    for cue in sentence.find(Sense.LINK)[:1]:
        last = "".join(_rest(cue, sentence).split()[-1:])
        coded = any(letter.isdigit() for letter in last) or (last.isupper() and len(last) > 3)
        return LinkTable(last if coded else None)
    return None


def _sheet(sentence: Sentence) -> Request | None:
    """« Ma fiche : … », « fiche de Kader : … », or a stat block with nothing said around it."""
    for cue in sentence.find(Sense.SHEET)[:1]:
        owner = sentence.after(cue, DETERMINERS | {Sense.OF})
        name, last = (None, cue)
        if Sense.CHARACTER in owner:
            name, last = owner.value(Sense.CHARACTER), owner
        elif Sense.OF in sentence.after(cue) and Sense.WORD in owner:
            name, last = _name_after(sentence.after(cue), sentence)
        if Sense.PAUSE in sentence.after(last) or sentence.after(last).among(_SCORED):
            if any(piece.numbers for piece in sentence.pieces[last.index + 1 :]):
                block = _block_after(last, sentence)
                return replace(block, who=name or block.who)
    opener = sentence.pieces[0]
    named = Sense.CHARACTER in opener and Sense.PAUSE in sentence.after(opener)
    scored = [p for p in sentence.pieces if p.among(_SCORED)]
    numbers = sum(bool(piece.numbers) for piece in sentence.pieces)
    pasted = "\n" in sentence.text.strip() and len(scored) > 2 * _SCORES_IN_A_BLOCK
    rolling = any_among(sentence.pieces[named:], _ROLLING | {Sense.HAS_SCORE})
    if min(len(scored), numbers) >= _SCORES_IN_A_BLOCK and (pasted or not rolling):
        if named:
            return replace(_block_after(opener, sentence), who=opener.value(Sense.CHARACTER))
        return _block_after(EDGE, sentence)
    return None
