"""Telegram's HTML: a few tags, four named entities, and nothing left open."""

import html
import re

TAGS = {"b", "strong", "i", "em", "u", "s", "code", "pre", "blockquote", "tg-spoiler"}
ENTITIES_KEPT = 100
RAW_BYTES = 32_768


class RefusedError(Exception):
    def __init__(self, code, description, **parameters):
        self.code, self.description, self.parameters = code, description, parameters


def bad_request(reason, **parameters):
    return RefusedError(400, f"Bad Request: {reason}", **parameters)


def shown(raw, parse_mode):
    """The text that people see."""
    if len(raw.encode()) > RAW_BYTES:
        raise bad_request("text is too long")
    if parse_mode is not None and parse_mode != "HTML":
        raise bad_request("unsupported parse_mode")
    text = (_without_tags(raw) if parse_mode else raw).strip()
    if not text:
        raise bad_request("message text is empty")
    if len(text.encode("utf-16-le")) // 2 > 4096:
        raise bad_request("message is too long")
    return text


def _without_tags(raw):
    text, opened, entities = "", [], 0
    for index, piece in enumerate(re.split(r"<(/?[\w-]+)>", raw)):
        if index % 2 == 0:
            if re.search(r"[<>]|&(?!(lt|gt|amp|quot|#\d+|#x[\da-fA-F]+);)", piece):
                raise bad_request(f"can't parse entities: unescaped character in {piece!r}")
            text += html.unescape(piece)
        elif piece in TAGS:
            opened.append(piece)
            entities += 1
        elif not opened or piece != f"/{opened.pop()}":
            raise bad_request(f"can't parse entities: unsupported or unmatched tag {piece!r}")
    if opened:
        raise bad_request("can't parse entities: can't find end tag")
    if entities > ENTITIES_KEPT:  # Telegram drops the rest in silence; a test should notice.
        raise bad_request("ENTITIES_TOO_LONG")
    return text
