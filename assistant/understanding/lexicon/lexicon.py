"""Every wording that a table knows: its language's, its game's, and its own names."""

from collections.abc import Collection, Iterable
from functools import cache, cached_property, lru_cache

import locales
from assistant.understanding.context import Role, Roster, split_number
from assistant.understanding.lexicon.misspelling import SHORTEST_MISSPELT, misspelt
from assistant.understanding.lexicon.patterns import places
from assistant.understanding.lexicon.phrases import Phrases, Wording, keys_of, stem
from assistant.understanding.lexicon.senses import Sense
from assistant.understanding.lexicon.sounds import sound_of
from assistant.understanding.lexicon.tokens import Token, fold, tokenize
from rules.games import GAMES
from rules.sheet import split_field

_SECTIONS = {
    "verbs": Sense.VERB,
    "situations": Sense.SITUATION,
    "endings": Sense.ENDING,
    "gauges": Sense.GAUGE,
    "uses": Sense.USE,
    "moves": Sense.MOVE,
    "options": Sense.OPTION,
    "opposites": Sense.OPPOSITE,
}
_PUNCTUATION = {
    Sense.PAUSE: ',;:()"·.!?\n',
    Sense.STOP: ".!?\n",
    Sense.QUESTION_MARK: "?",
    Sense.BRACKET: "(",
    Sense.BRACKET_END: ")",
    Sense.QUOTE: '"',
}
# Only these are worth a guess at a misspelling: a wrong guess at a small word does more harm.
GUESSABLE = (
    (Sense.TRAIT | Sense.STAT | Sense.VERB | Sense.CHARACTER | Sense.WEAPON | Sense.SITUATION)
    | (Sense.GAUGE | Sense.ODDS | Sense.RETRY | Sense.PENALTY | Sense.BONUS | Sense.PLUS)
    | (Sense.MINUS | Sense.HISTORY | Sense.NEXT_TURN | Sense.INITIATIVE)
)
# Their patterns are full of everyday words, which must not attract guesses.
_SPELT_RIGHT = Sense.VERB | Sense.PLUS | Sense.MINUS
_SHORTEST_ABBREVIATION = 5
SPECIALISATION = "specialisation"

IndexedName = tuple[tuple[str, ...], Sense, str]
"""The words of a name, what it names, and which one."""


class _Index:
    def __init__(self, language: str) -> None:
        self.language = language
        self.phrases = Phrases(language)
        self.names: list[IndexedName] = []
        self._shortest_guesses: list[tuple[Wording, int]] = []

    def add_patterns(self, patterns: Iterable[str], sense: Sense, value: str = "") -> None:
        macros = locales.data(self.language, "vocabulary")["macros"]
        for pattern in patterns:
            wording = self.phrases.add(places(pattern, macros), sense, value)
            if sense in GUESSABLE and sense not in _SPELT_RIGHT:
                self._shortest_guesses.append((wording, SHORTEST_MISSPELT))

    def add_names(self, names: Iterable[str], sense: Sense, value: str) -> None:
        """A name is plain text, whatever signs it holds."""
        for words in filter(None, map(self.words_of, names)):
            self._shortest_guesses.append((self.phrases.add_words(words, sense, value), 0))
            self.names.append((words, sense, value))

    def words_of(self, name: str) -> tuple[str, ...]:
        return tuple(token.word for token in tokenize(name, self.language))

    @cached_property
    def guessable(self) -> set[str]:
        """The words that an unknown one may be taken for, once all wordings are added."""
        return {
            word
            for wording, shortest in self._shortest_guesses
            for word in wording.words()
            if len(word) >= shortest
        }

    @cached_property
    def named(self) -> set[str]:
        return {value for _, _, value in self.names}


@cache
def _game_index(language: str, game: str) -> _Index:
    index = _Index(language)
    vocabulary = locales.data(language, "vocabulary")
    for sense, marks in _PUNCTUATION.items():
        index.phrases.add([tuple((mark,) for mark in marks)], sense)
    for name, patterns in vocabulary["senses"].items():
        index.add_patterns(patterns, Sense(name))
    replaced = locales.terms(language, game, "replaces").get("wordings", ())
    index.phrases.forget(map(index.words_of, replaced))
    for name, patterns in locales.terms(language, game, "senses").items():
        index.add_patterns(patterns, Sense(name))
    for section, sense in _SECTIONS.items():
        for key, patterns in locales.terms(language, game, section).items():
            index.add_patterns(patterns, sense, key)
    for source in (language, *vocabulary["borrows_from"]):
        for section, sense in (("traits", Sense.TRAIT), ("stats", Sense.STAT)):
            for key, names in locales.terms(source, game, section).items():
                index.add_names(names, sense, key)
    for key, patterns in locales.data(language, "games")["names"].items():
        index.add_patterns(patterns, Sense.GAME, key)
    for key in locales.LANGUAGES:
        index.add_patterns(locales.data(key, "choice")["phrases"], Sense.LANGUAGE, key)
    return index


def _table_index(roster: Roster, shared: _Index) -> _Index:
    index = _Index(roster.language)
    taken = {index.words_of(role.name) for role in roster.cast}
    for role in roster.cast:
        if role.serves:  # Its master's name may be part of its own.
            index.add_names([role.name], Sense.CHARACTER, role.name)
            continue
        # A player's name, or one word of a long name, stands for the character.
        parts = [part for part in role.name.split() if part.istitle() and len(part) > 2]
        others = [name for name in (role.player, split_number(role.name)[0], *parts) if name]
        free = [name for name in dict.fromkeys(others) if index.words_of(name) not in taken]
        index.add_names([role.name, *free], Sense.CHARACTER, role.name)
    for trait in roster.traits:
        skill, field = split_field(trait)
        if field:
            skills = locales.terms(roster.language, roster.game, "traits").get(skill, [skill])
            joined = [f"{name} {joint} {field}" for name in skills for joint in ("", ":", "(")]
            index.add_names(joined, Sense.TRAIT, trait)
            index.add_names([field], Sense.VERB, trait)
        elif trait not in shared.named:
            # « Arc » is enough for « Tir à l'arc ».
            *lead, last = index.words_of(trait) or ("",)
            any_name = GAMES[roster.game].terms.free_traits
            short = [last] if any_name and lead and len(last) > 2 else []
            index.add_names([trait, *short], Sense.TRAIT, trait)
    index.add_names(roster.specialisations, Sense.SITUATION, SPECIALISATION)
    for name in roster.weapons:
        index.add_names({name, _short_name(name, shared)}, Sense.WEAPON, name)
    for name in roster.house_situations:
        if name not in locales.terms(roster.language, roster.game, "situations"):
            index.add_names([name], Sense.SITUATION, name)
    return index


def _short_name(weapon: str, shared: _Index) -> str:
    """Its first word, unless that is the verb of any attack: « Attaque sournoise »."""
    first, *others = weapon.split() or [weapon]
    tokens = tokenize(first, shared.language)[:1]
    keys = [keys_of(token, shared.language) for token in tokens]
    meanings = shared.phrases.matches(keys, tokens, 0) if tokens else ()
    is_a_verb = any(Sense.ATTACK in entry.senses for _, entry, _ in meanings)
    return others[-1] if is_a_verb and others else first


class Lexicon:
    def __init__(self, roster: Roster) -> None:
        self.language = roster.language
        self.game = GAMES[roster.game].terms
        self._shared = shared = _game_index(roster.language, roster.game)
        self._own = own = _table_index(roster, shared)
        self.indexes = (shared.phrases, own.phrases)
        self.groups: dict[str, list[Role]] = {}  # By the name that copies share.
        for role in roster.cast:
            self.groups.setdefault(split_number(role.name)[0], []).append(role)
        self.names = shared.names + own.names
        self.nearest_word = lru_cache(maxsize=2048)(self._nearest_word)

    def knows(self, word: str) -> bool:
        shared, own = self.indexes
        # Most known words begin a wording, which spares a one-shot command the list of them all.
        return word in shared.first_keys or word in own.words or word in shared.words

    def senses_of(self, token: Token) -> Collection[Sense]:
        """What a word means when it stands alone."""
        alone = self.indexes[0].matches([keys_of(token, self.language)], [token], 0)
        return [sense for _, entry, _ in alone for sense in entry.senses]

    def _nearest_word(self, word: str) -> list[str]:
        """The known words that an unknown one is an obvious misspelling of."""
        if len(word) >= _SHORTEST_ABBREVIATION and len(begun := self._words_begun_by(word)) == 1:
            return begun
        return misspelt(word, self._guessable, self.language)

    @cached_property
    def _guessable(self) -> list[str]:
        return sorted(self._shared.guessable | self._own.guessable)

    def _words_begun_by(self, start: str) -> list[str]:
        alike = self._trait_words_by_start.get(start[:_SHORTEST_ABBREVIATION], ())
        begun = {trait: word for trait, word in alike if word.startswith(start)}
        return [stem(word) for word in begun.values()]

    @cached_property
    def _trait_words_by_start(self) -> dict[str, list[tuple[str, str]]]:
        found: dict[str, list[tuple[str, str]]] = {}
        for trait, word in sorted({(t, word) for name, t in self._trait_words for word in name}):
            found.setdefault(word[:_SHORTEST_ABBREVIATION], []).append((trait, word))
        return found

    @cached_property
    def by_sound(self) -> dict[str, dict[Sense, tuple[str, ...]]]:
        """The names, by the sound of all their words together."""
        found: dict[str, dict[Sense, tuple[str, ...]]] = {}
        for words, sense, value in self.names:
            named = found.setdefault("".join(sound_of(w, self.language) for w in words), {})
            named[sense] = tuple(dict.fromkeys((*named.get(sense, ()), value)))
        return found

    def abbreviated(self, words: list[str]) -> tuple[str, ...]:
        """The traits whose names these words begin, word for word: « arme cin »."""
        starts = [stem(fold(word)) for word in words]
        return tuple(
            dict.fromkeys(
                trait
                for name, trait in self._traits_by_start.get(starts[0][:3], ())
                if len(name) >= len(starts) and all(map(str.startswith, name, starts))
            )
        )

    @cached_property
    def _traits_by_start(self) -> dict[str, list[tuple[list[str], str]]]:
        found: dict[str, list[tuple[list[str], str]]] = {}
        for name, trait in self._trait_words:
            found.setdefault("".join(name)[:3], []).append((name, trait))
        return found

    @cached_property
    def _trait_words(self) -> list[tuple[list[str], str]]:
        return [
            ([word for word in words if len(word) > 2], value)
            for words, sense, value in self.names
            if sense is Sense.TRAIT and not split_field(value)[1]
        ]


@lru_cache(maxsize=256)
def lexicon_of(roster: Roster) -> Lexicon:
    return Lexicon(roster)
