"""`souffleur telegram`: the token, the log and the signals."""

import asyncio
import gc
import getpass
import logging
import re
import signal
import sqlite3
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial

from filelock import FileLock, Timeout
from msgspec.structs import replace
from telegram.error import InvalidToken

import locales
from assistant.channels.telegram.incoming.conflicts import TokenInUseError
from assistant.channels.telegram.service import serve
from assistant.config import Config
from assistant.souffleur import Souffleur
from assistant.table.storage.store import StoreError

TOKEN_FILE = "telegram.token"
LOCK_FILE = "telegram.lock"

_TOKEN = re.compile(r"\d+:[\w-]+", re.ASCII)
_report = partial(print, file=sys.stderr, flush=True)


class TokenRedactor(logging.Formatter):
    """The library puts the token in URLs, errors and reprs, so it is removed last of all."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")
        self._secret = token.partition(":")[2]  # The colon is escaped in some URLs.

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._secret, "<token>")


def run(config: Config) -> int:
    say = locales.catalogue(config.language, "telegram")
    path = config.home / TOKEN_FILE
    saved = path.read_text(encoding="utf-8") if path.is_file() else ""
    typed = "" if config.telegram.token or saved else _ask_for_token(say)
    given = config.telegram.token or saved or typed
    if not given:
        return 2
    if not (found := _TOKEN.search(given)):
        _report(say("telegram.token.malformed"))
        return 2
    token = found[0]

    def on_ready(address: str) -> None:
        if typed:
            path.touch(0o600)
            path.write_text(token, encoding="utf-8")
            _report(say("telegram.token.saved", path=path))
        _report(say("telegram.ready", address=address))
        gc.freeze()  # Or each full search for garbage, through all that is loaded, delays a reply.

    _log_without(token)
    status = 0
    try:
        asyncio.run(
            _serve(replace(config, telegram=replace(config.telegram, token=token)), on_ready)
        )
    except* InvalidToken:
        _report(say("telegram.token.rejected"))
        if given == saved and not config.telegram.token:
            _report(say("telegram.token.forget", path=path))
        status = 2
    except* TokenInUseError:
        _report(say("telegram.token.in_use"))
        status = 2
    except* StoreError as errors:
        fault = next(error.fault for error in errors.exceptions if isinstance(error, StoreError))
        _report(locales.catalogue(config.language, "replies")(f"store.{fault}"))
        status = 1
    except* Timeout:
        _report(say("telegram.already_running", home=config.home))
        status = 1
    except* (sqlite3.DatabaseError, OSError) as errors:
        _report(say("telegram.cannot_write", home=config.home, reason=errors.exceptions[0]))
        status = 1
    except* Exception:
        logging.exception("The bot stopped")
        status = 1
    return status


async def _serve(config: Config, on_ready: Callable[[str], None]) -> None:
    stop = asyncio.Event()

    def on_signal(number: int) -> None:
        stop.set()
        signal.signal(number, signal.SIG_DFL)  # A second one does not wait for a model's download.

    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # On Windows, Ctrl-C cancels the task instead.
            asyncio.get_running_loop().add_signal_handler(number, on_signal, number)
    with (
        closing(Souffleur(config)) as souffleur,
        # Two bots would each send what the outbox holds.
        FileLock(souffleur.path.with_name(LOCK_FILE), timeout=0, mode=0o600),
    ):
        await serve(config, souffleur, stop, on_ready)


def _ask_for_token(say: locales.Catalogue) -> str:
    _report(say("telegram.token.how"))
    if not sys.stdin.isatty():
        _report(say("telegram.token.no_terminal"))
        return ""
    try:
        return getpass.getpass(say("telegram.token.prompt"))
    except EOFError:
        return ""


def _log_without(token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(TokenRedactor(token))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
