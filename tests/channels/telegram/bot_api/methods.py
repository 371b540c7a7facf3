"""The methods of the Bot API, with Telegram's refusals. An unknown parameter is refused too."""

import math
import re
import time
from collections import defaultdict, deque

from .chats import BOT, Post, membership
from .markup import RefusedError, bad_request, shown

GROUP_LIMIT = (20, 60.0)  # Messages, seconds.
OVERALL_LIMIT = (30, 1.0)


class Methods:
    def __init__(self, telegram, *, flood_control=True):
        self.telegram = telegram
        self.limits = {"group": GROUP_LIMIT, "overall": OVERALL_LIMIT} if flood_control else {}
        self.commands = {}
        self.polls = 0
        self._sent = defaultdict(deque)

    def get_me(self):
        return BOT | {"can_read_all_group_messages": not self.telegram.privacy}

    def delete_webhook(self):
        return True

    def get_updates(self, offset=0, limit=100, timeout=0, allowed_updates=None):
        telegram = self.telegram
        self.polls += 1
        poll = self.polls
        if allowed_updates is not None:
            telegram.allowed_updates = set(allowed_updates)

        def ready():
            return [update for update in telegram.updates if update["update_id"] >= offset]

        telegram.updates[:] = ready()
        telegram.changed.notify_all()
        telegram.changed.wait_for(lambda: ready() or self.polls != poll, timeout)
        if self.polls != poll:
            raise RefusedError(409, "Conflict: terminated by other getUpdates request")
        return ready()[:limit]

    def set_my_commands(self, commands, language_code=""):
        for command in commands:
            if not re.fullmatch(r"[a-z0-9_]{1,32}", command["command"]):
                raise bad_request("BOT_COMMAND_INVALID")
            if not 1 <= len(command["description"]) <= 256:
                raise bad_request("command description is invalid")
        self.commands[language_code] = {c["command"]: c["description"] for c in commands}
        return True

    def get_chat_member(self, chat_id, user_id):
        chat = self._chat(chat_id)
        if user_id == BOT["id"]:
            return membership(BOT, chat.bot_status)
        stranger = membership({"id": user_id, "is_bot": False, "first_name": "?"}, "left")
        return chat.members.get(user_id, stranger)

    def get_file(self, file_id):
        if (content := self.telegram.files.get(file_id)) is None:
            raise bad_request("invalid file_id")
        if len(content) > 20_000_000:
            raise bad_request("file is too big")
        return {"file_id": file_id, "file_unique_id": file_id, "file_path": f"files/{file_id}"}

    def answer_callback_query(self, callback_query_id, text="", show_alert=False):
        if self.telegram.toasts.get(callback_query_id, "") is not None:
            raise bad_request(
                "query is too old and response timeout expired or query ID is invalid"
            )
        if len(text) > 200:
            raise bad_request("MESSAGE_TOO_LONG")
        self.telegram.toasts[callback_query_id] = text
        return True

    def send_message(self, text, parse_mode=None, link_preview_options=None, **envelope):
        return self._post({"text": shown(text, parse_mode)}, **envelope)

    def send_document(self, document, **envelope):
        name, content = document
        if not content:
            raise bad_request("file must be non-empty")
        fields = self.telegram.file(content) | {"file_name": name}
        return self._post({"document": fields}, content, **envelope)

    def send_photo(self, photo, **envelope):
        if not photo[1].startswith(b"\x89PNG"):
            raise bad_request("IMAGE_PROCESS_FAILED")
        size = self.telegram.file(photo[1]) | {"width": 800, "height": 400}
        return self._post({"photo": [size]}, photo[1], **envelope)

    def send_voice(self, voice, **envelope):
        if not (voice[1].startswith(b"OggS") and b"OpusHead" in voice[1][:64]):
            raise bad_request("wrong type of the voice note")
        fields = self.telegram.file(voice[1]) | {"duration": 1}
        return self._post({"voice": fields}, voice[1], **envelope)

    def edit_message_text(
        self, chat_id, message_id, text, parse_mode=None, reply_markup=None, link_preview_options=()
    ):
        return self._edit(chat_id, message_id, reply_markup, text=shown(text, parse_mode))

    def edit_message_reply_markup(self, chat_id, message_id, reply_markup=None):
        return self._edit(chat_id, message_id, reply_markup)

    def pin_chat_message(self, chat_id, message_id, disable_notification=False):
        self._pins(chat_id).add(message_id)
        return True

    def unpin_chat_message(self, chat_id, message_id):
        self._pins(chat_id).discard(message_id)
        return True

    def _pins(self, chat_id):
        chat = self._chat(chat_id)
        if not (chat.private or chat.bot_status == "administrator"):
            raise bad_request("not enough rights to manage pinned messages in the chat")
        return chat.pinned

    def _edit(self, chat_id, message_id, markup, **content):
        chat = self._chat(chat_id)
        if (message := chat.messages.get(message_id)) is None:
            raise bad_request("message to edit not found")
        if message["from"] != BOT:
            raise bad_request("message can't be edited")
        if "text" in content and "text" not in message:
            raise bad_request("there is no text in the message to edit")
        edited = {key: value for key, value in message.items() if key != "reply_markup"}
        edited |= content | _keyboard(markup)
        if edited == message:
            raise bad_request("message is not modified")
        self._count(chat)
        message.clear()
        message.update(edited)
        return edited

    def _post(
        self,
        content,
        upload=b"",
        *,
        chat_id,
        message_thread_id=None,
        reply_parameters=None,
        reply_markup=None,
    ):
        chat, quote = self._chat(chat_id), reply_parameters or {}
        if message_thread_id is not None and message_thread_id not in chat.topics:
            raise bad_request("message thread not found")
        missing = quote and quote["message_id"] not in chat.messages
        if missing and not quote.get("allow_sending_without_reply"):
            raise bad_request("message to be replied not found")
        if kinds := chat.forbidden & content.keys():
            raise bad_request(f"not enough rights to send {kinds.pop()}s to the chat")
        content |= _keyboard(reply_markup)
        self._count(chat)
        message = chat.write(
            BOT, reply_to=quote.get("message_id"), topic=message_thread_id, **content
        )
        forces_reply = "force_reply" in (reply_markup or {})
        chat.posts.append(Post(message, upload=upload, forces_reply=forces_reply))
        return dict(message)

    def _chat(self, chat_id):
        if (chat := self.telegram.chats.get(chat_id)) is None:
            raise bad_request("chat not found")
        if chat.successor:
            reason = "group chat was upgraded to a supergroup chat"
            raise bad_request(reason, migrate_to_chat_id=chat.successor.id)
        refusal = {
            (True, "left"): "bot can't initiate conversation with a user",
            (True, "kicked"): "bot was blocked by the user",
            (False, "left"): "bot is not a member of the group chat",
            (False, "kicked"): "bot was kicked from the group chat",
        }.get((chat.private, chat.bot_status))
        if refusal:
            raise RefusedError(403, f"Forbidden: {refusal}")
        return chat

    def _count(self, chat):
        now = time.monotonic()
        windows = [
            (self._sent[chat.id if scope == "group" else scope], most, seconds)
            for scope, (most, seconds) in self.limits.items()
            if not (scope == "group" and chat.private)
        ]
        for times, most, seconds in windows:
            while times and times[0] <= now - seconds:
                times.popleft()
            if len(times) >= most:
                wait = math.ceil(times[0] + seconds - now)
                raise RefusedError(429, f"Too Many Requests: retry after {wait}", retry_after=wait)
        for times, _, _ in windows:
            times.append(now)


def _keyboard(markup):
    buttons = [button for row in (markup or {}).get("inline_keyboard", []) for button in row]
    if len(buttons) > 100:
        raise bad_request("reply markup is too long")
    for button in buttons:
        if "url" not in button and not 1 <= len(button.get("callback_data", "").encode()) <= 64:
            raise bad_request("BUTTON_DATA_INVALID")
    return {"reply_markup": markup} if buttons else {}
