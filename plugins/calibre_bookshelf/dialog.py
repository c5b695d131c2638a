"""The window: build the library, start and stop the server, and hold the conversation."""

from collections.abc import Callable
from html import escape
from typing import TYPE_CHECKING

from calibre.gui2 import open_url
from qt.core import (
    QCheckBox,
    QDialog,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    Qt,
    QTextBrowser,
    QUrl,
    QVBoxLayout,
    QWidget,
)

from .client import Client
from .conversation import READ, Event, Turn, source_behind
from .errors import describe_error
from .preferences import DAMAGED, Preferences

if TYPE_CHECKING:
    from .action import BookshelfAction

_STYLE = """
h1 { font-size: x-large; margin-top: 18px }
h2 { font-size: large; margin-top: 12px; margin-bottom: 4px }
pre { white-space: pre-wrap; font-size: small }
"""
_STILL_BUILDING = "The library is still being built, so some books may be missing."
_DAMAGE = f"""<p><b>⚠ The saved settings were damaged, so the defaults are in use.</b> The old ones
are in {escape(str(DAMAGED))} until you save new ones.</p>"""
_WELCOME = """<p>Ask a question about your books. Each quotation in the answer is checked, and only
one with a ✓ is confirmed. Click a source to select its book in Calibre.</p>
<p>Until you choose a model in Settings, nothing is sent anywhere, and you get the passages that
match best.</p>"""


class ResearchDialog(QDialog):  # type: ignore[misc]
    def __init__(self, action: "BookshelfAction") -> None:
        super().__init__(action.gui)
        self.action, self.server, self.builder = action, action.server, action.builder
        self.turns: list[Turn] = []
        self.unsent = False  # the last question waits for the build or the server
        self.report = ""  # on the books that the last build could not read
        self.client = Client(self)
        self.setWindowTitle("Bookshelf")
        self.resize(820, 720)
        self._lay_out()
        self.client.received.connect(self._receive)
        self.builder.built.connect(self._built)
        self.builder.changed.connect(self._show_build_progress)
        self.server.listening.connect(self._send)
        for program in (self.builder, self.server):
            program.changed.connect(self._refresh_controls)
            program.failed.connect(self._failed)
        self._refresh()

    def _lay_out(self) -> None:
        self.build_button = _button(self.toggle_build)
        self.server_button = _button(self.toggle_server)
        self.ask_button = _button(self.ask_or_stop)
        self.ask_button.setDefault(True)
        self.address = QLabel(openExternalLinks=False, linkActivated=open_url)
        self.view = QTextBrowser(openLinks=False, anchorClicked=self.follow)
        self.view.document().setDefaultStyleSheet(_STYLE)
        self.view.document().setDocumentMargin(14)
        self.status = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.question = QLineEdit(placeholderText="Your question", maxLength=2000)
        self.question.setAccessibleName("Your question")
        self.trace = QCheckBox("Show the trace")
        self.trace.toggled.connect(lambda _: self._refresh())
        settings = _button(self.action.configure, "Settings…")
        restart = _button(self.new_conversation, "New conversation")
        layout = QVBoxLayout(self)
        layout.addLayout(_row(self.address, self.build_button, self.server_button, settings))
        layout.addWidget(self.view, 1)
        layout.addLayout(_row(self.question, self.ask_button))
        layout.addLayout(_row(self.status, self.trace, restart))
        self.question.setFocus()

    @property
    def busy(self) -> bool:
        return bool(self.turns) and not self.turns[-1].finished

    def toggle_build(self) -> None:
        if self.builder.running:
            self.builder.stop()
        else:
            self.builder.start(Preferences.load(), self.action.open_library)

    def toggle_server(self) -> None:
        if self.server.active:
            self._stop_asking()
            self.server.stop()
        elif self.action.has_library:
            self.server.start(Preferences.load(), self.action.open_library)
        else:
            self.status.setText("Build the library first.")

    def ask_or_stop(self) -> None:
        if self.busy:
            self._stop_asking()
        elif question := self.question.text().strip():
            self.question.clear()
            self.turns.append(Turn(question))
            self.unsent = True
            self._refresh()
            self.view.scrollToAnchor("latest")
            if self.action.has_library:
                self._send()
            elif not self.builder.running:
                self.toggle_build()

    def new_conversation(self) -> None:
        self._stop_asking()
        self.turns = []
        self._refresh()

    def follow(self, url: QUrl) -> None:
        link = url.toString(QUrl.ComponentFormattingOption.FullyEncoded)
        if link.startswith(READ) and self.server.ready:
            open_url(self.server.url + link.removeprefix(READ))
        elif link.startswith(READ):
            self.status.setText("Start the server to read in the browser.")
        elif source := source_behind(self.turns, link):
            found = self.action.select_book(source["calibre_id"], source["book_title"])
            outcome = "is selected in Calibre" if found else "is not in the open Calibre library"
            self.status.setText(f"{source['book_title']} {outcome}.")

    def _send(self) -> None:
        if not self.unsent:
            return
        preferences = Preferences.load()
        self.server.start(preferences, self.action.open_library)
        if self.server.ready:
            self.unsent = False
            *earlier, turn = self.turns
            if self.builder.running:
                self._receive({"event": "trace", "message": _STILL_BUILDING, "warning": True})
            history = [each.as_history() for each in earlier]
            body = {"question": turn.question, "history": history, "settings": preferences.tuning}
            self.client.ask(self.server.url, self.server.token, body)

    def _stop_asking(self, reason: str = "Stopped.") -> None:
        self.client.cancel()
        self.unsent = False
        if self.busy:
            self._receive({"event": "error", "message": reason})

    def _receive(self, event: Event) -> None:
        if event["event"] == "error":
            event = event | {"message": describe_error(event, Preferences.load())}
        self.turns[-1].events.append(event)
        if not self.busy:
            self.status.clear()
        elif event["event"] == "trace" and "tool" not in event:
            self.status.setText(event["message"])
        if "tool" not in event or self.trace.isChecked():
            self._refresh()

    def _built(self, totals: str, failures: list[str]) -> None:
        self.status.setText(totals)
        lines = "".join(f"<li>{escape(failure)}</li>" for failure in failures)
        self.report = lines and f"<h2>Books that could not be read</h2><ul>{lines}</ul>"
        self._refresh()
        self._send()

    def _failed(self, message: str) -> None:
        if self.unsent:
            self._stop_asking(message)
        self.status.setText(message)

    def _show_build_progress(self) -> None:
        if self.builder.running:
            self.status.setText(f"Building… {self.builder.last_line[-80:]}")

    def _refresh(self) -> None:
        turns = [turn.html(self.trace.isChecked()) for turn in self.turns] or [_WELCOME]
        turns[-1] = turns[-1].replace("<h1>", '<h1><a name="latest"></a>', 1)
        self._refresh_controls()  # which loads the settings, and so finds any damage
        position = self.view.verticalScrollBar().value()
        self.view.setHtml((_DAMAGE if DAMAGED.exists() else "") + self.report + "".join(turns))
        self.view.verticalScrollBar().setValue(position)

    def _refresh_controls(self) -> None:
        build = "Update the library" if self.action.has_library else "Build the library"
        self.build_button.setText("Stop building" if self.builder.running else build)
        self.server_button.setText("Stop the server" if self.server.active else "Start the server")
        self.ask_button.setText("Stop" if self.busy else "Ask")
        url = escape(self.server.url)
        waiting = "The server is starting…" if self.server.active else "The server is stopped."
        self.address.setText(f'Serving <a href="{url}">{url}</a>' if self.server.ready else waiting)


def _button(act: Callable[[], None], label: str = "") -> QPushButton:
    button = QPushButton(label, autoDefault=False)
    button.clicked.connect(lambda _: act())
    return button


def _row(widest: QWidget, *others: QWidget) -> QHBoxLayout:
    row = QHBoxLayout()
    row.addWidget(widest, 1)
    for widget in others:
        row.addWidget(widget)
    return row
