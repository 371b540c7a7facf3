import shutil
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from benchmarks.room import PROGRAMS, Room, samples_of

CLIPS = Path(__file__).with_name("clips")


@pytest.fixture
def room(request, tmp_path_factory):
    if not all(map(shutil.which, PROGRAMS)):
        pytest.skip(f"needs {', '.join(PROGRAMS)}")
    # A short folder: a socket's path has a limit.
    with Room(tmp_path_factory.mktemp("room"), **getattr(request, "param", {})) as room:
        yield room


@pytest.fixture(scope="session")
def order():
    """« Solène, fais-moi un jet de Kinésique à moins dix. », in a synthetic voice."""
    return samples_of((CLIPS / "order.ogg").read_bytes())


@pytest.fixture(scope="session")
def chatter():
    """« Passe-moi les chips, celles au vinaigre. », in a synthetic voice."""
    return samples_of((CLIPS / "chatter.ogg").read_bytes())


@pytest.fixture(scope="session")
def answer():
    """« Ben, Esquive. », in a synthetic voice."""
    return samples_of((CLIPS / "answer.ogg").read_bytes())


class Loopback(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def answer(self, body, status=200, **headers):
        self.send_response(status)
        for name, value in ({"Content_Length": len(body)} | headers).items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        self.wfile.write(body)


@contextmanager
def serving(handler):
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        yield server
        server.shutdown()


@pytest.fixture
def transcriber(room):
    """A transcription server that takes any speech for an order, and counts what it is sent."""

    class Handler(Loopback):
        def do_POST(self):
            self.server.clips.append(self.rfile.read(int(self.headers["Content-Length"])))
            self.answer(b'{"text": "Lance 1d6."}', self.server.status)

    with serving(Handler) as server:
        server.clips, server.status = [], 200
        room.configure(f'hearing.server = "{server.url}"')
        yield server


@pytest.fixture
def empty_caches(tmp_path):
    return {"XDG_CACHE_HOME": str(tmp_path / "cache"), "HF_HUB_CACHE": str(tmp_path / "hub")}


@pytest.fixture
def failing_hub(empty_caches):
    """The environment for a model hub whose downloads all stop short."""

    class Handler(Loopback):
        def do_HEAD(self):
            self.answer(b"", Content_Length=1000, ETag='"1"', X_Repo_Commit="0" * 40)

        def do_GET(self):
            self.answer(b"", Content_Length=1000)

    with serving(Handler) as server:
        yield empty_caches | {"HF_ENDPOINT": server.url, "HF_HUB_OFFLINE": "0"}
