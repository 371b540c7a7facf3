"""Where converted models are kept, and how they get there. Nothing else needs the network."""

import hashlib
import shutil
import sys
from pathlib import Path

from platformdirs import user_cache_path

from assistant.hearing.errors import HearingError
from locales import catalogue

_FORMAT = 2  # Raise it when the conversion changes.
_WEIGHTS = "model.safetensors"
_FILES = ("config.json", "generation_config.json", "tokenizer.json", _WEIGHTS)


def folder_of(model: str, *, for_gpu: bool = False) -> Path:
    """The converted model's folder, which exists only once it is complete."""
    if source := _own_folder(model):
        weights = source / _WEIGHTS
        version = f"{source}{weights.exists() and weights.stat().st_mtime_ns}"
        name = f"{source.name}-{hashlib.sha256(version.encode()).hexdigest()[:12]}"
    else:
        name = _repository(model).replace("/", "--")
    name += "-gpu" if for_gpu else ""
    return user_cache_path("souffleur", appauthor=False) / "models" / f"{name}.{_FORMAT}"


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
    return model if "/" in model else f"openai/whisper-{model}"


def _download(model: str, language: str) -> Path:
    import huggingface_hub as hub
    from huggingface_hub import errors

    repository = _repository(model)
    try:
        if not isinstance(hub.try_to_load_from_cache(repository, _WEIGHTS), str):
            size = hub.get_hf_file_metadata(hub.hf_hub_url(repository, _WEIGHTS)).size or 0
            words = catalogue(language, "hearing")
            notice = words("hearing.downloading", model=repository, megabytes=round(size / 1e6))
            print(notice, file=sys.stderr, flush=True)
        files = [hub.hf_hub_download(repository, name) for name in _FILES]
    except (
        errors.RepositoryNotFoundError,
        errors.RemoteEntryNotFoundError,
        errors.HFValidationError,
    ) as error:
        raise HearingError("hearing.unknown_model", model=model) from error
    except Exception as error:  # The hub lets its HTTP library's own errors through.
        raise HearingError("hearing.download", model=repository) from error
    return Path(files[0]).parent


def _convert(model: str, source: Path, folder: Path, for_gpu: bool) -> None:
    from safetensors import SafetensorError

    from assistant.hearing.whisper.conversion import convert

    if not all((source / name).is_file() for name in _FILES):
        raise HearingError("hearing.not_a_model", model=model, files=", ".join(_FILES))
    draft = folder.with_name(f"{folder.name}.partial")
    draft.mkdir(exist_ok=True)
    try:
        convert(source, draft, for_gpu=for_gpu)
        draft.rename(folder)
    except (SafetensorError, KeyError, ValueError, TypeError) as error:
        raise HearingError("hearing.not_a_model", model=model, files=", ".join(_FILES)) from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)
