"""Who a sender is at a table, and what they may know and do."""

from msgspec import Struct
from msgspec.structs import replace

from assistant.messages import Message, Sender, Standing
from assistant.table.model.characters import Character, Player, Waiting
from assistant.table.model.state import Table
from assistant.table.storage.entries import Entry
from assistant.table.storage.journal import Journal
from rules.game import Game
from rules.games import GAMES
from rules.rulings import RefusedError
from rules.sheet import Sheet


class Rights(Struct):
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

    def sheet_shown(self, name: str) -> Sheet:
        """With the items noted in private only for its player or the GM, and in private."""
        sheet = self.sheet(name)
        if self.message.private and self.knows_belongings_of(name):
            return sheet
        return replace(sheet, counters=sheet.seen_counters)

    def knows_belongings_of(self, name: str) -> bool:
        character = self.find(name)
        is_nobodys = character is not None and character.owner is None
        return self.is_game_master or self.plays(name) or (is_nobodys and self.has_authority)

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
