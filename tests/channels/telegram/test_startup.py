import logging
import os
import signal
import subprocess
import sys

import pytest

from assistant.channels.telegram.startup import TOKEN_FILE, TokenRedactor
from tests.channels.telegram.bot_api.chats import TOKEN
from tests.channels.telegram.bot_api.markup import RefusedError
from tests.channels.telegram.process import launch

pty = pytest.importorskip("pty", reason="signals and terminals need a POSIX system")
resource = pytest.importorskip("resource")
pytestmark = pytest.mark.slow


@pytest.fixture
def start(server, tmp_path):
    processes = []

    def start(**options):
        output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        processes.append(launch(server, tmp_path, start_new_session=True, **output, **options))
        return processes[-1]

    yield start
    for process in processes:
        with process:
            process.kill()


def ending(process):
    output, _ = process.communicate(timeout=30)
    assert "Traceback" not in output
    assert TOKEN.partition(":")[2] not in output
    return process.returncode, output


def test_with_no_token_it_explains_botfather(start):
    status, output = ending(start(token=""))
    assert status == 2
    assert "BotFather" in output
    assert "SOUFFLEUR_TELEGRAM_TOKEN" in output


def test_a_typed_token_is_kept_private_and_asked_for_once(start, tmp_path, lea):
    keyboard, terminal = pty.openpty()
    process = start(token="", stdin=terminal)
    seen = ""
    while "Colle le jeton" not in seen:
        seen += (character := process.stdout.read(1))
        assert character
    os.write(keyboard, f" {TOKEN} \n".encode())
    assert lea.ask("/jet 1d6").is_roll
    process.send_signal(signal.SIGINT)
    assert ending(process)[0] == 0
    assert (tmp_path / TOKEN_FILE).stat().st_mode & 0o077 == 0
    os.close(keyboard)
    os.close(terminal)
    start(token="")
    assert lea.ask("/jet 1d6").is_roll


@pytest.mark.parametrize(
    ("token", "expected"), [("1:wrong-secret", "refuse ce jeton"), ("bonjour", "pas un jeton")]
)
def test_a_wrong_token_gets_one_sentence(start, token, expected):
    status, output = ending(start(token=token))
    assert (status, len(output.splitlines())) == (2, 1)
    assert expected in output
    assert token not in output


def test_a_token_revoked_while_it_runs_stops_it(start, server):
    server.faults["getUpdates"].append(RefusedError(401, "Unauthorized"))
    status, output = ending(start())
    assert status == 2
    assert "refuse ce jeton" in output


def test_sigterm_stops_it_cleanly_and_the_log_has_no_token(start, server, lea):
    server.faults["sendMessage"].append(RefusedError(502, f"No upstream for /bot{TOKEN}/"))
    process = start()
    lea.ask("/jet 1d6")
    process.terminate()
    status, output = ending(process)
    assert status == 0
    assert "<token>" in output
    start()
    lea.ask("/jet 1d8")
    assert len(lea.chat.posts) == 2


def test_a_traceback_is_redacted_too():
    try:
        raise ValueError(f"The token `{TOKEN}` was rejected")
    except ValueError:
        record = logging.makeLogRecord({"msg": "Failed", "exc_info": sys.exc_info()})
    assert "The token `4242:<token>` was rejected" in TokenRedactor(TOKEN).format(record)


def test_a_second_bot_on_the_same_folder_is_refused(start, lea):
    start()
    lea.ask("/jet 1d6")
    status, output = ending(start())
    assert (status, len(output.splitlines())) == (1, 1)
    assert "tourne déjà" in output
    assert lea.ask("/jet 1d8").is_roll


@pytest.mark.skipif(sys.platform != "linux", reason="limits a running process")
def test_a_full_disk_stops_it_with_one_sentence_and_loses_nothing(start, lea):
    process = start()
    lea.ask("/jet 1d6")
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (0, 0))
    request = lea.chat.say(lea, "/jet 1d8")
    status, output = ending(process)
    assert status == 1
    assert "disque" in output
    start()
    assert "1d8" in lea.chat.answer_to(request).text
