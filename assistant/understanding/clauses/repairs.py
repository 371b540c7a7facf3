"""What the speaker takes back: « pas surpris », « à plus dix, enfin non, à plus vingt »."""

from msgspec.structs import replace

from assistant.understanding.lexicon.senses import DETAILS, MODIFYING, PADDING, SIGNED, Sense
from assistant.understanding.lexicon.sentence import EDGE, Piece, Sentence, any_among
from assistant.understanding.lexicon.tokens import tokenize

_DENIABLE = DETAILS | (
    Sense.TRAIT
    | Sense.VERB
    | Sense.CHARACTER
    | Sense.GAUGE
    | Sense.BONUS
    | Sense.PENALTY
    | Sense.HELPS
    | Sense.HELPED_BY
    | Sense.SECRET
    | Sense.DIE
    | Sense.OPTION
    | Sense.RETRY
    | Sense.DECLARED_DICE
    | Sense.GAME_MASTER
)
_WITHIN_DENIAL = PADDING | (
    Sense.OF | Sense.IN | Sense.FOR | Sense.TOWARD | Sense.ROLL | Sense.BE | Sense.ADDITION
)
_KINDS = (Sense.CHARACTER, Sense.TRAIT, Sense.TIMES, Sense.DIE, Sense.DECLARED, Sense.SCORE)
_MODIFIER, _DIFFICULTY = "modifier", "difficulty"
_WORDS_WITHIN_REPAIR = 2


def repaired(sentence: Sentence) -> Sentence:
    """Mark what is denied, then put each second thought in the place of the first."""
    sentence = _without_echo(_without_asides(sentence))
    for particle in sentence.find(Sense.TAKEN_OFF):
        taken = sentence.before(particle)
        if taken.among(MODIFYING) and Sense.ARTICLE in sentence.before(taken):
            taken.denied = True
    for cue in sentence.select(Sense.NOT | Sense.REMOVE | Sense.INSTEAD):
        _deny_after(cue, sentence)
    position = 0
    while cues := [
        cue
        for cue in sentence.select(Sense.REPAIR | Sense.HESITATION)
        if cue.index >= position and _takes_back(cue, sentence)
    ]:
        position = cues[0].index + 1
        if (pieces := _with_second_thought(cues[0], sentence)) is not None:
            position -= len(sentence.pieces) - len(pieces)
            sentence = sentence.of(pieces)
    return sentence


def _without_asides(sentence: Sentence) -> Sentence:
    """Drop brackets that hold a remark, and nothing of the game."""
    aside: set[int] = set()
    for bracket in sentence.find(Sense.BRACKET):
        inside = list(sentence.rightward(bracket, Sense.BRACKET_END))
        remark = any_among(inside, Sense.STOP | Sense.THANKS)
        if remark and not any_among(inside, DETAILS | Sense.TRAIT | Sense.DIE):
            aside.update(range(bracket.index, bracket.index + len(inside) + 2))
    kept = [piece for piece in sentence.pieces if piece.index not in aside]
    return sentence.of(kept) if aside and kept else sentence


def _without_echo(sentence: Sentence) -> Sentence:
    """« Interface moins dix, je répète, Interface moins dix » says it once."""
    traits = sentence.find(Sense.TRAIT)
    if len(traits) != 2 or sentence.has(Sense.VERSUS | Sense.OPPOSED | Sense.CHARACTER):
        return sentence
    first, second = ([trait, *sentence.rightward(trait)] for trait in traits)
    same = [(p.senses, p.numbers) for p in first] == [(p.senses, p.numbers) for p in second]
    same &= traits[0].value(Sense.TRAIT) not in sentence.game.field_skills  # Fields may differ.
    return sentence.of(p for p in sentence.pieces if p not in second) if same else sentence


def _takes_back(cue: Piece, sentence: Sentence) -> bool:
    """A mere « euh » does so only between two of a kind: « plus trente, euh, plus vingt »."""
    if Sense.HESITATION not in cue:
        # Overheard, a new sentence with words of its own is the next speaker's « mais non ».
        opens = Sense.STOP in sentence.before(cue, Sense.FILLER)
        wordy = any_among(sentence.rightward(cue, Sense.STOP), Sense.WORD)
        return sentence.context.addressed or not (opens and wordy)
    gap = Sense.PAUSE | Sense.HESITATION | Sense.OF | Sense.TOWARD
    old, new = sentence.before(cue, gap), sentence.after(cue, gap)
    kind = _kind(old, sentence)
    explained = Sense.BECAUSE in sentence.after(new)
    return kind not in (None, Sense.CHARACTER) and kind == _kind(new, sentence) and not explained


def _deny_after(cue: Piece, sentence: Sentence) -> None:
    if Sense.NOT in cue and sentence.before(cue).among(Sense.HELPS | Sense.ENDING):
        sentence.before(cue).denied = True
        return
    for piece in sentence.rightward(cue):
        if Sense.REPAIR in cue and not _is_a_noun(piece, sentence):
            return  # « No penalty » denies; « no, -20 » takes back, comma or not.
        if piece.among(_DENIABLE):
            # One skill in place of another is a rule; « je n'ai pas Escalade » tells of a sheet.
            lacked = sentence.before(cue).among(Sense.HAVE | Sense.WORD) and sentence.has(
                Sense.ROLL | Sense.INSTEAD
            )
            piece.denied = not (Sense.TRAIT in piece and (Sense.INSTEAD in cue or lacked))
            if piece.among(Sense.BONUS | Sense.PENALTY):
                reason = sentence.after(piece, PADDING | Sense.BECAUSE)
                reason.denied = Sense.SITUATION in reason
            return
        if Sense.REMOVE in cue and piece.among(Sense.ME | Sense.THEY):
            continue  # « Enlève-lui le malus ».
        if Sense.SO in piece or not piece.among(_WITHIN_DENIAL):
            return


def _is_a_noun(piece: Piece, sentence: Sentence) -> bool:
    nouns = Sense.BONUS | Sense.PENALTY | Sense.GAUGE | Sense.HELPS | Sense.DECLARED_DICE
    return piece.among(nouns | Sense.ADDITION) or Sense.ROLL in sentence.after(piece)


def _kind(piece: Piece, sentence: Sentence) -> str | None:
    """Pieces of one kind can replace each other."""
    if piece.denied:
        return None
    if piece.among(SIGNED):
        return _MODIFIER
    if Sense.SITUATION in piece:
        situation = piece.value(Sense.SITUATION)
        return _DIFFICULTY if situation in sentence.game.difficulties else situation
    return next((kind for kind in (*_KINDS, Sense.NUMBER) if kind in piece), None)


def _second_thought(cue: Piece, sentence: Sentence) -> list[Piece]:
    """The first clause after the cue that says something, unless it only adds."""
    clause: list[Piece] = []
    words = 0
    for piece in (*sentence.pieces[cue.index + 1 :], EDGE):
        words += Sense.WORD in piece
        if piece.among(Sense.PAUSE | Sense.VERSUS | Sense.INSTEAD):
            if Sense.VERSUS in piece or any(_kind(each, sentence) for each in clause):
                break
            clause = []
        elif words > _WORDS_WITHIN_REPAIR and not any(_kind(each, sentence) for each in clause):
            return []
        else:
            clause.append(piece)
    adds = any_among(clause, Sense.ADDITION | Sense.HELPS) or (
        bool(clause) and Sense.AND in clause[0]
    )
    return [] if adds else clause


def _with_second_thought(cue: Piece, sentence: Sentence) -> list[Piece] | None:
    earlier = sentence.pieces[: cue.index]
    moved: dict[int, Piece | None] = {}
    for new in reversed(_second_thought(cue, sentence)):
        kind = _kind(new, sentence)
        old = _first_thought(kind, [p for p in earlier if p.index not in moved], sentence)
        if old is None:
            continue
        if kind == Sense.TRAIT:
            moved |= dict.fromkeys(piece.index for piece in _whole_sum(old, sentence))
        elif kind == Sense.NUMBER:
            moved |= {old.index: _renumbered(old, new, sentence), new.index: None}
        else:
            moved |= {old.index: new, new.index: None}
            if kind == Sense.DIE and sentence.after(new).among(SIGNED):
                moved |= _moved_bonus(old, new, sentence, moved)
    if not moved:
        return None
    moved[cue.index] = None
    kept = (moved.get(piece.index, piece) for piece in sentence.pieces)
    return [piece for piece in kept if piece is not None]


def _first_thought(kind: str | None, earlier: list[Piece], sentence: Sentence) -> Piece | None:
    if kind is None:
        return None
    for piece in reversed(earlier):
        if _kind(piece, sentence) == kind or (kind == Sense.NUMBER and piece.numbers):
            return piece
    # « À -10, non, difficile »: only the very last thing said can be meant.
    said = [piece for piece in earlier if _kind(piece, sentence)]
    if said and {kind, _kind(said[-1], sentence)} == {_MODIFIER, _DIFFICULTY}:
        return said[-1]
    return None


def _whole_sum(trait: Piece, sentence: Sentence) -> list[Piece]:
    link = sentence.before(trait)
    if Sense.SUM in link and Sense.TRAIT in (first := sentence.before(link)):
        return [first, link, trait]
    return [trait]


def _renumbered(old: Piece, new: Piece, sentence: Sentence) -> Piece:
    """« Deux assistants, non, trois »: the new number takes on the old one's sense."""
    tokens = tokenize(sentence.words(old), sentence.lexicon.language)
    said = next((token.number for token in reversed(tokens) if token.number is not None), None)
    offset = 0 if said is None else old.number - said
    return replace(old, numbers=(*old.numbers[:-1], new.number + offset))


def _moved_bonus(
    old: Piece, new: Piece, sentence: Sentence, moved: dict[int, Piece | None]
) -> dict[int, Piece | None]:
    """Dice whose bonus is new stay with that bonus."""
    if sentence.after(new).index in moved:
        return {}
    return {old.index: None, new.index: new}
