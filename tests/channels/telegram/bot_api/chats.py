"""People, their chats, and the updates that Telegram makes of what they do."""

import itertools
import re
import threading
import time
from dataclasses import dataclass, field

BOT = {"id": 4242, "is_bot": True, "first_name": "Souffleur", "username": "souffleur_test_bot"}
TOKEN = "4242:AAloopback-only_0123456789abcdefghijk"
ANONYMOUS = {"id": 1087968824, "is_bot": True, "first_name": "Group"}
ADMIN_RIGHTS = dict.fromkeys(
    """can_be_edited is_anonymous can_manage_chat can_delete_messages can_manage_video_chats
    can_restrict_members can_promote_members can_change_info can_invite_users can_post_stories
    can_edit_stories can_delete_stories can_send_welcome_messages""".split(),  # noqa: SIM905
    False,
)


def membership(user, status):
    extra = {
        "creator": {"is_anonymous": False},
        "administrator": ADMIN_RIGHTS,
        "kicked": {"until_date": 0},
    }
    return {"user": user, "status": status, **extra.get(status, {})}


@dataclass
class Post:
    """A message of the bot, as the chat now shows it."""

    message: dict
    at: float = field(default_factory=time.perf_counter)
    upload: bytes = b""
    forces_reply: bool = False

    @property
    def text(self):
        return self.message.get("text", "")

    @property
    def is_roll(self):
        return bool(re.search(r"🎲|\dd\d+\s?: \d", self.text))

    @property
    def quotes(self):
        return self.message.get("reply_to_message", {}).get("message_id")

    @property
    def buttons(self):
        rows = self.message.get("reply_markup", {}).get("inline_keyboard", [])
        return {b["text"]: b.get("callback_data") or b["url"] for row in rows for b in row}

    def button(self, words):
        return next(data for label, data in self.buttons.items() if words in label)


class Telegram:
    def __init__(self, *, privacy=False):
        self.privacy = privacy
        self.ahead = 0  # Seconds, of the host's clock.
        self.changed = threading.Condition()
        self.chats = {}
        self.files = {}
        self.updates = []  # Not yet confirmed.
        self.history = []  # Every update that was made.
        self.allowed_updates = None
        self.next_update = 700_000
        self.toasts = {}  # By callback query: None until it is answered.
        self.ids = itertools.count(1001)

    def now(self):
        return int(time.time() + self.ahead)

    def person(self, name):
        """Someone who has not opened the bot yet, and their chat with it."""
        user = {"id": next(self.ids), "is_bot": False, "first_name": name}
        chat = Chat(self, {"id": user["id"], "type": "private", "first_name": name}, "left")
        return Person(user, chat)

    def group(self, title, owner, *others, kind="group", forum=False):
        number = -next(self.ids) - (10**12 if kind == "supergroup" else 0)
        fields = {"id": number, "type": kind, "title": title}
        chat = Chat(self, fields | ({"is_forum": True} if forum else {}), "member")
        chat.members = {p.id: membership(p.user, "member") for p in others}
        chat.members[owner.id] = membership(owner.user, "creator")
        return chat

    def push(self, **content):
        with self.changed:
            if self.allowed_updates and not content.keys() & self.allowed_updates:
                return
            self.next_update += 1
            self.history.append({"update_id": self.next_update, **content})
            self.updates.append(self.history[-1])
            self.changed.notify_all()

    def file(self, content):
        name = f"file{next(self.ids)}"
        self.files[name] = content
        return {"file_id": name, "file_unique_id": name, "file_size": len(content)}

    def until(self, condition, seconds=20):
        with self.changed:
            found = self.changed.wait_for(condition, seconds)
        assert found, "the bot did not do it in time"
        return found


@dataclass
class Person:
    user: dict
    chat: "Chat"

    @property
    def id(self):
        return self.user["id"]

    def ask(self, text, **options):
        return self.chat.ask(self, text, **options)


class Chat:
    def __init__(self, telegram, fields, bot_status):
        self.telegram, self.fields, self.bot_status = telegram, fields, bot_status
        self.id, self.private = fields["id"], fields["type"] == "private"
        self.members, self.messages, self.topics = {}, {}, set()
        self.posts = []
        self.successor = None
        self.pinned = set()
        self.forbidden = set()  # To members: "document", "photo" or "voice".
        self._numbers = itertools.count(1)
        telegram.chats[self.id] = self

    def write(self, user, *, reply_to=None, topic=None, age=0, **content):
        number, date = next(self._numbers), self.telegram.now() - age
        message = {"message_id": number, "from": dict(user), "chat": self.fields, "date": date}
        if topic:
            message |= {"message_thread_id": topic, "is_topic_message": True}
        elif reply_to and self.fields["type"] == "supergroup":
            message["message_thread_id"] = reply_to  # A reply thread, which is no topic.
        if quoted := self.messages.get(reply_to or topic):
            message["reply_to_message"] = {
                key: value for key, value in quoted.items() if key != "reply_to_message"
            }
        self.messages[number] = message | content
        return self.messages[number]

    def say(self, person, text=None, *, to=None, **content):
        """`person` None is an anonymous admin; `to` is the post replied to."""
        if text is not None:
            content["text"] = text
            if command := re.match(r"/\w+(@\w+)?", text, re.ASCII):
                content["entities"] = [
                    {"type": "bot_command", "offset": 0, "length": command.end()}
                ]
        if person is None:
            content["sender_chat"] = self.fields
        with self.telegram.changed:
            if self.private:
                self.bot_status = "member"
            user = person.user if person else ANONYMOUS
            message = self.write(user, reply_to=to and to.message["message_id"], **content)
            if self._bot_sees(message):
                self.telegram.push(message=message)
        return message

    def ask(self, person, text=None, **options):
        return self.answer_to(self.say(person, text, **options))

    def answer_to(self, message, seconds=20):
        def found():
            return next((p for p in self.posts if p.quotes == message["message_id"]), None)

        return self.telegram.until(found, seconds)

    def post(self, index):
        self.telegram.until(lambda: len(self.posts) > index)
        return self.posts[index]

    def press(self, person, post, data, *, wait=True):
        """Returns the toast that the presser sees."""
        query, toasts = str(next(self.telegram.ids)), self.telegram.toasts
        toasts[query] = None
        fields = {"id": query, "from": person.user, "chat_instance": str(self.id), "data": data}
        with self.telegram.changed:  # The bot may be editing it.
            self.telegram.push(callback_query=fields | {"message": dict(post.message)})
        if wait:
            self.telegram.until(lambda: toasts[query] is not None)
        return toasts[query]

    def edit(self, message, text):
        self.telegram.push(
            edited_message=message | {"text": text, "edit_date": self.telegram.now()}
        )

    def set_bot(self, person, status):
        change = {"chat": self.fields, "from": person.user, "date": self.telegram.now()}
        change["old_chat_member"] = membership(BOT, self.bot_status)
        change["new_chat_member"] = membership(BOT, status)
        self.bot_status = status
        self.telegram.push(my_chat_member=change)

    def remove(self, person, *, by=None, told="message"):
        """`told` is how the bot learns of it: a service "message", "chat_member", or None."""
        with self.telegram.changed:
            old, author = self.members[person.id], (by or person).user
            self.members[person.id] = new = membership(person.user, "kicked" if by else "left")
            if told == "message":
                self.telegram.push(message=self.write(author, left_chat_member=person.user))
            elif told == "chat_member":
                change = {"chat": self.fields, "from": author, "date": self.telegram.now()}
                members = {"old_chat_member": old, "new_chat_member": new}
                self.telegram.push(chat_member=change | members)

    def showing(self, words):
        """Waits for a post that holds these words."""
        return self.telegram.until(lambda: next((p for p in self.posts if words in p.text), None))

    def open_topic(self, user):
        created = self.write(user, forum_topic_created={"name": "Partie", "icon_color": 7322096})
        self.topics.add(created["message_id"])
        return created["message_id"]

    def upgrade(self, person, *, announced=True):
        fields = self.fields | {"id": self.id - 10**12, "type": "supergroup"}
        with self.telegram.changed:
            self.successor = new = Chat(self.telegram, fields, self.bot_status)
            new.members = self.members
            if announced:
                self.telegram.push(message=self.write(person.user, migrate_to_chat_id=new.id))
                self.telegram.push(message=new.write(person.user, migrate_from_chat_id=self.id))
        return new

    def _bot_sees(self, message):
        if self.bot_status in {"left", "kicked"}:
            return False
        if self.private or not self.telegram.privacy or self.bot_status == "administrator":
            return True
        if message.get("reply_to_message", {}).get("from") == BOT:
            return True
        command = re.match(r"/\w+(?:@(\w+))?", message.get("text", ""), re.ASCII)
        if command and command[1]:
            return command[1].lower() == BOT["username"]
        return bool(command and self.posts)  # A bare command: only if this bot posted last.
