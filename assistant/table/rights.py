"""A table as one sender sees it: who they are there, and what they may know and do."""

from collections.abc import Iterable
from functools import partial
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from assistant.messages import Message, Sender, Standing
from assistant.requests import Slot
from assistant.table.model.outcomes import Ruled
from assistant.table.model.state import Character, Player, Table
from assistant.table.storage.journal import Entry, Journal, Status
from rules.game import Game
from rules.games import GAMES
from rules.rulings import RefusedError
from rules.sheet import Sheet

ANSWER_SECONDS = 15 * 60  # Later, a name or a skill is a new request and no answer.
OVERHEARD_ANSWER_SECONDS = 3 * 60
_STILL_OPEN_NEXT_WEEK = (Slot.SCORE, Slot.CONFIRM)


class TableView(Struct):
    table: Table
    journal: Journal
    message: Message
    now: float

    @property
    def sender(self) -> Sender:
        return self.message.sender

    @property
    def game(self) -> Game:
        return GAMES[self.table.setup.game]

    @property
    def player(self) -> Player:
        return self.table.players.get(self.sender.id) or Player(self.sender.name)

    @property
    def is_anonymous(self) -> bool:
        return self.sender.standing is Standing.ANONYMOUS

    @property
    def is_host(self) -> bool:
        return self.sender.standing is Standing.HOST

    @property
    def is_game_master(self) -> bool:
        seated = self.table.setup.game_master
        return self.is_host or (seated is not None and seated.id == self.sender.id)

    @property
    def has_authority(self) -> bool:
        """At a table with no GM, all are equal."""
        return self.is_game_master or not (self.table.setup.game_master or self.is_anonymous)

    @property
    def confidant(self) -> Sender:
        """Who is told the secrets."""
        return self.sender if self.is_game_master else self.table.setup.game_master or self.sender

    @property
    def sees_hidden(self) -> bool:
        return self.message.private and self.has_authority

    def require_authority(self, reason: str = "game_master_only") -> None:
        self.require_name()
        if not self.has_authority:
            raise RefusedError(reason)

    def require_name(self) -> None:
        if self.is_anonymous:
            raise RefusedError("anonymous")

    def plays(self, name: str) -> bool:
        character = self.find(name)
        return character.owner == self.sender.id if character else name == self.sender.name

    def controls(self, name: str) -> bool:
        return self.has_authority or self.plays(name)

    def require_control(self, name: str) -> None:
        self.require_name()
        if not self.controls(name):
            raise RefusedError("not_yours", who=name)

    def find(self, name: str) -> Character | None:
        characters, folded = self.table.characters, name.casefold()
        alike = (one for one in characters.values() if one.name.casefold() == folded)
        return characters.get(name) or next(alike, None)

    def spelled(self, name: str | None) -> str | None:
        """A name as its character bears it, if there is one."""
        character = self.find(name) if name else None
        return character.name if character else name

    def sheet(self, name: str | None) -> Sheet:
        character = self.table.characters.get(name or "")
        return character.sheet(self.table.setup.game) if character else Sheet()

    def cast(self) -> list[Character]:
        """The characters whose names may be said in the reply."""
        return [c for c in self.table.in_play if self.sees_hidden or not c.backstage]

    def may_see(self, entry: Entry) -> bool:
        body = entry.body
        return (self.has_authority or not body.secret) and (self.sees_hidden or not body.hidden)

    def is_of_this_game(self, entry: Entry) -> bool:
        return entry.body.game == self.table.setup.game

    def entry(self, number: int | None) -> Entry | None:
        entry = None if number is None else self.journal.get(number)
        return entry if entry and self.may_see(entry) else None

    def latest_ruling(self, entry: Entry) -> Entry:
        """The entry that now stands for the same dice."""
        while entry.status is Status.AMENDED:
            later = [e for e in self.journal.children(entry.id) if e.status is not Status.UNDONE]
            if not later:  # Erased with the player who made it.
                break
            entry = later[-1]
        return self._with_names_now(entry)

    def first_ruling(self, entry: Entry) -> Entry:
        """The entry that rolled the dice."""
        while (parent := self.journal.get(entry.body.parent or 0)) and entry.body.amends:
            entry = parent
        return entry

    def table_roll(self, character: str | None = None, sender: str | None = None) -> Entry | None:
        """The last roll that the sender can go back to: any, a character's, or a sender's."""
        last = partial(self.journal.last_roll, secret=self.has_authority, hidden=self.sees_hidden)
        known = self.table.characters.get(character or "")
        names = (character, *known.formerly) if known else (character,)
        theirs = (name for name in names if name == character or name not in self.table.characters)
        entry = _latest(last(character=name, sender=sender) for name in theirs)
        if entry is None or not self.is_of_this_game(entry):
            return None
        # After asking for a secret roll, a player means that one, and not the one before.
        own = None if self.has_authority else last(secret=True, sender=self.sender.id)
        if own and own.body.secret and own.id > entry.id:
            return None
        return self._with_names_now(entry)

    def last_roll(self, who: str | None) -> Entry | None:
        """With no name: the roll replied to, else the table's for the GM, else the sender's own."""
        if who is not None:
            return self.table_roll(character=who)
        if (about := self.entry(self.message.about)) and about.roll:
            entry = self.latest_ruling(about)
            stands = entry.status is not Status.UNDONE and self.is_of_this_game(entry)
            return entry if stands and self.may_see(entry) else None
        if self.is_game_master:
            return self.table_roll()
        asked_for = self.table_roll(sender=self.sender.id)
        played = self.table_roll(character=self.player.character or self.sender.name)
        return _latest((asked_for, played))

    def pending(self) -> Entry | None:
        """The entry whose question awaits this sender's answer."""
        entry = self.journal.question_for(self.sender.id, private=self.message.private)
        if entry is None and self.message.private:  # A secret's question is put in private.
            asked = self.journal.question_for(self.sender.id, private=False)
            entry = asked if asked and asked.body.secret else None
        if entry is None or entry.body.question is None:
            return None
        if not self.message.addressed:
            patience: float = OVERHEARD_ANSWER_SECONDS
        else:
            patience = inf if entry.body.question.slot in _STILL_OPEN_NEXT_WEEK else ANSWER_SECONDS
        return entry if self.now - entry.at <= patience else None

    def _with_names_now(self, entry: Entry) -> Entry:
        if not isinstance(roll := entry.roll, Ruled):
            return entry
        now = self.table.name_now
        if all(side.who == now(side.who) for side in roll.sides):
            return entry
        sides = tuple(replace(side, who=now(side.who)) for side in roll.sides)
        attempts = tuple(replace(one, who=now(one.who or "")) for one in roll.request.attempts)
        roll = replace(roll, request=replace(roll.request, attempts=attempts), sides=sides)
        return replace(entry, body=replace(entry.body, event=roll))


def _latest(entries: Iterable[Entry | None]) -> Entry | None:
    return max(filter(None, entries), key=lambda entry: entry.id, default=None)
