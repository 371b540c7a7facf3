"""Once its models are cached, Souffleur and its libraries try to reach nobody."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

ISOLATED = ["unshare", "--map-root-user", "--net"]
CLIP = Path(__file__).parent / "hearing/clips/kader-esquive.ogg"
EVENING = f"""
import tempfile
from pathlib import Path
from assistant.config import Config
from assistant.messages import Message, Sender, Sound
from assistant.souffleur import Souffleur
from assistant.sound.settings import VoiceSettings
from assistant.speaking import Voice

assert Voice(VoiceSettings(engine="piper")).note("Success.", "en")
with tempfile.TemporaryDirectory() as home:
    message = Message("table", Sender("Léa", "Léa"), Sound(Path({str(CLIP)!r})))
    assert "esquive" in Souffleur(Config(home=Path(home))).answer(message).heard.lower()
"""
LINGER = "import time; time.sleep(12)"  # ONNX Runtime sends its first report after nine seconds.
LOOK_UP = """
import contextlib, socket
with contextlib.suppress(OSError):
    socket.getaddrinfo("souffleur.invalid", 443)
"""
COUNT = """
names, values = (line.split() for line in open("/proc/net/snmp") if line.startswith("Ip:"))
print(values[names.index("OutNoRoutes")])
"""


@pytest.fixture
def attempts():
    """How often a script tries the network, as the kernel counts it in a namespace with none."""
    if not shutil.which("unshare") or subprocess.run([*ISOLATED, "true"]).returncode:
        pytest.skip("needs Linux's network namespaces")
    as_a_user = {name: value for name, value in os.environ.items() if "TELEMETRY" not in name}

    def run(script):
        command = [*ISOLATED, sys.executable, "-c", script + COUNT]
        return int(
            subprocess.run(command, env=as_a_user, stdout=subprocess.PIPE, check=True).stdout
        )

    return run


def test_a_look_up_would_be_counted(attempts):
    assert attempts(LOOK_UP) > 0


def test_hearing_and_speaking_look_up_no_host(attempts):
    pytest.importorskip("piper", reason="needs the piper extra")
    subprocess.run([sys.executable, "-c", EVENING], check=True)  # Fills the caches.
    assert attempts(EVENING + LINGER) == 0
