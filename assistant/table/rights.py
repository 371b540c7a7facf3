"""A table as one sender sees it: who they are there, and what they may know and do."""

from collections.abc import Iterable
from functools import partial
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from assistant.messages import Message, Sender, Standing
from assistant.requests import Slot
from assistant.table.model.events import Ruled
from assistant.table.model.state import Character, Player, Table, Waiting
from assistant.table.storage.entries import Entry, Status
from assistant.table.storage.journal import Journal, Sight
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
        """In public, nobody plays by default a character that they are only preparing."""
        player = self.table.players.get(self.sender.id) or Player(self.sender.name)
        if player.character in self.table.backstage and not self.message.private:
            character = self.table.characters.get(player.character or "")
            if character and character.backstage and not (character.claimed or character.stand_in):
                return replace(player, character=None)
        return player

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
    def own_characters(self) -> list[Character]:
        """Those that the sender owns or has borrowed, without their companions."""
        cast = (one for one in self.table.in_play if not one.serves)
        return [one for one in cast if self.sender.id in (one.owner, self.borrower_of(one))]

    @property
    def keeps_the_sheets(self) -> bool:
        """With no GM seated, one person may type for a whole table."""
        if self.table.setup.game_master:
            return False
        return sum(not one.backstage for one in self.own_characters) > 1

    @property
    def is_narrator(self) -> bool:
        """Whether the sender speaks for any character, so that nobody is meant by default."""
        return not self.player.character and (self.is_game_master or self.keeps_the_sheets)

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
        """Whether the reply may show hidden figures: those of characters that they `may_read`."""
        return self.message.private and self.has_authority

    @property
    def known(self) -> Table:
        """The table without what others keep backstage."""
        return self.table if self.is_game_master else self.table.known_to(self.sender.id)

    @property
    def shown(self) -> Table:
        """The table as those who read the reply may know it."""
        return self.known if self.message.private else self.table.on_stage

    @property
    def rulings(self) -> tuple[str, ...]:
        return self.shown.setup.rulings

    @property
    def own_words(self) -> dict[str, str]:
        return self.table.setup.words | self.player.words | self.player.private_words

    def may_read(self, character: Character) -> bool:
        """Whether the sender may know its figures. With no GM, they are their author's."""
        if self.is_game_master or not (character.npc or character.backstage):
            return True
        if character.author is None:
            return self.has_authority and not character.backstage
        is_author = character.author == self.sender.id
        return is_author and (self.has_authority or not character.npc)

    def holds_secrets_of_others(self) -> bool:
        """Whether the GM's seat would show the sender what someone else has kept from them."""
        unreadable = not all(map(self.may_read, self.table.characters.values()))
        kept = (
            unreadable
            or self.known.setup != self.table.setup
            or self.known.counters != self.table.counters
        )
        return (kept or self.journal.has_secrets(but_of=self.sender.id)) and self.has_company()

    def has_company(self) -> bool:
        return any(other.id != self.sender.id for other in self.journal.senders())

    def require_authority(self, reason: str = "game_master_only") -> None:
        self.require_name()
        if not self.has_authority:
            raise RefusedError(reason)

    def require_name(self) -> None:
        if self.is_anonymous:
            raise RefusedError("anonymous")

    def plays(self, name: str) -> bool:
        character = self.find(name)
        if character is None:
            return name == self.sender.name
        master = self.table.characters.get(character.serves or "", character)
        return self.sender.id in (master.owner, self.borrower_of(master))

    def borrower_of(self, character: Character) -> str | None:
        absence = character.absence
        return absence.borrower if absence and self.now < absence.until else None

    def absent(self) -> frozenset[str]:
        """The characters that nobody plays tonight."""
        away = (one for one in self.table.in_play if one.absence and self.now < one.absence.until)
        return frozenset(one.name for one in away if not self.borrower_of(one))

    def controls(self, name: str) -> bool:
        return self.has_authority or self.plays(name)

    def require_control(self, name: str) -> None:
        self.require_name()
        if not self.controls(name):
            raise RefusedError("not_yours", who=name)

    def find(self, name: str) -> Character | None:
        """One that someone else keeps backstage is nobody, so that no guess finds it."""
        character = self.table.named(name)
        unknown = character and character.backstage and not self.may_read(character)
        return None if unknown else character

    def spelled(self, name: str | None) -> str | None:
        """A name as its character bears it, if there is one."""
        character = self.find(name) if name else None
        return character.name if character else name

    def sheet(self, name: str | None) -> Sheet:
        character = self.table.characters.get(name or "")
        return character.sheet(self.table.setup.game) if character else Sheet()

    def cast(self) -> list[Character]:
        """The characters whose names may be said in the reply."""
        return self.shown.in_play

    def open_offers(self) -> list[Waiting]:
        """Those that the sender may know of, oldest first."""
        return [each for each in self.table.waiting if self.has_authority or not each.offer.secret]

    def may_see(self, entry: Entry) -> bool:
        """With no GM, a secret is still for the one who was told it."""
        body = entry.body
        was_told = self.has_authority and (body.reader or body.sender.id) == self.sender.id
        return self.knows_of(entry) and (not body.secret or self.is_game_master or was_told)

    def knows_of(self, entry: Entry) -> bool:
        """Whether the reply may tell that it happened."""
        theirs = self.is_game_master or entry.body.sender.id == self.sender.id
        return not entry.body.hidden or (self.message.private and theirs)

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
