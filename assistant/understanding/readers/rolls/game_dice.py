"""Dice that a test names: each face of real ones, dice added to it, and what it costs."""

from assistant.understanding.lexicon.senses import DETERMINERS, SIGNED, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence
from rules.dice import Dice, parse

_BETWEEN_FACES = Sense.AND | Sense.INDEFINITE | Sense.PAUSE
_FACE = Sense.NUMBER | Sense.DECLARED


def faces_after(declared: Piece, sentence: Sentence) -> list[Piece]:
    """« J'ai fait 7 et 14 », « j'ai fait 6, 6, 3 et 1 », in a game that throws several dice."""
    faces = [declared]
    face = _FACE | SIGNED if sentence.game.faces.start < 0 else _FACE  # Fate dice have signs.
    while sentence.game.throws_several:
        following = sentence.after(faces[-1], _BETWEEN_FACES)
        is_an_amount = Sense.GAUGE in sentence.after(following, Sense.OF)
        is_bare = following.among(face) and Sense.AT not in following and not is_an_amount
        first = sentence.tokens[following.tokens.start] if is_bare else None
        begins_with_it = first and (first.number is not None or following.among(SIGNED))
        if not begins_with_it or Sense.REPAIR in sentence.before(following):
            break
        faces.append(following)
    # One signed number is a modifier: « j'ai fait -1, +2 pour mon aspect ».
    return [] if len(faces) == 2 and faces[1].among(SIGNED) else faces[1:]


def is_the_games_own(die: Piece, sentence: Sentence) -> bool:
    """Whether these are the dice of its tests."""
    count = die.numbers[0] if die.numbers[1:] else 1
    return bool(die.numbers) and len(sentence.game.faces) == count * (die.number - 1) + 1


def added_dice(die: Piece, sentence: Sentence) -> Dice | None:
    """« Perception +1d4 », « avec un d4 ». The dice of the test itself are not added to it."""
    dice = Dice.of(die.numbers[0] if die.numbers[1:] else 1, die.number)
    if not sentence.game.takes_target or is_the_games_own(die, sentence):
        return None
    sign, source = sentence.before(die, DETERMINERS), source_of(die, sentence)
    is_its_own = source and Sense.SITUATION in sentence.after(die, DETERMINERS | Sense.OF)
    if Sense.LESS in sign or (source and sentence.game.situations[source].dice.startswith("-")):
        return -dice
    return dice if is_its_own or sign.among(Sense.SUM | Sense.TOWARD | Sense.ADDITION) else None


def source_of(die: Piece, sentence: Sentence) -> str | None:
    """The nearest situation that adds dice: « le d4 de Bénédiction » is one die, not two."""
    known, named = sentence.game.situations, sentence.affirmed(Sense.SITUATION)
    nearest_first = sorted(named, key=lambda piece: abs(piece.index - die.index))
    keys = (piece.value(Sense.SITUATION) for piece in nearest_first)
    return next((key for key in keys if key in known and known[key].dice), None)


def loss_of(piece: Piece, sentence: Sentence) -> tuple[Dice, ...]:
    """« 1/1d6 », « zéro sur un dé quatre »: the loss on a success, then on a failure."""
    notation = ""
    for token in sentence.tokens[piece.tokens.start : piece.tokens.stop]:
        senses = sentence.lexicon.senses_of(token)
        if token.number is not None:
            notation += str(token.number)
        elif Sense.SUM in senses:
            notation += "+"
        else:
            notation += "d" if token.word == "d" or Sense.DIE_WORD in senses else "/"
    amounts = [Dice((), int(it)) if it.isdigit() else parse(it) for it in notation.split("/")]
    return tuple(amount for amount in amounts if amount is not None)
