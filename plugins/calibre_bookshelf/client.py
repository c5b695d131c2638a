"""Send a question to the server, and pass on its events as they come."""

import json
from typing import Any

from qt.core import (
    QNetworkAccessManager,
    QNetworkProxy,
    QNetworkReply,
    QNetworkRequest,
    QObject,
    QUrl,
    pyqtSignal,
)


class Client(QObject):  # type: ignore[misc]
    received = pyqtSignal(object)  # the last event is always `done` or `error`

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._network = QNetworkAccessManager(self)
        self._network.setProxy(QNetworkProxy(QNetworkProxy.ProxyType.NoProxy))
        self._reply: QNetworkReply | None = None
        self._unread = b""

    def ask(self, url: str, token: str, body: dict[str, Any]) -> None:
        request = QNetworkRequest(QUrl(f"{url}/-/books/ask"))
        request.setRawHeader(b"Content-Type", b"application/json")
        request.setRawHeader(b"Authorization", f"Bearer {token}".encode())
        self._unread = b""
        self._reply = self._network.post(request, json.dumps(body).encode())
        self._reply.readyRead.connect(self._read)
        self._reply.finished.connect(self._finished)

    def cancel(self) -> None:
        if reply := self._reply:
            self._release(reply)
            reply.abort()

    def _read(self) -> None:
        if not self._reply:
            return
        self._unread += bytes(self._reply.readAll())
        if self._reply.attribute(QNetworkRequest.Attribute.HttpStatusCodeAttribute) != 200:
            return
        *lines, self._unread = self._unread.split(b"\n")
        for event in map(json.loads, lines):
            if event["event"] in ("done", "error"):
                self._release(self._reply)
            self.received.emit(event)

    def _finished(self) -> None:
        self._read()
        if reply := self._reply:
            self._release(reply)
            try:
                error = json.loads(self._unread)
                error.setdefault("message", error["error"])
            except (ValueError, KeyError):
                error = {"message": f"The server did not finish its answer: {reply.errorString()}"}
            self.received.emit(error | {"event": "error"})

    def _release(self, reply: QNetworkReply) -> None:
        self._reply = None
        reply.readyRead.disconnect(self._read)
        reply.finished.disconnect(self._finished)
        reply.finished.connect(reply.deleteLater)
