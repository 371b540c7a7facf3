"""The real hub client, in a process of its own, against a loopback hub that serves `tiny`."""

import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from huggingface_hub import snapshot_download

from assistant.hearing import HearingError, Recogniser
from assistant.hearing.decoding import samples_of
from assistant.hearing.hints import hints_for
from assistant.hearing.settings import HearingSettings
from assistant.hearing.whisper import cache
from assistant.hearing.whisper.model import Whisper

pytestmark = pytest.mark.slow

WARM_UP = """
import sys
from assistant.hearing import Recogniser, HearingError
from assistant.hearing.settings import HearingSettings
from assistant.hearing.whisper import cache
cache.user_cache_path = lambda *_, **__: cache.Path(sys.argv[2])
recogniser = Recogniser(HearingSettings(model=sys.argv[1]))
try:
    recogniser.warm_up("en")
except HearingError as error:
    print(error.key)
print("ready" if cache.folder_of(sys.argv[1]).exists() else "missing")
"""


@pytest.fixture(scope="module")
def tiny():
    wanted = ["*config.json", "tokenizer.json", "model.safetensors"]
    return Path(snapshot_download("openai/whisper-tiny", allow_patterns=wanted))


@pytest.fixture
def cache_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    return tmp_path / "cache"


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests += 1
        file = self.server.folder / self.path.rpartition("/")[2]
        if "whisper-tiny/resolve" not in self.path:
            self.send_response(404)
            self.send_header("X-Error-Code", "RepoNotFound")
            return self.end_headers()
        self.send_response(200)
        self.send_header("X-Repo-Commit", "0" * 40)
        self.send_header("ETag", file.stem)
        self.send_header("Content-Length", file.stat().st_size)
        self.end_headers()
        return file

    def do_GET(self):
        if file := self.do_HEAD():
            cut = self.server.cuts and file.suffix == ".safetensors"
            self.wfile.write(b"" if cut else file.read_bytes())

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tiny):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.folder, server.cuts, server.requests = tiny, False, 0
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def warm_up(hub, tmp_path):
    def run(model="tiny"):
        address = f"http://127.0.0.1:{hub.server_port}"
        own = {"HF_ENDPOINT": address, "HF_HOME": str(tmp_path), "HF_HUB_CACHE": str(tmp_path)}
        own["TQDM_POSITION"] = "-1"  # The hub then draws its bars even into a pipe.
        command = [sys.executable, "-c", WARM_UP, model, tmp_path / "cache"]
        done = subprocess.run(command, env=os.environ | own, capture_output=True, text=True)
        assert "Traceback" not in done.stderr
        return done.stdout.split(), done.stderr

    return run


def test_a_download_says_its_size_survives_a_cut_and_is_never_needed_again(hub, warm_up):
    hub.cuts = True
    assert warm_up()[0] == ["hearing.download", "missing"]

    hub.cuts = False
    result, shown = warm_up()
    assert result == ["ready"]
    assert shown.startswith("Downloading the speech model openai/whisper-tiny (151 MB)")
    assert "100%" in shown

    hub.requests = 0
    assert warm_up() == (["ready"], "")
    assert hub.requests == 0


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
    assert "Passe-moi" in recogniser.transcribe(clip("chatter"), context)[0].text

    (cache.folder_of(str(tiny)) / "decoder.onnx").write_bytes(b"junk")
    assert failure(model=str(tiny)) == "hearing.damaged"


def test_the_8_bit_model_hears_what_the_exact_one_does(tiny, cache_folder, clip, context):
    def best(for_gpu):
        model = Whisper(cache.fetch(str(tiny), "fr", for_gpu=for_gpu), gpu=False)
        return model.transcribe(samples_of(clip("chatter")), hints_for(context.roster))[0]

    exact, rounded = best(for_gpu=True), best(for_gpu=False)
    assert exact.text.startswith("Passe-moi")
    assert rounded.text.startswith("Passe-moi")
    assert rounded.clarity == pytest.approx(exact.clarity, abs=0.1)


def test_a_folder_with_no_whole_model_leaves_nothing_behind(tiny, cache_folder, tmp_path):
    assert failure(model=str(tmp_path / "absent")) == "hearing.not_a_model"
    for file in tiny.glob("*.json"):
        (tmp_path / file.name).write_bytes(file.read_bytes())
    (tmp_path / "model.safetensors").write_bytes(b"cut short")
    assert failure(model=str(tmp_path)) == "hearing.not_a_model"
    assert not [path for path in (cache_folder / "models").iterdir() if path.is_dir()]


def test_a_cache_that_cannot_be_written_is_named(tiny, cache_folder):
    cache_folder.write_text("a file in the way")
    assert failure(model=str(tiny)) == "hearing.cache"
