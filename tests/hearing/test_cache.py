"""The real hub client, in a process of its own, against a loopback hub that serves `tiny`."""

import hashlib
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from assistant.hearing import HearingError, Recogniser
from assistant.hearing.local import cache
from assistant.hearing.settings import HearingSettings

pytestmark = pytest.mark.slow

WARM_UP = """
import sys
from assistant.hearing import Recogniser, HearingError
from assistant.hearing.settings import HearingSettings
from assistant.hearing.local import cache
cache.hub.cache_folder = lambda: cache.Path(sys.argv[2])
recogniser = Recogniser(HearingSettings(model=sys.argv[1]))
try:
    print(*recogniser.models("en").names)
except HearingError as error:
    print(error.key, "ready" if cache.folder_of(sys.argv[1]).exists() else "missing")
"""


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests += 1
        file = self.server.folder / self.path.rpartition("/")[2]
        if f"{self.server.repository}/resolve" not in self.path:
            self.send_response(404)
            self.send_header("X-Error-Code", "RepoNotFound")
            return self.end_headers()
        self.start = int(self.headers.get("Range", "bytes=0-")[6:-1])
        self.send_response(206 if self.start else 200)
        self.send_header("X-Repo-Commit", "0" * 40)
        self.send_header("ETag", hashlib.sha256(file.read_bytes()).hexdigest())
        self.send_header("Content-Length", file.stat().st_size - self.start)
        self.end_headers()
        return file

    def do_GET(self):
        if file := self.do_HEAD():
            content = file.read_bytes()[self.start :]
            if file.suffix == ".safetensors":
                content = self.server.spoil(content)
                self.server.sent += len(content)
            self.wfile.write(content)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tiny):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.folder, server.spoil, server.requests, server.sent = tiny, bytes, 0, 0
        server.repository = "whisper-tiny"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def warm_up(hub, tmp_path):
    def run(model="tiny"):
        address = f"http://127.0.0.1:{hub.server_port}"
        own = {"HF_ENDPOINT": address, "HF_HOME": str(tmp_path), "HF_HUB_CACHE": str(tmp_path)}
        command = [sys.executable, "-c", WARM_UP, model, tmp_path / "cache"]
        done = subprocess.run(command, env=os.environ | own, capture_output=True, text=True)
        assert "Traceback" not in done.stderr
        return done.stdout.split(), done.stderr

    return run


def test_a_download_says_its_size_resumes_after_a_cut_and_is_never_needed_again(
    hub, warm_up, tiny, tmp_path
):
    hub.spoil = lambda content: content[:100_000_000]
    assert warm_up()[0] == ["hearing.download", "missing"]

    hub.spoil = bytes
    result, shown = warm_up()
    assert result == ["tiny"]
    assert shown.startswith("Downloading the speech model openai/whisper-tiny (154 MB)")
    assert hub.sent == (tiny / "model.safetensors").stat().st_size
    assert not list(tmp_path.rglob("model.safetensors*"))

    hub.requests = 0
    assert warm_up() == (["tiny"], "")
    assert hub.requests == 0


def test_a_damaged_download_is_thrown_away(hub, warm_up, tmp_path):
    hub.spoil = lambda content: content[:-1] + b"?"
    assert warm_up()[0] == ["hearing.download", "missing"]
    assert not list(tmp_path.rglob("model.safetensors*"))


def test_no_network_is_explained(hub, warm_up):
    hub.shutdown()
    hub.server_close()
    assert warm_up()[0] == ["hearing.download", "missing"]


def test_an_unknown_model_is_explained(warm_up):
    assert warm_up("smal")[0] == ["hearing.unknown_model", "missing"]


def failure(**settings):
    with pytest.raises(HearingError) as caught:
        Recogniser(HearingSettings(**settings)).warm_up()
    return caught.value.key


def test_a_folder_is_converted_and_damage_to_it_is_named(tiny, cache_folder, clip, context):
    recogniser = Recogniser(HearingSettings(model=str(tiny)))
    assert "moi les" in next(recogniser.transcribe(clip("chatter"), context))[0].text

    (cache.folder_of(str(tiny)) / "decoder.onnx").write_bytes(b"junk")
    assert failure(model=str(tiny)) == "hearing.damaged"


def test_a_folder_with_no_whole_model_leaves_nothing_behind(tiny, cache_folder, tmp_path):
    assert failure(model=str(tmp_path / "absent")) == "hearing.not_a_model"
    for file in tiny.glob("*.json"):
        (tmp_path / file.name).write_bytes(file.read_bytes())
    (tmp_path / "model.safetensors").write_bytes(b"cut short")
    assert failure(model=str(tmp_path)) == "hearing.not_a_model"
    assert not [path for path in (cache_folder / "models").iterdir() if path.is_dir()]


def test_one_model_is_enough_when_the_second_cannot_be_had(tiny, cache_folder, clip, context):
    recogniser = Recogniser(HearingSettings(model=str(tiny), second_model="./absent"))
    assert len(list(recogniser.transcribe(clip("chatter"), context))) == 1
    assert recogniser.models("fr").trouble.key == "hearing.not_a_model"


def test_by_default_whisper_hears_alone_if_parakeet_cannot_be_had(hub, warm_up):
    hub.repository = "whisper-small"
    result, shown = warm_up("auto")
    assert result == ["small"]
    assert "Hearing with one model" in shown


def test_a_cache_that_cannot_be_written_is_named(tiny, cache_folder):
    cache_folder.write_text("a file in the way")
    assert failure(model=str(tiny)) == "hearing.cache"
