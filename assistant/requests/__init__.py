"""What can be asked. A sentence, a slash command and a button all build these."""

from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct

from assistant.requests import campaign, characters, fights, rolls, rulebook, table, upkeep
from assistant.requests.base import Said, Who


class Slot(StrEnum):
    """What a question asks for, and so how the values of its choices are worded."""

    TRAIT = "trait"  # Choices are traits.
    WHO = "who"  # Choices are characters.
    OPPONENT = "opponent"  # Choices are characters.
    SCORE = "score"  # `who`'s score in the trait `subject`.
    NUMBER = "number"  # What the number `subject` is: `bonus`, `penalty`, `score` or `die`.
    MODIFIER = "modifier"  # How much the modifier is. Choices are signed numbers.
    AMOUNT = "amount"  # How much of the gauge or situation `subject`.
    VERSION = "version"  # Which of two linked tables' versions to keep.
    CONFIRM = "confirm"  # Whether to carry out the draft.
    CHOICE = "choice"  # Choices are weapons, kinds of armour or degrees of a situation.
    USE = "use"  # How to spend a point. Choices are the game's uses.
    AUDIENCE = "audience"  # Who may know a result. Choices are `secret` and `public`.
    INTENT = "intent"  # What is wanted. Choices are intents, and a yes takes the first.


class Choice(Struct, frozen=True):
    value: str | int
    request: "Request"


class Remarks(Struct, frozen=True):
    """What the reply should add about the way a sentence was read."""

    left_aside: tuple[str, ...] = ()  # Figures and rule words that were not used, as typed.
    rival: Choice | None = None  # Another reading, to offer as a button. Its value is an intent.
    tentative: bool = False  # Overheard in a story: if the table refuses it, it was no order.


class Question(Said, tag="Question"):
    """One more thing is needed. The draft keeps what was already said."""

    slot: Slot
    draft: "Request | None" = None
    choices: tuple[Choice, ...] = ()
    who: Who = None
    subject: str = ""
    left_aside: tuple[str, ...] = ()  # The words that the draft to confirm does not use.


class Several(Said, tag="Several"):
    """The parts of one change, such as the sheets of a file. They are undone together."""

    requests: "tuple[Request, ...]"


class InTurn(Said, tag="InTurn"):
    """Requests of one message. Each has its own entry and audience; a refusal undoes them all."""

    requests: "tuple[Request, ...]"


class NeverMind(Said, tag="NeverMind"):
    """Drop the pending question. With none, it is a courtesy that needs a word at most."""


class Chatter(Said, tag="Chatter"):
    """Overheard, and not for us."""


class Repeat(Said, tag="Repeat"):
    """Say the last reply again."""


class Trouble(StrEnum):
    NO_REQUEST = "no_request"
    UNSERVED = "unserved"  # Not something that Souffleur does.
    NO_ALARM = "no_alarm"  # A reminder at a given time.
    UNREAD = "unread"  # Its topic is plain, and no more than that.
    NOT_AN_ORDER = "not_an_order"  # « Ne lance pas l'Esquive. »
    TOO_LONG = "too_long"
    TOO_MANY_TESTS = "too_many_tests"
    ABSURD_NUMBER = "absurd_number"
    BAD_DICE = "bad_dice"
    NO_LAST_ROLL = "no_last_roll"
    UNKNOWN_CHARACTER = "unknown_character"
    ONE_AT_A_TIME = "one_at_a_time"  # Several characters on one side of an opposed test.


class NotUnderstood(Said, tag="NotUnderstood"):
    """`subject` is the user's own words at fault; `topic`, the intent that they seemed to have."""

    trouble: Trouble = Trouble.NO_REQUEST
    subject: str = ""
    topic: str = ""


Request = (
    rolls.RollRequest
    | characters.SheetRequest
    | characters.StateRequest
    | fights.FightRequest
    | campaign.CampaignRequest
    | upkeep.UpkeepRequest
    | table.TableRequest
    | rulebook.RulebookRequest
    | Question
    | Several
    | InTurn
    | NeverMind
    | Chatter
    | Repeat
    | NotUnderstood
)


def together(requests: Sequence[Request]) -> Request:
    return Several(tuple(requests)) if len(requests) > 1 else requests[0]
