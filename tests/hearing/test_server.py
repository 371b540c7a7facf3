import email
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from assistant.hearing import HearingError, Recogniser
from assistant.hearing.decoding import samples_of
from assistant.hearing.settings import HearingSettings
from assistant.messages import Sound
from assistant.sound.samples import RATE


class Transcriptions(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        form = email.message_from_bytes(self.headers.as_bytes() + body)
        fields = {
            part.get_param("name", header="Content-Disposition"): part.get_payload(decode=True)
            for part in form.get_payload()
        }
        self.server.requests.append((self.path, self.headers["Authorization"], fields))
        status, answer = self.server.answer
        self.send_response(status)
        self.end_headers()
        self.wfile.write(answer.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with HTTPServer(("127.0.0.1", 0), Transcriptions) as server:
        server.requests = []
        server.answer = 200, '{"text": " Kader, Esquive à moins 20."}'
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def recogniser_on(server, **settings):
    return Recogniser(
        HearingSettings(server=f"http://127.0.0.1:{server.server_port}/v1/", **settings)
    )


def test_the_server_gets_the_speech_and_the_words_of_the_table(server, clip, context):
    recogniser = recogniser_on(server, server_model="large", server_key="secret")
    [[transcript]] = recogniser.transcribe(clip("kader-esquive"), context)

    assert transcript.text == "Kader, Esquive à moins 20."
    [(path, key, fields)] = server.requests
    assert (path, key) == ("/v1/audio/transcriptions", "Bearer secret")
    assert (fields["model"], fields["language"]) == (b"large", b"fr")
    assert b"Kader" in fields["prompt"]
    assert len(samples_of(Sound(fields["file"]))) > 2 * RATE


def test_a_server_needs_no_local_model(server, clip, context):
    assert next(recogniser_on(server, model="absent").transcribe(clip("chatter"), context))


def test_silence_is_not_sent(server, context):
    assert not list(recogniser_on(server).transcribe(Sound(bytes(4 * RATE), raw=True), context))
    assert not server.requests


@pytest.mark.parametrize(
    ("status", "answer", "key"),
    [
        (401, "{}", "hearing.server_key"),
        (500, '{"text": "jet de Perception"}', "hearing.server_answer"),
        (200, "<html>", "hearing.server_answer"),
        (200, '{"text": null}', "hearing.server_answer"),
    ],
)
def test_a_bad_answer_is_explained(server, clip, context, status, answer, key):
    server.answer = status, answer
    with pytest.raises(HearingError) as caught:
        next(recogniser_on(server).transcribe(clip("chatter"), context))
    assert caught.value.key == key


def test_a_stopped_server_is_explained(server, clip, context):
    server.shutdown()
    server.server_close()
    with pytest.raises(HearingError) as caught:
        next(recogniser_on(server).transcribe(clip("chatter"), context))
    assert "ne répond pas" in caught.value.message("fr")
