"""Obeys one JSON order per line: a message to answer, or a misfortune to bring on itself."""

import json
import os
import resource
import signal
import sys
from itertools import count
from pathlib import Path

from assistant.config import Config
from assistant.messages import Document, Message, Sender, Sound
from assistant.souffleur import Souffleur

souffleur = Souffleur(Config(home=Path(sys.argv[1])))


def answer(content, **options):
    reply = souffleur.answer(Message("table", Sender("Léa", "Léa"), content, **options))
    return {"kind": reply.kind, "text": reply.text.plain(), "bug": reply.facts.get("bug")}


def die_at(statement):
    """As the power would fail: between two statements of a transaction."""
    seen = count(1)

    def watch(sql):
        if sql.startswith(("REPLACE", "INSERT", "UPDATE")) and next(seen) == statement:
            os.kill(os.getpid(), signal.SIGKILL)

    with souffleur.store.transaction(write=False) as connection:
        connection.set_trace_callback(watch)


def obey(order):
    match order:
        case {"say": text, **options}:
            return answer(text, **options)
        case {"file": path}:
            return answer(Document(path, Path(path).read_bytes()))
        case {"sound": path}:
            return answer(Sound(Path(path).read_bytes()))
        case {"die_at": statement}:
            die_at(statement)
        case {"cap": name, "at": most}:
            resource.setrlimit(getattr(resource, name), (most, resource.RLIM_INFINITY))
        case {"as_owner_of": folder}:
            souffleur.close()
            os.setuid(Path(folder).stat().st_uid)
    return {}


for line in sys.stdin:
    print(json.dumps(obey(json.loads(line))), flush=True)
