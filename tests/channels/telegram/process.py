"""`souffleur telegram` as a process of its own, pointed at a loopback server."""

import os
import subprocess
import sys

from tests.channels.telegram.bot_api.chats import TOKEN

COMMAND = [sys.executable, "-c", "from assistant.cli import main; raise SystemExit(main())"]


def launch(server, home, *, token=TOKEN, command=(*COMMAND, "telegram"), **options):
    environment = os.environ | {
        "SOUFFLEUR_HOME": str(home),
        "SOUFFLEUR_TELEGRAM_TOKEN": token,
        "SOUFFLEUR_TELEGRAM_API": server.url,
        "no_proxy": "127.0.0.1",
    }
    options = {"stdin": subprocess.DEVNULL, "text": True} | options
    return subprocess.Popen(command, env=environment, **options)
