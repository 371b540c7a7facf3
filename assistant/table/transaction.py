"""One request being carried out: a working copy of the table, and its links in the journal."""

from typing import Any

from msgspec.structs import replace

from assistant import limits
from assistant.requests import Question, Slot
from assistant.requests.base import Who
from assistant.table.dice_limits import check_dice
from assistant.table.model.characters import Character
from assistant.table.model.result import Displaced
from assistant.table.model.state import DECLARED_DICE, Patch, Table
from assistant.table.namesakes import numbered, renamed, with_room_for_a_number
from assistant.table.storage.entries import Entry, Status, StatusChange
from assistant.table.storage.store import Store
from assistant.table.view import TableView
from rules.dice import Dice, Roller, Throw, throw
from rules.rulings import RefusedError, Settings
from rules.sheet import Sheet


class DoubtError(Exception):
    """The request cannot go on without an answer. With no draft, the request is the draft."""

    def __init__(self, question: Question) -> None:
        super().__init__(question.slot)
        self.question = question


class Transaction(TableView):
    store: Store
    roller: Roller
    before: Table  # As it is in the store.
    parent: Entry | None = None
    parent_becomes: Status = Status.ANSWERED
    passed: tuple[tuple[int, Status], ...] = ()  # Entries followed on the way to the parent.
    revised: tuple[Entry, ...] = ()  # Ruled again, or undone.
    marks: tuple[StatusChange, ...] = ()
    displaced: Displaced | None = None

    def follow(self, entry: Entry, becomes: Status = Status.ANSWERED) -> None:
        if self.parent and self.parent.id != entry.id:
            self.passed += ((self.parent.id, self.parent_becomes),)
        self.parent, self.parent_becomes = entry, becomes

    def mark(self, number: int, status: Status) -> None:
        """Change an entry's status at once, in a way that a redo can take back."""
        if entry := self.journal.get(number):
            self.marks += (StatusChange(number, entry.status, status),)
            self.journal.mark(number, status)

    def go_back_to(self, earlier: "Transaction") -> None:
        for field in self.__struct_fields__:
            setattr(self, field, getattr(earlier, field))

    def change(self, patch: Patch) -> None:
        self.table = self.table.patched(patch)

    def change_setup(self, **parts: Any) -> None:
        self.change(Patch(setup=replace(self.table.setup, **parts)))

    def change_settings(self, settings: Settings) -> None:
        self.change_setup(settings=self.table.setup.settings | {self.table.setup.game: settings})

    def change_player(self, **parts: Any) -> None:
        self.change(Patch(players={self.sender.id: replace(self.player, **parts)}))

    def put(self, character: Character) -> Character:
        self.change(Patch(characters={character.name: character}))
        return character

    def write(self, character: Character, sheet: Sheet) -> None:
        if sheet != character.sheet(self.table.setup.game):
            self.put(replace(character, sheets=character.sheets | {self.table.setup.game: sheet}))

    def require_declared_dice(self) -> None:
        if not (self.table.settings.options.get(DECLARED_DICE, True) or self.is_game_master):
            raise RefusedError("no_declared_dice")

    def name(self, who: Who) -> str:
        """Who is meant: the one named, else the sender's character, else the sender."""
        if who is not None:
            character = self.find(who)
            if character is None and self.table.named(who):
                raise RefusedError("unknown_character", who=who)
            return character.name if character else who
        if self.player.character:
            return self.player.character
        if self.is_narrator and self.table.characters:
            raise DoubtError(Question(Slot.WHO))
        return self._free_name(self.sender.name)

    def existing(self, who: Who) -> Character:
        character = self.find(self.name(who))
        if character is None:
            raise RefusedError("unknown_character" if who else "no_character", who=who or "")
        return character

    def editable(self, who: Who, *, create: bool = False, npc: bool = False) -> Character:
        """A character that the sender may change. One who has none gets one in their own name."""
        self.require_name()
        if create and who:
            self.make_room_for(who)
        name = self.name(who)
        if character := self.find(name):
            self.require_control(name)
            return character
        if who is None or (name == self.sender.name and not (npc or self.player.character)):
            self.change_player(character=name)
            return self.put(replace(self.create(name, npc=False), stand_in=True))
        if not create:
            raise RefusedError("unknown_character", who=name)
        return self.create(name, npc=npc or None)

    def reachable(self, who: Who) -> Character:
        """A character on whom the sender may act, whoever plays it."""
        self.require_name()
        return (who and self.find(who)) or self.editable(who)

    def create(self, name: str, *, npc: bool | None = None) -> Character:
        """What the GM creates is nobody's, so that a player can take it.

        In private it is backstage and, unless `npc` says otherwise, a non-player character.
        """
        characters, private = self.table.characters, self.message.private
        if npc:
            self.require_authority()
        if len(characters) >= limits.CHARACTERS_PER_TABLE:
            raise RefusedError("too_many_characters", number=limits.CHARACTERS_PER_TABLE)
        self.require_free(name)
        if npc is None:
            npc = private and self.is_game_master
        backstage = private and (npc or (self.has_authority and not self.is_game_master))
        rank = max((one.rank for one in characters.values()), default=0) + 1
        owner = None if npc or self.is_game_master else self.sender.id
        author = self.sender.id if backstage or (npc and self.is_game_master) else None
        return self.put(Character(name, rank, owner, npc, backstage, author=author))

    def require_free(self, name: str) -> None:
        check_name(name)
        self.make_room_for(name)
        if self.table.named(name):
            raise RefusedError("name_taken", who=name)

    def make_room_for(self, name: str) -> None:
        """A namesake that the sender does not know of takes a number."""
        if (namesake := self.table.named(name)) and not self.find(name):
            free = numbered(namesake.name, self.table.characters)
            self.table = renamed(self.table, namesake.name, free)
            self.tell_displaced(namesake.author, namesake.name, free)

    def tell_displaced(self, author: str | None, old: str, new: str) -> None:
        authors = (one for one in self.journal.senders() if one.id == author)
        if reader := next(authors, self.table.setup.game_master):
            self.displaced = Displaced(reader, old, new)

    def bring_on_stage(self, name: str) -> None:
        """A character prepared in private is met once the table sees them act."""
        character = self.table.characters.get(name)
        if character and character.backstage and not self.message.private:
            self.put(replace(character, backstage=False))

    def throw(self, dice: Dice) -> Throw:
        check_dice(dice)
        return throw(dice, self.roller)

    def _free_name(self, wish: str) -> str:
        """Two players may share a name, and neither must get the other's sheet."""
        name = with_room_for_a_number(wish.strip()) or "?"
        others = [one.name for one in self.table.characters.values() if one.owner != self.sender.id]
        if (namesake := self.table.named(name)) and namesake.name in others:
            name = numbered(name, others)
        own = self.table.named(name)
        return own.name if own else name


def check_name(name: str) -> None:
    if not 0 < len(name.strip()) <= limits.NAME_CHARACTERS:
        raise RefusedError("bad_name", number=limits.NAME_CHARACTERS)


def check_number(number: int) -> None:
    if abs(number) > limits.LARGEST_NUMBER:
        raise RefusedError("absurd_number", number=limits.LARGEST_NUMBER)


def check_score(view: TableView, trait: str, score: int) -> None:
    highest = view.game.highest_score(trait) or limits.LARGEST_NUMBER
    if (lowest := view.game.lowest_score(trait)) and not lowest <= score <= highest:
        raise RefusedError("bonus_out_of_range", subject=trait, number=highest)
    if not lowest <= score <= highest:
        raise RefusedError("score_out_of_range", subject=trait, number=highest)
