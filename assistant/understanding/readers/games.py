"""Choosing a game, and asking which there are."""

from collections.abc import Iterator
from functools import cache

import locales
from assistant.requests.table import ChooseGame, ListGames
from assistant.understanding import templates
from assistant.understanding.candidates import Candidate, Intent
from assistant.understanding.lexicon.patterns import places
from assistant.understanding.lexicon.phrases import Phrases, keys_of
from assistant.understanding.lexicon.senses import Sense
from assistant.understanding.lexicon.sentence import EDGE, Piece, Sentence, any_among

_AFTER_A_NAME = Sense.PAUSE | Sense.TONIGHT | Sense.PLEASE
_AROUND_A_NAME = Sense.FILLER | Sense.GLUE
_LONGEST_NAME = 12  # Pieces.


def read_games(sentence: Sentence) -> Iterator[Candidate]:
    named = sentence.find(Sense.GAME)
    if not (named or sentence.has(Sense.CHOOSE | Sense.GAME_WORD)):
        return
    chosen = False
    for found in templates.find("games", sentence):
        if found.name == "list":
            yield found.candidate(Intent.SHOW, ListGames())
        elif (said := found.pieces("text")) and not any_among(said, Sense.LANGUAGE):
            chosen = True
            game, name = _game_from(said[0], sentence)
            lead = [
                piece for piece in found.candidate(Intent.SETUP, game).used if piece not in said
            ]
            cues = ["template game", "known game" if name[0] in named else "other game"]
            yield Candidate(Intent.SETUP, game, name[0], [*lead, *name], cues)
    if named and not chosen:
        game, name = _game_from(_start_of_title(named[0], sentence), sentence)
        yield Candidate(Intent.SETUP, game, named[0], name)


def _game_from(first: Piece, sentence: Sentence) -> tuple[ChooseGame, list[Piece]]:
    """A known name counts only if no other word or edition goes with it: else it is as typed."""
    rest = sentence.pieces[first.index : first.index + _LONGEST_NAME]
    game, end = _longest_known(first.tokens.start, sentence)
    known = [piece for piece in rest if piece.tokens.start < end]
    if game and known[-1].tokens.stop == end and not _goes_on(known[-1], sentence):
        return ChooseGame(game), known
    name = [first]
    for piece in rest[1:]:
        if piece.among(_AFTER_A_NAME) and not _is_an_edition(sentence.after(piece), sentence):
            break
        name.append(piece)
    while len(name) > 1 and name[-1].among(_AROUND_A_NAME):
        name.pop()
    return ChooseGame(sentence.words(name[0], name[-1])), name


def _longest_known(start: int, sentence: Sentence) -> tuple[str, int]:
    """Its id, and the token at which it ends."""
    language, tokens = sentence.lexicon.language, sentence.tokens[start : start + _LONGEST_NAME]
    keys = [keys_of(token, language) for token in tokens]
    matches = _names(language).matches(keys, list(tokens), 0)
    found = ((start + end, entry.senses[Sense.GAME][0]) for end, entry, _ in matches)
    end, game = max(found, default=(start, ""))
    return game, end


def _goes_on(last: Piece, sentence: Sentence) -> bool:
    following = sentence.after(last)
    if following is not EDGE and Sense.PAUSE in following:
        return _is_an_edition(sentence.after(following), sentence)
    titled = sentence.words(following).istitle() and Sense.CHARACTER not in following
    return Sense.WORD in following or titled or _is_an_edition(following, sentence)


def _is_an_edition(piece: Piece, sentence: Sentence) -> bool:
    words = sentence.words(piece).lower()
    return Sense.ORDINAL in piece or words.removeprefix("v")[:1].isdigit()


def _start_of_title(name: Piece, sentence: Sentence) -> Piece:
    """A known name may be only the end of another game's title."""
    previous = sentence.before(name, Sense.OF)
    return previous if Sense.WORD in previous else name


@cache
def _names(language: str) -> Phrases:
    index = Phrases(language)
    for section in locales.data(language, "games").values():
        for game, patterns in section.items():
            for pattern in patterns:
                index.add(places(pattern, {}), Sense.GAME, game)
    return index
