"""A table as one sender sees it, with the rolls and questions that they can go back to."""

from collections.abc import Iterable
from functools import partial
from math import inf

from msgspec.structs import replace

from assistant.requests import Slot
from assistant.table.model.events import Ruled
from assistant.table.rights import Rights
from assistant.table.storage.entries import Entry, Status
from assistant.table.storage.journal import Sight

ANSWER_SECONDS = 15 * 60  # Later, a name or a skill is a new request and no answer.
OVERHEARD_ANSWER_SECONDS = 3 * 60
_STILL_OPEN_NEXT_WEEK = (Slot.SCORE, Slot.CONFIRM)


class TableView(Rights):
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
        sight = Sight(self.sender.id, self.is_game_master, self.has_authority, self.message.private)
        last = partial(self.journal.last_roll, sight)
        known = self.table.characters.get(character or "")
        names = (character, *known.formerly) if known else (character,)
        theirs = (name for name in names if name == character or name not in self.table.characters)
        entry = _latest(last(character=name, sender=sender) for name in theirs)
        if entry is None or not (self.is_of_this_game(entry) and self.may_see(entry)):
            return None
        # After asking for a secret roll, a player means that one, and not the one before.
        with_secrets = replace(sight, own_secrets=True)
        own = (
            None
            if self.has_authority
            else self.journal.last_roll(with_secrets, sender=sight.reader)
        )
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
