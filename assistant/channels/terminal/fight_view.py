"""The fight in progress, kept in view under the prompt."""

import shutil

from assistant.souffleur import Souffleur
from assistant.table.storage.store import StoreError


def fight_in_view(souffleur: Souffleur, table: str) -> str:
    """Plain lines, within half of the screen's height. Empty if there is no fight."""
    try:
        board = souffleur.board(table)
    except StoreError:  # The next request will say what is wrong.
        return ""
    lines = board.text.terminal(colour=False).splitlines() if board else []
    room = max(2, shutil.get_terminal_size().lines // 2)
    if len(lines) > room:
        lines[room - 1 :] = [f"… +{len(lines) - room + 1}"]
    return "\n".join(lines)
