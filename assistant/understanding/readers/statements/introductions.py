"""Presenting a character: the words that lead to its name, and what is said before its scores."""

from assistant.understanding.lexicon.senses import DETERMINERS, SIGNED, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence
from assistant.understanding.readers.statements.names import SCORED, said

_NO_NAME = Sense.GAME | Sense.GAME_MASTER


def introduction_in(sentence: Sentence) -> Piece | None:
    """The piece before the name of the character that the speaker takes."""
    for cue in sentence.find(Sense.PLAY_AS):
        if _leads_to_a_name(cue, sentence):
            return cue
    context = sentence.context
    # Scores given before any name are kept under the player's own.
    plays = any(it.name == context.speaker != it.player for it in context.roster.cast)
    for found in [] if plays or context.game_master else said(sentence, "introduces"):
        cue = found.covered[-1]
        first = sentence.after(cue, Sense.PAUSE)
        presents = Sense.MY in found.covered[0] or len(sentence.select(SCORED)) > 1
        if presents and Sense.ARTICLE in first and Sense.WORD in (title := sentence.after(first)):
            # « Mon investigateur, c'est le docteur Roux ».
            first = title if _is_capitalised(title, sentence) else sentence.after(title)
        if _is_capitalised(first, sentence) and not first.among(_NO_NAME | SCORED | Sense.ROLL):
            return cue
    return None


def end_of_description(name: Piece, sentence: Sentence) -> int:
    """Where the scores begin in « Victor, un ancien poilu de 52 ans. FOR 70, … »."""
    line_end = (sentence.text + "\n").index("\n", name.end)
    line = [it for it in sentence.pieces[name.index + 1 :] if it.end <= line_end]
    figure = next((it for it in line if it.numbers and Sense.QUANTITY not in it), None)
    if figure is None:
        return line_end
    if Sense.HAS_SCORE in figure:  # « Il a 70 en Infosec ».
        tokens = (sentence.tokens[at] for at in figure.tokens)
        return next(token.start for token in tokens if token.number is not None)
    if names_its_stat(figure, sentence):
        return figure.start
    label = sentence.before(figure, Sense.PAUSE)
    if label not in line:
        return name.end
    if label.among(SCORED) and not figure.among(Sense.DIE | SIGNED):
        return label.start
    last = label if figure.among(Sense.DIE | SIGNED | Sense.NUMBER) else figure
    return max(name.end, min(piece.start for piece in sentence.around(last)))


def names_its_stat(figure: Piece, sentence: Sentence) -> bool:
    """« Niveau 4 » is one piece, which in a game without levels is the score of a roll."""
    first = sentence.tokens[figure.tokens.start]
    return Sense.SCORE in figure and Sense.STAT in sentence.lexicon.senses_of(first)


def _leads_to_a_name(cue: Piece, sentence: Sentence) -> bool:
    """« Je joue Esquive », « je joue le MJ » and « je joue la montre » name nobody."""
    first = sentence.after(cue, DETERMINERS | Sense.PAUSE)
    if first.among(_NO_NAME) or (Sense.TRAIT in first and not first.guessed):
        return False
    if Sense.WORD in first and sentence.before(first).among(DETERMINERS):  # « Le docteur Armand ».
        return _is_capitalised(first, sentence) or _is_capitalised(sentence.after(first), sentence)
    return _is_capitalised(first, sentence) or first.among(Sense.WORD | Sense.CHARACTER)


def _is_capitalised(piece: Piece, sentence: Sentence) -> bool:
    return sentence.words(piece)[:1].isupper()
