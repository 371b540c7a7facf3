"""The game files that the host keeps in the home folder, or in its `games` folder."""

from pathlib import Path

from assistant import documents, limits
from assistant.errors import ExplainedError
from assistant.game_files.reading import read_game
from assistant.messages import Document


def files_by_name(home: Path) -> dict[str, Path]:
    """Under the name that each gives itself or, if it cannot be read, under its file's."""
    paths = [*sorted(home.glob("*.toml")), *sorted(home.glob("games/*.toml"))]
    games = [path for path in paths if path != home / "config.toml" and path.is_file()]
    return {_name_of(path): path for path in games[: limits.GAME_FILES]}


def source_of(path: Path) -> str:
    """Raises `DocumentError`."""
    try:
        with path.open("rb") as file:
            content = file.read(limits.FILE_BYTES + 1)
    except OSError:
        raise documents.DocumentError("document.damaged") from None
    return documents.read(Document(path.name, content), documents.SHEET).text


def _name_of(path: Path) -> str:
    try:
        return read_game(source_of(path)).name
    except ExplainedError:
        return path.stem
