"""Parses a Telegram update into an event, and tells whether it was addressed to the bot."""

import re

import telegram

from assistant.channels.telegram import commands
from assistant.channels.telegram.clock import TelegramClock
from assistant.channels.telegram.incoming import rich_text
from assistant.channels.telegram.incoming.events import (
    Addressing,
    BotAdded,
    ButtonPress,
    ChatEvent,
    Destination,
    EventContent,
    GroupUpgraded,
    MemberLeft,
    Picture,
    SlashCommand,
    Upload,
    WrittenText,
)
from assistant.understanding.lexicon.tokens import fold

_COMMAND = re.compile(r"/(?P<name>\w+)(?:@(?P<bot>\w+))?")
_CALLED_BY_NAME = re.compile(r"^souffleur\b[\s,:]*|[\s,]*\bsouffleur\W*$", re.IGNORECASE)


class UpdateParser:
    def __init__(self, bot: telegram.User, clock: TelegramClock) -> None:
        self._bot, self._clock = bot, clock
        self._commands = commands.names()
        self._mention = re.compile(rf"(?<!\w)@{bot.username}\b[\s,:]*", re.IGNORECASE)

    def parse(self, update: telegram.Update) -> ChatEvent | None:
        if update.message:
            return self._message(update.message)
        if update.callback_query:
            return self._press(update.callback_query)
        if change := update.my_chat_member or update.chat_member:
            return self._membership(change)
        return None

    def _message(self, message: telegram.Message) -> ChatEvent | None:
        author, chat = message.from_user, message.chat
        if gone := message.left_chat_member:  # Its author may be a moderation bot.
            return _notification(chat, message.date.timestamp(), MemberLeft(gone.id))
        if author is None or (author.is_bot and not message.sender_chat):
            return None
        quoted = message.reply_to_message
        # In a topic, a message that replies to nothing quotes the topic's creation.
        ours = quoted and quoted.from_user == self._bot and not quoted.forum_topic_created
        call = self._addressing(message, replies=bool(ours))
        if call is None or (content := self._content(message, call)) is None:
            return None
        mask = message.sender_chat
        return ChatEvent(
            key=f"{chat.id}:{message.id}:{message.date.timestamp():.0f}",
            date=message.date.timestamp(),
            place=Destination(chat.id, _topic(message), message.id),
            title=chat.title or "",
            user=None if mask else author.id,
            name=(message.author_signature or mask.title or "") if mask else author.first_name,
            content=content,
            call=call,
            about=quoted.id if quoted and ours else None,
        )

    def _addressing(self, message: telegram.Message, *, replies: bool) -> Addressing | None:
        """None when it is plainly for someone else."""
        words = _words(message)
        command = _COMMAND.match(words)
        if command and command["bot"]:
            ours = self._mention.fullmatch(f"@{command['bot']}")
            return Addressing.DIRECT if ours and not message.forward_origin else None
        if message.chat.type == telegram.Chat.PRIVATE:
            return Addressing.DIRECT
        if message.forward_origin or message.via_bot:
            return None
        if self._mention.search(words) or (command and fold(command["name"]) in self._commands):
            return Addressing.DIRECT
        if _document(message) and _CALLED_BY_NAME.search(words):
            return Addressing.DIRECT
        return Addressing.REPLY if replies else Addressing.OVERHEARD

    def _content(self, message: telegram.Message, call: Addressing) -> EventContent | None:
        if message.migrate_to_chat_id:
            return GroupUpgraded(message.chat_id, message.migrate_to_chat_id)
        if message.migrate_from_chat_id:
            return GroupUpgraded(message.migrate_from_chat_id, message.chat_id)
        if sound := message.voice or (call is Addressing.DIRECT and message.audio):
            return Upload(sound.file_id, sound.file_size or 0, None)
        words = _words(message)
        if call is not Addressing.OVERHEARD and (file := _document(message)):
            is_sound = (file.mime_type or "").startswith("audio/")
            name = None if is_sound else file.file_name or ""
            return Upload(file.file_id, file.file_size or 0, name, self._caption(words))
        said = self._said(words) if words else None
        if call is Addressing.DIRECT and _is_picture(message):
            # Short of a whole command, the caption is about the picture.
            return said if isinstance(said, SlashCommand) and said.rest else Picture()
        return said

    def _said(self, words: str) -> WrittenText | SlashCommand:
        if command := _COMMAND.match(words):
            name, words = fold(command["name"]), words[command.end() :].strip()
            if name != commands.ANY_SENTENCE:
                return SlashCommand(name, words)
        words = self._mention.sub("", words).strip()
        return WrittenText(words) if words else SlashCommand(commands.HELP[0], "")

    def _caption(self, words: str) -> str:
        """What is said of a file, without what only calls the bot."""
        if command := _COMMAND.match(words):
            words = command["name"] + words[command.end() :]  # « /livre » says what it is.
        return _CALLED_BY_NAME.sub("", self._mention.sub("", words).strip())

    def _press(self, query: telegram.CallbackQuery) -> ChatEvent | None:
        if not (query.message and query.data):
            return None
        chat, number = query.message.chat, query.message.message_id
        post = query.message if isinstance(query.message, telegram.Message) else None
        quoted = post and post.reply_to_message
        request = self._message(quoted) if quoted and chat.type == chat.PRIVATE else None
        return ChatEvent(
            key=f"press:{query.id}",
            date=self._clock.now(),
            place=Destination(chat.id, _topic(post) if post else None, number),
            title=chat.title or "",
            user=query.from_user.id,
            name=query.from_user.first_name,
            content=ButtonPress(query.id, query.data, request),
            about=number,
        )

    def _membership(self, change: telegram.ChatMemberUpdated) -> ChatEvent | None:
        chat, member, date = change.chat, change.new_chat_member, change.date.timestamp()
        if chat.type == chat.CHANNEL or is_present(change.old_chat_member) == is_present(member):
            return None
        if member.user.id != self._bot.id:
            gone = not is_present(member)
            return _notification(chat, date, MemberLeft(member.user.id)) if gone else None
        author = None if change.from_user.is_bot else change.from_user.id
        return _notification(chat, date, BotAdded(), author) if is_present(member) else None


def is_present(member: telegram.ChatMember) -> bool:
    if isinstance(member, telegram.ChatMemberRestricted):
        return member.is_member
    return member.status not in (member.LEFT, member.BANNED)


def _notification(
    chat: telegram.Chat, date: float, content: BotAdded | MemberLeft, author: int | None = None
) -> ChatEvent:
    left = isinstance(content, MemberLeft)
    kind = f"left:{content.user}" if isinstance(content, MemberLeft) else "joined"
    return ChatEvent(
        key=f"{kind}:{chat.id}:{date:.0f}",
        date=date,
        place=Destination(chat.id),
        title=chat.title or "",
        user=author,
        name="",
        content=content,
        call=Addressing.OVERHEARD if left else Addressing.DIRECT,
    )


def _words(message: telegram.Message) -> str:
    if rich := message.api_kwargs.get("rich_message"):
        return rich_text.plain_text(rich)
    return message.text or message.caption or ""


def _document(message: telegram.Message) -> telegram.Document | None:
    if rich := message.api_kwargs.get("rich_message"):
        file = rich_text.attached_file(rich)
        return telegram.Document.de_json(file) if file else None
    return None if message.animation else message.document  # A GIF comes as a document too.


def _is_picture(message: telegram.Message) -> bool:
    without_words = "rich_message" in message.api_kwargs and not _words(message)
    return bool(message.photo or message.video or message.video_note or without_words)


def _topic(message: telegram.Message) -> int | None:
    """A plain thread of replies has an id too, which Telegram refuses when it is sent back."""
    return message.message_thread_id if message.is_topic_message else None
