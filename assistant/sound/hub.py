"""Files of the Hugging Face hub. Its own client starts an interrupted download again from nothing,
and leaves the part behind if it is killed: here the part is kept, and completed."""

import hashlib
from collections.abc import Callable, Sequence
from pathlib import Path

from platformdirs import user_cache_path

_SHA256_DIGITS = 64  # The hub tags a large file with its hash.
_TIMEOUT_SECONDS = 30


def cache_folder() -> Path:
    return user_cache_path("souffleur", appauthor=False)


def downloads_of(repository: str) -> Path:
    return cache_folder() / "downloads" / repository.replace("/", "--")


def fetch(
    repository: str,
    names: Sequence[str],
    revision: str = "main",
    announce: Callable[[int], None] = lambda size: None,
) -> Path:
    """The folder that holds these files, which lie side by side in the repository.

    `announce` is told how many bytes they are, if any must be downloaded. The errors are those of
    the hub's client and of its HTTP library.
    """
    import huggingface_hub as hub
    from filelock import FileLock

    cached = [hub.try_to_load_from_cache(repository, name, revision=revision) for name in names]
    if all(isinstance(file, str) for file in cached):
        return Path(str(cached[0])).parent
    folder = downloads_of(repository)
    files = {name: folder / Path(name).name for name in names}
    if all(file.exists() for file in files.values()):
        return folder
    urls = {name: hub.hf_hub_url(repository, name, revision=revision) for name in names}
    about = {name: hub.get_hf_file_metadata(url) for name, url in urls.items()}
    announce(sum(each.size or 0 for each in about.values()))
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        for name, file in files.items():
            if not file.exists():
                _download(urls[name], about[name].size or 0, about[name].etag or "", file)
    return folder


def _download(url: str, size: int, tag: str, file: Path) -> None:
    version = hashlib.sha256(tag.encode()).hexdigest()[:12]
    part = file.with_name(f"{file.name}.{version}.part")
    for outdated in set(file.parent.glob(f"{file.name}.{'?' * len(version)}.part")) - {part}:
        outdated.unlink()
    part.touch()
    if part.stat().st_size < size:
        _complete(part, url, size, file.name)
    if part.stat().st_size < size:
        raise ConnectionError(f"{file.name} stopped short")
    with part.open("rb") as content:
        digest = hashlib.file_digest(content, "sha256").hexdigest()
    if len(tag) == _SHA256_DIGITS and digest != tag:
        part.unlink()
        raise ConnectionError(f"{file.name} came damaged")
    part.rename(file)


def _complete(part: Path, url: str, size: int, title: str) -> None:
    from http import HTTPStatus

    from huggingface_hub.utils import build_hf_headers, get_session, tqdm  # type: ignore[attr-defined]

    rest = {"Range": f"bytes={part.stat().st_size}-", "Accept-Encoding": "identity"}
    headers = build_hf_headers() | rest
    with get_session().stream(
        "GET", url, headers=headers, follow_redirects=True, timeout=_TIMEOUT_SECONDS
    ) as response:
        response.raise_for_status()
        resumed = response.status_code == HTTPStatus.PARTIAL_CONTENT
        with part.open("ab" if resumed else "wb") as content:
            shown = {"desc": title, "unit": "B", "unit_scale": True, "disable": None}
            with tqdm(total=size, initial=content.tell(), **shown) as bar:  # type: ignore[no-untyped-call]
                for block in response.iter_bytes():
                    bar.update(content.write(block))
