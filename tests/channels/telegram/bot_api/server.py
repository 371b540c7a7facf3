"""The HTTP side: forms and uploads in, JSON out, and faults on demand."""

import email.policy
import json
import re
import threading
import time
from collections import defaultdict, deque
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

from .chats import TOKEN
from .markup import RefusedError
from .methods import Methods

STRINGS = {"text", "parse_mode", "callback_query_id", "file_id", "language_code"}
HANG_UP = "hang up"


class Server(ThreadingHTTPServer):
    """Holds its port from the start, and refuses connections until `start`."""

    request_queue_size = 256

    def __init__(self, telegram, *, flood_control=True):
        super().__init__(("127.0.0.1", 0), _Handler, bind_and_activate=False)
        self.server_bind()
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.telegram = telegram
        self.methods = Methods(telegram, flood_control=flood_control)
        self.faults = defaultdict(deque)  # By method: a `RefusedError` or `HANG_UP` for each call.
        self.offline = False
        self.lag = 0  # Seconds between acting on a call and responding to it.
        self.calls = []  # Method, parameters, and the result or the refusal.
        self._thread = threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True)

    def start(self):
        self.server_activate()
        self._thread.start()
        return self

    def __exit__(self, *_):
        with self.telegram.changed:
            self.methods.polls += 1  # Ends the poll that is held.
            self.telegram.changed.notify_all()
        if self._thread.is_alive():
            self.shutdown()
        self.server_close()

    def refusals(self, code):
        outcomes = (outcome for _, _, outcome in self.calls)
        return [o.description for o in outcomes if isinstance(o, RefusedError) and o.code == code]

    def call(self, method, parameters):
        """The status and body of the response, or None to hang up."""
        with self.telegram.changed:
            try:
                outcome = self._outcome(method, parameters)
            except RefusedError as refusal:
                outcome = refusal
            self.calls.append((method, parameters, outcome))
            self.telegram.changed.notify_all()
            if outcome == HANG_UP or self.offline:
                return None
            if isinstance(outcome, RefusedError):
                return _refusal(outcome)
            return 200, json.dumps({"ok": True, "result": outcome}).encode()

    def _outcome(self, method, parameters):
        if self.offline:
            return HANG_UP
        if self.faults[method]:
            return self.faults[method].popleft()
        name = re.sub("[A-Z]", lambda capital: f"_{capital[0].lower()}", method)
        if not hasattr(self.methods, name):
            raise RefusedError(404, "Not Found")
        try:
            return getattr(self.methods, name)(**parameters)
        except TypeError as error:
            raise RefusedError(400, f"Bad Request: {error}") from error


def _refusal(refusal):
    body = {"ok": False, "error_code": refusal.code, "description": refusal.description}
    if refusal.parameters:
        body["parameters"] = refusal.parameters
    return refusal.code, json.dumps(body).encode()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    wbufsize = -1

    def handle(self):
        with suppress(ConnectionError):  # The bot was killed.
            super().handle()

    def finish(self):
        with suppress(ConnectionError):
            super().finish()

    def date_time_string(self, timestamp=None):
        return super().date_time_string(self.server.telegram.now())

    def log_message(self, *_):
        pass

    def do_GET(self):
        folder, _, name = self.path.replace("%3A", ":").rpartition("/")
        content = self.server.telegram.files.get(name)
        if folder != f"/file/bot{TOKEN}/files" or content is None:
            self._respond(*_refusal(RefusedError(404, "Not Found")))
        else:
            self._respond(200, content)

    def do_POST(self):
        length = int(self.headers.get("Content-Length", 0))
        body = self.rfile.read(length)
        bot, _, method = self.path.rpartition("/")
        if bot != f"/bot{TOKEN}":
            self._respond(*_refusal(RefusedError(401, "Unauthorized")))
        elif len(body) == length and (response := self.server.call(method, self._form(body))):
            time.sleep(self.server.lag)
            self._respond(*response)
        else:
            self.close_connection = True

    def _form(self, body):
        kind = self.headers.get("Content-Type", "")
        if not kind.startswith("multipart/"):
            return {name: _value(name, text) for name, text in parse_qsl(body.decode())}
        head = f"Content-Type: {kind}\r\n\r\n".encode()
        form = {}
        for part in email.message_from_bytes(head + body, policy=email.policy.HTTP).iter_parts():
            name = part.get_param("name", header="content-disposition")
            content, file = part.get_payload(decode=True), part.get_filename()
            form[name] = (file, content) if file else _value(name, content.decode())
        return form

    def _respond(self, status, body):
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


def _value(name, text):
    return text if name in STRINGS else json.loads(text)
