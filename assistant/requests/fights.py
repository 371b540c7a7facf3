"""Requests about a fight: its order, lasting effects, damage that waits, and ammunition."""

from msgspec import Struct

from assistant.requests.base import Said, Who
from rules.dice import Dice
from rules.sheet import LastingEffect


class Entrant(Struct, frozen=True, omit_defaults=True):
    """One character's initiative. With neither a total nor a die, it is rolled."""

    who: Who
    total: int | None = None
    die: int | None = None  # A real one. A figure that the die cannot show is a total.
    modifier: int = 0


class StartFight(Said, tag="StartFight"):
    """Initiative. With no entrants, for everyone. In a fight, those named join it."""

    entrants: tuple[Entrant, ...] = ()
    but: tuple[Who, ...] = ()  # Left out of everyone.
    modifier: int = 0  # For all who roll.
    again: bool = False  # Everyone means those who are already fighting.
    secret: bool = False
    also: tuple[str, ...] = ()  # Still backstage, and named: everyone includes them.


class NextTurn(Said, tag="NextTurn"):
    new_round: bool = False  # Pass over what is left of this one.
    to: str | None = None  # Pass over those who come before this character.
    ending: str | None = None  # Whose turn the speaker takes it to be.
    number: int | None = None  # Of the new round. If it has already begun, nothing moves.


class DelayTurn(Said, tag="DelayTurn"):
    """Act later in this round: after a character, or else last."""

    who: Who
    after: Who = None


class LeaveFight(Said, tag="LeaveFight"):
    who: Who


class EndFight(Said, tag="EndFight"):
    pass


class SetEffect(Said, tag="SetEffect"):
    who: tuple[Who, ...]
    effect: LastingEffect


class LiftEffects(Said, tag="LiftEffects"):
    """Lift those that fit a pattern, whose blank fields fit any. With no patterns, all of them."""

    who: tuple[Who, ...]
    patterns: tuple[LastingEffect, ...] = ()
    sign: int = 0  # Only the bonuses (1), or only the penalties (-1).
    one: bool = False  # Only the latest that fits.


class OfferChoice(Struct, frozen=True, omit_defaults=True):
    """Some of the offers of damage that wait. A blank field fits any."""

    batch: int | None = None
    who: tuple[str, ...] = ()
    rank: int | None = None  # Only one of those, counted from 0.

    def covers(self, batch: int, who: str) -> bool:
        return self.batch in (None, batch) and (not self.who or who in self.who)


class ApplyOffers(Said, tag="ApplyOffers"):
    which: OfferChoice = OfferChoice()


class DeclineOffers(Said, tag="DeclineOffers"):
    which: OfferChoice = OfferChoice()


class ChangeOffers(Said, tag="ChangeOffers"):
    """They stay open."""

    which: OfferChoice = OfferChoice()
    amount: int | None = None  # The final one, whatever the armour.
    extra: Dice | None = None
    halved: bool = False
    doubled: bool = False
    without_armour: bool = False


class Reload(Said, tag="Reload"):
    """Fill a weapon or, given `rounds`, say how many it holds now."""

    who: Who
    weapon: str | None = None
    rounds: int | None = None
    is_capacity: bool = False  # Those rounds are all that its magazine can hold.
    relative: bool = False  # They are added to those that it holds.


class ShowAmmunition(Said, tag="ShowAmmunition"):
    who: Who
    weapon: str | None = None


OrderRequest = StartFight | NextTurn | DelayTurn | LeaveFight | EndFight
OfferRequest = ApplyOffers | DeclineOffers | ChangeOffers
FightRequest = OrderRequest | OfferRequest | SetEffect | LiftEffects | Reload | ShowAmmunition
