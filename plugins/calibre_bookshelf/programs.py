"""Run `bookshelf build` and `bookshelf serve`. Qt reports on them, so nothing here waits."""

import json
import os
import sys
from dataclasses import replace
from pathlib import Path

from calibre.constants import iswindows
from calibre.gui2 import sanitize_env_vars
from qt.core import (
    QNetworkProxy,
    QObject,
    QProcess,
    QProcessEnvironment,
    QTcpSocket,
    QTimer,
    pyqtSignal,
)

from .errors import describe_error
from .preferences import Preferences

_GRACE_MILLISECONDS = 3000
_POLL_MILLISECONDS = 150
_LOG_BYTES = 8000
# Those that point into Calibre's own Python and libraries, or would override the plugin's settings.
_NOT_PASSED_ON = ("CALIBRE_", "PYTHON", "QT_", "QTWEBENGINE_", "MCP_HTTP_", "BOOKSHELF_TOKEN")
_ANY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}


class Program(QObject):  # type: ignore[misc]
    changed = pyqtSignal()
    failed = pyqtSignal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.log = b""
        self.stopping = False
        self.process = QProcess(self)
        self.process.readyReadStandardError.connect(self._read_log)
        self.process.errorOccurred.connect(self._report_start_failure)
        self.process.stateChanged.connect(lambda _: self.changed.emit())
        self._grace = QTimer(self, singleShot=True, timeout=self.process.kill)
        self.process.finished.connect(self._grace.stop)

    @property
    def running(self) -> bool:
        return bool(self.process.state() != QProcess.ProcessState.NotRunning)

    @property
    def last_line(self) -> str:
        return (self.log.decode(errors="replace").strip().splitlines() or [""])[-1]

    @property
    def failure(self) -> str:
        """Why the program ended. Bookshelf's last line is JSON, unless it crashed."""
        try:
            return describe_error(dict(json.loads(self.last_line)), Preferences.load())
        except (ValueError, TypeError, KeyError):
            return self.last_line

    def launch(self, program: str, library: Path, *arguments: object, **variables: str) -> None:
        self.log, self.stopping = b"", False
        try:
            library.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            self.failed.emit(f"The folder {library.parent} cannot be made: {error.strerror}.")
            return
        self.process.setProcessEnvironment(_environment(variables | {"BOOKSHELF_JSON_ERRORS": "1"}))
        self.process.start(program, ["--library", str(library), *map(str, arguments)])

    def stop(self) -> None:
        if self.running and not self.stopping:
            self.stopping = True
            # On Windows `terminate` closes windows, and a console program has none.
            self.process.kill() if iswindows else self.process.terminate()
            self._grace.start(_GRACE_MILLISECONDS)

    def stop_and_wait(self) -> None:
        """For when Calibre quits, and there will be no event loop to report to."""
        self.stop()
        if self.running and not self.process.waitForFinished(_GRACE_MILLISECONDS):
            self.process.kill()
            self.process.waitForFinished(_GRACE_MILLISECONDS)

    def _read_log(self) -> None:
        self.log = (self.log + bytes(self.process.readAllStandardError()))[-_LOG_BYTES:]
        self.changed.emit()

    def _report_start_failure(self, error: QProcess.ProcessError) -> None:
        if error == QProcess.ProcessError.FailedToStart:
            self.failed.emit(
                f"{self.process.program()} could not be started. "
                "In Settings, give the full path of the bookshelf program."
            )


class Builder(Program):
    built = pyqtSignal(str, list)  # the totals, and a line for each book that failed

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.process.setStandardInputFile(QProcess.nullDevice())
        self.process.finished.connect(self._report)

    def start(self, preferences: Preferences, open_library: str) -> None:
        books = preferences.books_folder(open_library)
        if preferences.calibre_library and not (books / "metadata.db").is_file():
            self.failed.emit(f"{books} is not a Calibre library. Correct the folder in Settings.")
            return
        library = preferences.library_file(open_library)
        self.launch(preferences.program(), library, "build", books, "--json", "--verbose")

    def _report(self) -> None:
        try:
            rows = json.loads(bytes(self.process.readAllStandardOutput()))
        except ValueError:
            stopped = "The build was stopped. The next one goes on from here."
            self.failed.emit(stopped if self.stopping else f"The build failed. {self.failure}")
            return
        failures = [f"{row['file']}: {row['reason']}" for row in rows if row["status"] == "failed"]
        self.built.emit(self.last_line, failures)


class Server(Program):
    listening = pyqtSignal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.ready = False
        self.url = self.token = ""
        self._wanted: tuple[Preferences, Path] | None = None  # while it is yet to be launched
        self._launched: tuple[Preferences, Path] | None = None
        self._address = ("", 0)
        self.process.setStandardOutputFile(QProcess.nullDevice())
        self.process.finished.connect(self._ended)
        self._probe = QTcpSocket(self)
        self._probe.setProxy(QNetworkProxy(QNetworkProxy.ProxyType.NoProxy))
        self._probe.connected.connect(self._port_answered)
        self._probe.errorOccurred.connect(self._port_did_not_answer)
        self._pause = QTimer(self, singleShot=True, timeout=self._probe_port)

    @property
    def active(self) -> bool:
        return bool(self._wanted) or (self.running and not self.stopping)

    def start(self, preferences: Preferences, open_library: str) -> None:
        """Or start again, if it is running with other settings or on another library."""
        wanted = replace(preferences, tuning={}), preferences.library_file(open_library)
        if self.active and wanted == (self._wanted or self._launched):
            return
        self.stop()
        self._wanted = wanted
        host = _ANY_ADDRESS.get(preferences.host, preferences.host)
        self._address = host, preferences.port
        self.url = f"http://{f'[{host}]' if ':' in host else host}:{preferences.port}"
        self.token = preferences.token
        if not self.running:
            self._probe_port()
        self.changed.emit()

    def stop(self) -> None:
        self.ready, self._wanted = False, None
        self._pause.stop()
        self._probe.abort()
        super().stop()
        self.changed.emit()

    def _probe_port(self) -> None:
        self._probe.abort()
        self._probe.connectToHost(*self._address)

    def _port_answered(self) -> None:
        self._probe.abort()
        if self._wanted:  # so it is not ours, and must be sent neither the token nor a question
            self.stop()
            self.failed.emit(f"Port {self._address[1]} is in use. Choose another in Settings.")
        elif self.active:
            self.ready = True
            self.changed.emit()
            self.listening.emit()

    def _port_did_not_answer(self) -> None:
        if self._wanted:
            self._launched, self._wanted = self._wanted, None
            self._serve(*self._launched)
        if self.active:
            self._pause.start(_POLL_MILLISECONDS)

    def _serve(self, preferences: Preferences, library: Path) -> None:
        config = preferences.server_config()
        self.launch(
            preferences.program(),
            library,
            *("serve", "--host", preferences.host, "--port", preferences.port),
            *(("--config", config) if config else ()),
            BOOKSHELF_TOKEN=preferences.token,
            # Its input is a pipe from Calibre, which closes even if Calibre crashes.
            BOOKSHELF_STOP_WITH_INPUT="1",
            # A key that was typed for the plugin's provider is not for bookshelf.toml's.
            BOOKSHELF_API_KEY=preferences.key if config else "",
        )

    def _ended(self) -> None:
        self.ready = False
        self.changed.emit()
        if self._wanted:
            self._probe_port()
        elif not self.stopping:
            self.failed.emit(f"The server stopped. {self.failure}")


def _environment(variables: dict[str, str]) -> QProcessEnvironment:
    with sanitize_env_vars():
        inherited = dict(os.environ)
    kept = {
        name: value
        for name, value in inherited.items()
        if not name.startswith(_NOT_PASSED_ON) or name == "CALIBRE_CONFIG_DIRECTORY"
    }
    # Bookshelf reads some formats with the ebook-convert that is beside Calibre.
    calibre_folder = getattr(sys, "executables_location", None) or str(Path(sys.executable).parent)
    kept["PATH"] = os.pathsep.join(filter(None, [kept.get("PATH"), calibre_folder]))
    environment = QProcessEnvironment()
    for name, value in (kept | {name: value for name, value in variables.items() if value}).items():
        environment.insert(name, value)
    return environment
