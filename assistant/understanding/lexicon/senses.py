"""What a wording can mean. It may have several senses.

Each is a key of the vocabulary, and `locales/en/vocabulary.toml` says what it is for.
"""

from collections.abc import Container
from enum import StrEnum, auto
from functools import cache


class Sense(StrEnum):
    # Found by the tokenizer, or by elimination.
    WORD = auto()  # In no vocabulary.
    QUANTITY = auto()  # A number that counts something in the story.
    PAUSE = auto()
    STOP = auto()
    QUESTION_MARK = auto()
    BRACKET = auto()
    BRACKET_END = auto()
    QUOTE = auto()

    # From the game's vocabulary and the table's names. These carry ids as their values.
    TRAIT = auto()
    VERB = auto()
    STAT = auto()
    SITUATION = auto()
    ENDING = auto()
    GAUGE = auto()
    USE = auto()
    MOVE = auto()
    OPTION = auto()
    OPPOSITE = auto()
    GAME = auto()
    LANGUAGE = auto()
    CHARACTER = auto()
    NOBODY = auto()  # The name of a copy that does not exist: « Sbire 5 ».
    PICKED = auto()  # Meant by a description, not by name: « les sbires », « le dernier ».
    WEAPON = auto()
    TEMPLATE = auto()  # Never a piece: see `templates.py`.

    # Small words.
    I = auto()  # noqa: E741
    ME = auto()
    MY = auto()
    YOU = auto()
    YOU_ALL = auto()
    YOUR = auto()
    THEY = auto()
    IT = auto()
    IMPERSONAL = auto()
    TAG = auto()
    SOMEONE = auto()
    ALL = auto()
    THEIR = auto()
    ARTICLE = auto()
    INDEFINITE = auto()
    OF = auto()
    FOR = auto()
    IN = auto()
    TOWARD = auto()
    ADDRESSEE = auto()
    CAUSATIVE = auto()  # « Fais faire … à Solène ».
    AND = auto()
    OR = auto()
    BE = auto()
    HAVE = auto()
    RELATIVE = auto()
    GLUE = auto()
    FILLER = auto()
    NOISE = auto()
    OTHER_TIME = auto()
    UNIT = auto()

    # Mood.
    ROLL = auto()
    ORDER = auto()
    WISH = auto()
    WANTS = auto()
    ASKS_US = auto()
    PLEASE = auto()
    SHRUG = auto()
    EXPLAIN = auto()
    SLASH = auto()
    INTERROGATIVE = auto()
    WHETHER = auto()  # Opens a yes-or-no question, with or without its mark.
    HOW_MUCH = auto()
    WHAT_OF_IT = auto()
    INVERTED = auto()  # A subject that makes a question when a hyphen ties it to its verb.
    RULE_TALK = auto()
    IF = auto()
    STORY = auto()
    VERDICT = auto()
    NOT = auto()
    NO_LONGER = auto()
    REMOVE = auto()
    TAKEN_OFF = auto()
    DELETE = auto()
    REPAIR = auto()
    HESITATION = auto()
    WAS = auto()
    CORRECTION = auto()
    ADDITION = auto()
    BECAUSE = auto()
    SO = auto()
    PURPOSE = auto()
    GO_AHEAD = auto()  # After the odds, it rolls.
    YES = auto()
    NO = auto()
    THANKS = auto()
    GREETING = auto()
    WAKE = auto()

    # Numbers.
    NUMBER = auto()
    AT = auto()
    ORDINAL = auto()
    PLUS = auto()
    MINUS = auto()
    BONUS = auto()
    PENALTY = auto()
    SUM = auto()
    LESS = auto()
    SCORE = auto()
    SCORE_WORD = auto()
    HAS_SCORE = auto()
    DECLARED = auto()
    TOTAL = auto()  # « 19 au total ». It becomes the value of a DECLARED piece.
    THREW = auto()
    DOUBLED = auto()
    MARGIN = auto()
    TARGET = auto()  # « DD 15 ». This and the next four are in the vocabularies of games.
    TARGET_WORD = auto()
    DEFENCE_TARGET = auto()  # « Contre CA 15 ».
    LOSS = auto()  # « 1/1d6 ».
    SAVE = auto()  # Makes an aptitude its saving throw.
    COMPANION = auto()  # « Muse ». It is in a game's vocabulary too.
    TIMES = auto()
    REPEATS = auto()  # « Deux jets ».
    HALF = auto()
    DIVIDE = auto()
    DIE = auto()
    DIE_WORD = auto()
    DIFFICULTY_WORD = auto()  # Asks which difficulty, in a game that names its own otherwise.
    MODIFIER_WORD = auto()
    LOOSE_DIE = auto()  # Dice typed without their accent.
    KEEP_HIGH = auto()
    KEEP_LOW = auto()
    AT_LEAST = auto()
    AT_MOST = auto()
    ABOVE = auto()
    BELOW = auto()
    BETWEEN = auto()

    # Who does what.
    EVERYONE = auto()
    EACH = auto()
    BOTH = auto()
    OTHERS = auto()
    OWN_CHARACTERS = auto()
    THOSE_WHO = auto()
    THOSE_WHO_FAILED = auto()
    THOSE_WHO_PASSED = auto()
    ALL_NPCS = auto()
    PLURAL = auto()
    LAST = auto()
    EXCEPT = auto()
    POSSESSIVE = auto()
    VERSUS = auto()
    OPPOSED = auto()
    INSTEAD = auto()
    HELPS = auto()
    HELPED_BY = auto()
    SECRET = auto()
    ODDS = auto()
    RETRY = auto()
    SAME = auto()
    SHOOT = auto()
    AIM = auto()
    STRIKE = auto()  # An attack from close by.
    ATTACK = auto()

    # Changes.
    SUFFER = auto()
    INFLICT = auto()
    REMAINS = auto()
    HEALTH = auto()
    LESS_OF = auto()
    NEARLY = auto()
    BEFORE_ARMOUR = auto()  # Of damage that is not yet the amount taken.
    WHOLLY = auto()
    SPEND = auto()
    HEAL = auto()
    GAIN = auto()
    GIVE = auto()
    AGENT = auto()
    EQUIP = auto()
    LOSE = auto()
    SET = auto()
    FALL = auto()

    # Sheets.
    SHEET = auto()
    CHARACTER_WORD = auto()
    PLAY_AS = auto()
    NEW_CHARACTER = auto()
    PLAYS = auto()
    STOP_PLAYING = auto()
    CREATE = auto()
    NPC = auto()  # At the head of a stat block.
    NEW_NPC = auto()
    SHOW = auto()
    EXPORT = auto()
    RENAME = auto()
    BECOMES = auto()
    CAST = auto()

    # The fight.
    INITIATIVE = auto()
    NEXT_TURN = auto()
    FROM_THE_FIGHT = auto()
    END_FIGHT = auto()

    # The table.
    GAME_MASTER = auto()
    TAKE_SEAT = auto()
    LEAVE = auto()
    CHOOSE = auto()
    GAME_WORD = auto()
    FORBID = auto()
    DECLARED_DICE = auto()
    SCALE = auto()
    DEFINE = auto()
    TEACH = auto()
    CALL = auto()
    MEANS = auto()
    OWN_WORD = auto()
    SETUP = auto()
    LIST_WORDS = auto()
    LINK = auto()
    UNDO = auto()
    HISTORY = auto()
    RECAP = auto()
    TONIGHT = auto()
    LAST_EVENING = auto()
    CSV = auto()
    MARKDOWN = auto()
    STATISTICS = auto()
    HELP = auto()

    # A sense stands in for the set that holds only it: `Sense.I | Sense.ME | PADDING`.
    @cache
    def __or__(self, other: "Senses") -> "frozenset[Sense]":
        return frozenset((self, other)) if isinstance(other, Sense) else other.union((self,))

    @cache
    def __ror__(self, other: "frozenset[Sense]") -> "frozenset[Sense]":
        return other.union((self,))

    def isdisjoint(self, others: "Container[Sense]") -> bool:
        return self not in others


Senses = Sense | frozenset[Sense]

NOTHING = frozenset[Sense]()
SIGNED = Sense.PLUS | Sense.MINUS
MODIFYING = SIGNED | Sense.SITUATION
DETERMINERS = Sense.ARTICLE | Sense.MY | Sense.YOUR | Sense.THEIR
SUBJECTS = Sense.I | Sense.YOU | Sense.THEY
SPEAKER = Sense.I | Sense.ME | Sense.MY
KEEPING = Sense.KEEP_HIGH | Sense.KEEP_LOW
NAMING = Sense.CHARACTER | Sense.EVERYONE | Sense.OTHERS
UNKNOWN = Sense.WORD | Sense.NOISE
# What may stand between two pieces that belong together.
PADDING = DETERMINERS | Sense.FILLER | Sense.GLUE
# What says something of a roll, beyond who and which trait.
DETAILS = MODIFYING | (
    Sense.NUMBER
    | Sense.SCORE
    | Sense.DECLARED
    | Sense.DOUBLED
    | Sense.MARGIN
    | Sense.TARGET
    | Sense.DEFENCE_TARGET
    | Sense.LOSS
    | Sense.TIMES
    | Sense.HALF
)
ORDERING = Sense.ORDER | Sense.ROLL | Sense.SLASH
