"""What several tests say and look for."""

import re

SECRET_ROLL = "/jet secret de Perception pour Nyx, j'ai fait 47"
GUARD = "nouveau PNJ Garde : Perception 73, Esquive 68"


def shows(chat, word):
    """How many posts do, counting their buttons and their files, and leaving out times of day."""
    pattern = re.compile(rf"(?<![\w:]){word}(?![\w:])")
    contents = (
        f"{p.text} {list(p.buttons)} {p.upload.decode(errors='ignore')}" for p in chat.posts
    )
    return sum(bool(pattern.search(content)) for content in contents)


def link(room, chat, person):
    code = re.search(r"\w{4}-\w{4}", room("lie cette table").secret.text.plain())[0]
    chat.ask(person, f"/souffleur lie cette table {code}")
