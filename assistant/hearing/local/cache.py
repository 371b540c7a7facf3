"""Where converted models are kept, and how they get there. Nothing else needs the network."""

import hashlib
import shutil
import sys
from pathlib import Path

from assistant.hearing.errors import HearingError
from assistant.sound import hub
from locales import catalogue

_FORMAT = 4  # Raise it when the conversion changes.
_WEIGHTS = "model.safetensors"
_KEPT = ("config.json", "generation_config.json", "tokenizer.json")
_FILES = (*_KEPT, _WEIGHTS)
_NICKNAMES = {"parakeet": "nvidia/parakeet-tdt-0.6b-v3"}
_REVISIONS = {
    "nvidia/parakeet-tdt-0.6b-v3": "541d1f99c6b0c3cd0b11a95167540bb8edefd82b",
    "openai/whisper-tiny": "169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
    "openai/whisper-base": "e37978b90ca9030d5170a5c07aadb050351a65bb",
    "openai/whisper-small": "973afd24965f72e36ca33b3055d56a652f456b4d",
    "openai/whisper-medium": "abdf7c39ab9d0397620ccaea8974cc764cd0953e",
    "openai/whisper-large-v3-turbo": "41f01f3fe87f28c78e2fbf8b568835947dd65ed9",
}


def folder_of(model: str, *, for_gpu: bool = False) -> Path:
    """The converted model's folder, which exists only once it is complete."""
    if source := _own_folder(model):
        weights = source / _WEIGHTS
        version = f"{source}{weights.exists() and weights.stat().st_mtime_ns}"
        name = f"{source.name}-{hashlib.sha256(version.encode()).hexdigest()[:12]}"
    else:
        name = _repository(model).replace("/", "--")
    name += "-gpu" if for_gpu else ""
    return hub.cache_folder() / "models" / f"{name}.{_FORMAT}"


def fetch(model: str, language: str, *, for_gpu: bool) -> Path:
    """The converted model's folder, after a download and a conversion if need be."""
    from filelock import FileLock

    folder = folder_of(model, for_gpu=for_gpu)
    if folder.exists():
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not folder.exists():  # Another process may have just made it.
                _convert(model, _own_folder(model) or _download(model, language), folder, for_gpu)
                shutil.rmtree(hub.downloads_of(_repository(model)), ignore_errors=True)
    except OSError as error:
        raise HearingError("hearing.cache", folder=folder.parent) from error
    return folder


def _own_folder(model: str) -> Path | None:
    """A bare name is never a folder, so that `small` means the same wherever we run."""
    path = Path(model).expanduser()
    is_folder = (
        path.is_absolute() or model.startswith(".") or (path.name != model and path.is_dir())
    )
    return path.resolve() if is_folder else None


def _repository(model: str) -> str:
    return model if "/" in model else _NICKNAMES.get(model, f"openai/whisper-{model}")


def _download(model: str, language: str) -> Path:
    from huggingface_hub import errors

    repository = _repository(model)

    def announce(size: int) -> None:
        words = catalogue(language, "hearing")
        notice = words("hearing.downloading", model=repository, megabytes=round(size / 1e6))
        print(notice, file=sys.stderr, flush=True)

    try:
        return hub.fetch(repository, _FILES, _REVISIONS.get(repository, "main"), announce)
    except (
        errors.RepositoryNotFoundError,
        errors.RemoteEntryNotFoundError,
        errors.HFValidationError,
    ) as error:
        raise HearingError("hearing.unknown_model", model=model) from error
    except Exception as error:  # The hub lets its HTTP library's own errors through.
        raise HearingError("hearing.download", model=repository) from error


def _convert(model: str, source: Path, folder: Path, for_gpu: bool) -> None:
    from safetensors import SafetensorError

    from assistant.hearing.local.families import family_of

    if not all((source / name).is_file() for name in _FILES):
        raise HearingError("hearing.not_a_model", model=model, files=", ".join(_FILES))
    draft = folder.with_name(f"{folder.name}.partial")
    draft.mkdir(exist_ok=True)
    try:
        family_of(source).convert(source, draft, for_gpu)
        for name in _KEPT:
            shutil.copyfile(source / name, draft / name)
        draft.rename(folder)
    except (SafetensorError, KeyError, ValueError, TypeError) as error:
        raise HearingError("hearing.not_a_model", model=model, files=", ".join(_FILES)) from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)
