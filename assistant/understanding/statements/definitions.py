"""Requests that end in the user's own words: a name, a sheet, a grid, a word to learn."""

from msgspec.structs import replace

from assistant import limits
from assistant.requests import NotUnderstood, Request, Several, Trouble
from assistant.requests.characters import PlayAs, RenameCharacter, WriteSheet
from assistant.requests.table import DefineWord, ForgetWord, LinkTable, SetScale
from assistant.understanding.mood import ORDERING
from assistant.understanding.pieces.senses import DETAILS, DETERMINERS, MODIFYING, Sense
from assistant.understanding.pieces.sentence import EDGE, Piece, Sentence, any_among
from assistant.understanding.statblock import read_stat_block

_TRIMMED = ' \t\n\u00a0\u202f«»"“”,.:;!?'
_SCORED = Sense.TRAIT | Sense.STAT | Sense.WEAPON
_ROLLING = ORDERING | Sense.VERSUS | Sense.ODDS | Sense.CHARACTER | Sense.HAS_SCORE
_MEANINGFUL = MODIFYING | Sense.TRAIT | Sense.DIE | Sense.CHARACTER
_SCORES_IN_A_LIST = 3
_SCORES_IN_A_PASTE = 7
_WORDS_PER_NAME = 5
_SHORTEST_CODE = 6


def read_definition(sentence: Sentence) -> Request | None:
    # A pasted sheet may hold a question mark. Of the rest, only a new name can be asked for.
    asks = Sense.QUESTION_MARK in sentence and _count_numbers(sentence.pieces) < _SCORES_IN_A_PASTE
    tentative = () if Sense.INTERROGATIVE in sentence else (_renaming, _own_word)
    readers = (
        _new_npc,
        _play_as,
        _casting,
        _renaming,
        _own_word,
        _scale,
        _link,
        _announced_sheet,
        _pasted_sheet,
    )
    for reader in tentative if asks else readers:
        if request := reader(sentence):
            return request
    return None


def _rest(cue: Piece, sentence: Sentence) -> str:
    return sentence.text[cue.end :].strip(_TRIMMED)


def _name_after(cue: Piece, sentence: Sentence) -> tuple[str, Piece]:
    """The name that follows a cue, and its last piece."""
    first = sentence.after(cue, Sense.PAUSE)
    if Sense.ARTICLE in first and sentence.words(first).islower():
        first = sentence.after(first)
    last = first
    for piece in () if first is EDGE else sentence.rightward(first):
        scored = piece.among(_SCORED) and sentence.after(piece).among(DETAILS)
        joins = Sense.OF in piece and Sense.WORD in sentence.after(piece)
        if scored or (sentence.words(piece).islower() and not (joins or Sense.WORD in piece)):
            break
        last = piece
    name = sentence.words(first, last).strip(_TRIMMED)
    return name[:1].upper() + name[1:], last


def _if_a_name(name: str, request: Request) -> Request | None:
    if len(name) > limits.NAME_CHARACTERS:
        return NotUnderstood(Trouble.TOO_LONG, name[: limits.NAME_CHARACTERS])
    return request if name and len(name.split()) <= _WORDS_PER_NAME else None


def _block_after(piece: Piece, sentence: Sentence) -> WriteSheet:
    roster = sentence.context.roster
    block = sentence.text[piece.end :].lstrip(_TRIMMED)
    return read_stat_block(block, roster.language, roster.game)


def _new_npc(sentence: Sentence) -> Request | None:
    if Sense.NEW_NPC not in sentence:
        return None
    name, last = _name_after(sentence.find(Sense.NEW_NPC)[0], sentence)
    return _if_a_name(name, replace(_block_after(last, sentence), who=name, npc=True))


def _play_as(sentence: Sentence) -> Request | None:
    if Sense.PLAY_AS not in sentence or sentence.has(Sense.ROLL | Sense.SLASH):
        return None
    cue = sentence.find(Sense.PLAY_AS)[0]
    first = sentence.after(cue, DETERMINERS | Sense.PAUSE)
    capital = sentence.words(first)[:1].isupper()
    # « Je joue Esquive », « je joue le MJ » and « je joue la montre » name nobody.
    common = sentence.before(first).among(DETERMINERS) and Sense.WORD in first
    if first.among(Sense.GAME | Sense.GAME_MASTER) or (Sense.TRAIT in first and not first.guessed):
        return None
    if not capital and (common or not first.among(Sense.WORD | Sense.CHARACTER)):
        return None
    name, last = _name_after(cue, sentence)
    if last is first and _is_known(first, sentence):
        name = first.value(Sense.CHARACTER)
    elif Sense.RENAME in cue and sentence.context.speaker:
        return _if_a_name(name, RenameCharacter(None, name))
    if Sense.NEW_CHARACTER in cue and sentence.context.game_master:
        # A GM who types for everyone makes characters that others play.
        return _if_a_name(name, replace(_block_after(last, sentence), who=name))
    request: Request = PlayAs(name)
    if any_among(sentence.pieces[last.index + 1 :], _SCORED):
        block = _block_after(last, sentence)
        request = Several((request, replace(block, who=name))) if block.sheet.scores else request
    return _if_a_name(name, request)


def _casting(sentence: Sentence) -> Request | None:
    """« Chloé joue Solène », from a GM who types for everyone. Either name then serves."""
    if Sense.PLAYS not in sentence or not sentence.context.game_master:
        return None
    cue = sentence.find(Sense.PLAYS)[0]
    player, first = sentence.before(cue), sentence.after(cue)
    proper = all(sentence.words(piece).istitle() for piece in (player, first))
    if not (proper and Sense.WORD in player and first.among(Sense.WORD | Sense.CHARACTER)):
        return None
    name, last = _name_after(cue, sentence)
    sheet = replace(_block_after(last, sentence), who=name)
    return _if_a_name(name, Several((sheet, DefineWord(sentence.words(player).lower(), name))))


def _is_known(name: Piece, sentence: Sentence) -> bool:
    """A typed name that is merely close to another is a new one, and so is a player's own."""
    if Sense.CHARACTER not in name or (name.guessed and not sentence.context.heard):
        return False
    return all(role.player != sentence.words(name) for role in sentence.context.roster.cast)


def _renaming(sentence: Sentence) -> Request | None:
    if Sense.RENAME not in sentence or sentence.has(Sense.TRAIT | Sense.ROLL):
        return None
    cue = sentence.find(Sense.RENAME)[0]
    if sentence.before(cue, Sense.GLUE | Sense.FILLER).among(Sense.WORD | Sense.RELATIVE):
        return None  # « La ville s'appelle … »
    link = next((piece for piece in sentence.find(Sense.BECOMES) if piece.index > cue.index), cue)
    named = [piece for piece in sentence.find(Sense.CHARACTER) if piece.index < link.index]
    if link is cue and Sense.CHARACTER in sentence.after(cue, DETERMINERS):
        named = [link := sentence.after(cue, DETERMINERS)]  # « Rebaptise le garde Sergent. »
    if not (named or sentence.has(Sense.ME | Sense.CHARACTER_WORD)):
        return None
    name, _ = _name_after(link, sentence)
    who = named[0].value(Sense.CHARACTER) if named else None
    return _if_a_name(name, RenameCharacter(who, name))


def _own_word(sentence: Sentence) -> Request | None:
    if Sense.REMOVE in sentence and Sense.OWN_WORD in sentence:
        return ForgetWord(_rest(sentence.find(Sense.OWN_WORD)[0], sentence).lower())
    if not sentence.has(Sense.MEANS | Sense.DEFINE) or not (ends := _phrase(sentence)):
        return None
    first, link = ends
    if not any_among(sentence.pieces[link.index + 1 :], _MEANINGFUL):
        return None
    phrase = sentence.text[first.start : link.start].strip(_TRIMMED).lower()
    return _if_a_name(phrase, DefineWord(phrase, _rest(link, sentence), personal=Sense.MY in first))


def _phrase(sentence: Sentence) -> tuple[Piece, Piece] | None:
    """The first piece of the words being defined, and the link that leads to their meaning."""
    for cue in sentence.find(Sense.DEFINE):
        first = sentence.after(cue, Sense.PAUSE)
        later = sentence.pieces[first.index + 1 :]
        links = [p for p in later if Sense.MEANS in p] or [p for p in later if Sense.PAUSE in p]
        return (first, links[0]) if links else None
    link = sentence.find(Sense.MEANS)[0]
    quotes = [quote for quote in sentence.find(Sense.QUOTE) if quote.index < link.index]
    if len(quotes) == 2 and sentence.after(quotes[1], Sense.PAUSE) is link and Sense.BE not in link:
        return sentence.after(quotes[0]), link
    first = next(p for p in sentence.pieces if p is link or not p.among(Sense.FILLER | Sense.PAUSE))
    return (first, link) if _names_a_roll(first, link, sentence) else None


def _names_a_roll(first: Piece, link: Piece, sentence: Sentence) -> bool:
    """« Mon tir, c'est Armes cinétiques +10 », but not « mon jet, c'est Esquive »."""
    name = [piece for piece in sentence.between(first, link) if Sense.PAUSE not in piece]
    meaning = sentence.after(link, DETERMINERS | Sense.ROLL | Sense.OF)
    own = any_among(name, Sense.WORD | Sense.ATTACK | Sense.WEAPON | Sense.VERB)
    told = any_among(name, Sense.ROLL | Sense.BE | Sense.HAVE | Sense.ME)
    return Sense.MY in first and own and not told and meaning.among(Sense.TRAIT | Sense.DIE)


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
    code = code.strip(_TRIMMED) or "".join(words[-1:] if "-" in "".join(words[-1:]) else ())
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
        name, last = _name_after(sentence.after(cue), sentence)
    rest = sentence.pieces[last.index + 1 :]
    # A sentence about a score is read as one, number words and all.
    worded = sentence.has(Sense.HAS_SCORE | Sense.ROLL) and _count_numbers(rest) < _SCORES_IN_A_LIST
    if worded or not (_count_numbers(rest) and rest[0].among(_SCORED | Sense.PAUSE)):
        return None
    block = _block_after(last, sentence)
    return (
        replace(block, who=name or block.who) if block.sheet.scores or block.sheet.weapons else None
    )


def _pasted_sheet(sentence: Sentence) -> Request | None:
    """A list of scores with nothing said around it, but perhaps whose they are."""
    scores = min(sum(p.among(_SCORED) for p in sentence.pieces), _count_numbers(sentence.pieces))
    opener = sentence.pieces[0]
    named = Sense.CHARACTER in opener and Sense.PAUSE in sentence.after(opener)
    rolling = any_among(sentence.pieces[named:], _ROLLING)
    listed = all(p.among(_SCORED | Sense.NUMBER | Sense.PAUSE) for p in sentence.pieces[named:])
    if scores < (_SCORES_IN_A_PASTE if rolling else 2 if listed else _SCORES_IN_A_LIST):
        return None
    if named:
        return replace(_block_after(opener, sentence), who=opener.value(Sense.CHARACTER))
    return _block_after(EDGE, sentence)


def _count_numbers(pieces: list[Piece]) -> int:
    return sum(bool(piece.numbers) for piece in pieces)
