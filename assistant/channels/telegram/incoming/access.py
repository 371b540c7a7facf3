"""Who may reach which table. Telegram is asked each time, so leaving a group counts at once."""

from functools import partial

from telegram import Bot, ChatMember
from telegram.error import BadRequest, ChatMigrated, Forbidden

from assistant.channels.telegram.api import retrying
from assistant.channels.telegram.incoming.events import ChatEvent
from assistant.channels.telegram.incoming.relay import Relay
from assistant.channels.telegram.incoming.updates import is_present
from assistant.channels.telegram.settings import TelegramSettings
from assistant.channels.telegram.storage import BotStorage

_FIRST_SUPERGROUP = -(10**12)  # The ids of basic groups lie between this and zero.


class TableAccess:
    def __init__(
        self, bot: Bot, storage: BotStorage, relay: Relay, settings: TelegramSettings
    ) -> None:
        self._bot, self._relay, self._settings = bot, relay, settings
        self._chats, self._posts = storage.chats, storage.posts
        self._patience = 60 * settings.late_after_minutes

    def serves(self, home: int) -> bool:
        listed = self._settings.chats
        return not listed or home in listed or self._chats.current_id(home) in listed

    async def may_enter(self, user: int, home: int) -> bool:
        """From their private chat. For a group's table, no answer from Telegram means no."""
        if not self.serves(home):
            return False
        if home > 0:  # Their own table may be linked to a group that they have left.
            return home == user and not await self.has_left(user, home)
        member = await self._member(home, user)
        return member is not None and is_present(member)

    async def has_left(self, user: int, home: int) -> bool:
        """Whether they played in groups of this table, and Telegram says that they are in none."""
        groups = [each for each in self._relay.linked_homes(home) if each < 0]
        if not self._chats.tables_of(user).keys() & groups:
            return False
        for group in groups:
            member = await self._member(group, user)
            if member is None or is_present(member):
                return False
        return True

    async def is_admin(self, user: int, home: int) -> bool:
        member = await self._member(home, user) if home < 0 else None
        return member is not None and member.status in (member.OWNER, member.ADMINISTRATOR)

    async def hears_all(self, home: int) -> bool:
        """Whether privacy mode hides nothing from the bot there. It can change while it runs."""
        me = await retrying(self._bot.get_me, self._patience)
        return me.can_read_all_group_messages or await self.is_admin(me.id, home)

    async def home_of(self, event: ChatEvent) -> int:
        """An unknown supergroup may be a known group, upgraded while the bot was stopped."""
        chat, chats = event.place.chat, self._chats
        unknown = chat < _FIRST_SUPERGROUP and chats.home_of(chat) == chat
        if unknown and event.user and not self._posts.any_in(chat):
            for home in chats.tables_of(event.user):
                if _FIRST_SUPERGROUP < chats.current_id(home) < 0:
                    await self._member(home, event.user)
        return chats.home_of(chat)

    async def _member(self, home: int, user: int) -> ChatMember | None:
        chat = self._chats.current_id(home)
        call = partial(self._bot.get_chat_member, chat, user)
        try:
            return await retrying(call, self._patience)
        except ChatMigrated as moved:
            self._chats.upgrade(chat, moved.new_chat_id)
            return await self._member(moved.new_chat_id, user)
        except (BadRequest, Forbidden):
            return None
