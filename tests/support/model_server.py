"""An OpenAI-compatible server on loopback that says what a test tells it to."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

# Small and odd, so that words, marks and line ends are split between chunks.
CHUNK_CHARACTERS = 7
PATIENCE_SECONDS = 60


class Raw(NamedTuple):
    """A whole HTTP response."""

    status: int
    body: str
    headers: tuple = (("Content-Type", "application/json"),)


class Ending(NamedTuple):
    """Ends a streamed reply with this finish_reason; with None, the stream just stops."""

    reason: str | None


class Request(NamedTuple):
    path: str
    headers: dict
    body: dict

    @property
    def instructions(self):
        return self.body["messages"][0]["content"]

    @property
    def data(self):
        return json.loads(self.body["messages"][1]["content"])


def plan(*searches, **others):
    return json.dumps({"searches": [{"keywords": each} for each in searches], **others})


def refusal(status, message):
    return Raw(status, json.dumps({"error": {"message": message}}))


class ModelServer(ThreadingHTTPServer):
    """A reply is Raw, a text, or a list of texts, threading.Events to wait for, and an Ending."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.base_url = f"http://127.0.0.1:{self.server_port}/v1"
        self.script()

    def script(self, *replies):
        self.replies, self.requests = list(replies), []
        self.abandoned = threading.Event()  # the client hung up while a reply was waiting

    def table(self, **settings):
        return {"base_url": self.base_url, "model": "scripted", **settings}

    def write_config(self, path, **settings):
        lines = [f"{name} = {json.dumps(value)}" for name, value in self.table(**settings).items()]
        path.write_text("\n".join(["[ask]", *lines]), encoding="utf-8")
        return path


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        headers = {name.lower(): value for name, value in self.headers.items()}
        server, abandoned = self.server, self.server.abandoned
        server.requests.append(Request(self.path, headers, body))
        reply = server.replies.pop(0) if server.replies else refusal(500, "The script has ended.")
        try:
            if isinstance(reply, Raw):
                self._begin(reply.status, reply.headers)
                self.wfile.write(reply.body.encode())
            else:
                self._stream(reply if isinstance(reply, list) else [reply])
        except ConnectionError:
            abandoned.set()

    def _stream(self, parts):
        self._begin(200, [("Content-Type", "text/event-stream")])
        for part in parts:
            if isinstance(part, str):
                for at in range(0, len(part), CHUNK_CHARACTERS):
                    self._chunk({"content": part[at : at + CHUNK_CHARACTERS]})
            elif isinstance(part, threading.Event):
                self._keep_alive_until(part)
        ending = parts[-1] if isinstance(parts[-1], Ending) else Ending("stop")
        if ending.reason:
            self._chunk({}, ending.reason)
            self.wfile.write(b"data: [DONE]\n\n")

    def _keep_alive_until(self, event):
        for _ in range(PATIENCE_SECONDS * 20):
            if event.wait(0.05):
                return
            self.wfile.write(b": still thinking\n\n")

    def _begin(self, status, headers):
        self.send_response(status)
        for header in headers:
            self.send_header(*header)
        self.end_headers()

    def _chunk(self, delta, reason=None):
        choice = {"index": 0, "delta": delta, "finish_reason": reason}
        chunk = {"id": "c", "object": "chat.completion.chunk", "choices": [choice]}
        self.wfile.write(f"data: {json.dumps(chunk)}\n\n".encode())

    def log_message(self, *_):
        pass


@contextmanager
def model_server():
    with ModelServer() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
