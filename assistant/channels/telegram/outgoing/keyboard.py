"""The buttons under a message, laid out in rows."""

from collections.abc import Iterator

from telegram import InlineKeyboardButton, InlineKeyboardMarkup

from assistant.channels.telegram.outgoing.messages import HtmlMessage

BUTTONS = 100  # The most that Telegram takes.
ROW_CHARACTERS = 32  # What a phone shows without cutting the labels.


def keyboard(content: HtmlMessage) -> InlineKeyboardMarkup | None:
    keys = [InlineKeyboardButton(b.label, callback_data=b.token) for b in content.buttons[:BUTTONS]]
    if content.link:
        keys.append(InlineKeyboardButton(content.link.label, url=content.link.url))
    return InlineKeyboardMarkup(list(_rows(keys))) if keys else None


def _rows(keys: list[InlineKeyboardButton]) -> Iterator[list[InlineKeyboardButton]]:
    """The buttons of a row share its width equally, so the longest label sets how many fit."""
    row: list[InlineKeyboardButton] = []
    for key in keys:
        widest = max(6, *(len(each.text) for each in [*row, key]))
        if row and widest * (len(row) + 1) > ROW_CHARACTERS:
            yield row
            row = []
        row.append(key)
    yield row
