"""Runs inside Calibre's own Python: starts the real window, and uses the plugin as a person would.

What it sees goes into report.json, for test_plugin.py to judge. Usage: drive.py FOLDER PORT URL
"""

import json
import math
import sys
import time
import traceback
from pathlib import Path

from calibre.ebooks.metadata.book.base import Metadata
from calibre.gui2 import gprefs
from calibre.gui2 import main as calibre_main
from calibre.gui2.ui import get_gui
from qt.core import QApplication, QDialog, QHostAddress, QTcpServer, QTimer, QUrl

folder, port, model_url = Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3]
seen = {}


def configure(action, picture=None, **values):
    """Fill in the settings form, whose dialog blocks until it is accepted."""

    def fill():
        dialog = QApplication.activeModalWidget()
        (form,) = [each for each in dialog.children() if hasattr(each, "fields")]
        for name, value in values.items():
            widget = (form.fields | form.tuning)[name]
            setter = {bool: "setChecked", int: "setValue", str: "setText"}[type(value)]
            getattr(widget, setter)(value)
        seen["settings"] = [*form.fields, *form.tuning]
        for index in range(form.count() if picture else 0):
            form.setCurrentIndex(index)
            dialog.grab().save(str(folder / f"{picture}-{index}.png"))
        dialog.done(QDialog.DialogCode.Accepted)

    QTimer.singleShot(0, fill)
    action.configure()


def links(dialog):
    block = dialog.view.document().begin()
    while block.isValid():
        yield from filter(None, (each.format.anchorHref() for each in block.textFormats()))
        block = block.next()


def script():
    """Each yield waits, with Calibre's event loop running, until its condition holds."""
    gui = get_gui()
    action = gui.iactions["Bookshelf"]
    action.qaction.trigger()
    dialog = action.dialog

    def ask(question):
        dialog.question.setText(question)
        dialog.ask_button.click()

    (folder / "config/plugins/bookshelf/settings.json").write_text("{")
    dialog.new_conversation()
    seen["damaged settings"] = dialog.view.toPlainText()

    configure(action, calibre_library=str(folder / "mistyped"))
    dialog.build_button.click()
    seen["mistyped folder"] = dialog.status.text()

    configure(action, calibre_library="", executable=str(folder / "missing"))
    dialog.build_button.click()
    yield lambda: not action.builder.running
    seen["missing program"] = dialog.status.text()

    configure(action, executable="", port=port)
    ask("lantern")
    yield lambda: not dialog.busy
    seen["without a model"] = dialog.view.toPlainText()

    (folder / "other").mkdir()
    gui.library_moved(str(folder / "other"))
    yield lambda: not action.server.running
    seen["in another library"] = [dialog.build_button.text(), len(dialog.turns)]
    gui.library_moved(str(folder / "calibre"))

    configure(action, library=str(folder / "shelf" / "library.db"))
    dialog.build_button.click()
    yield lambda: not action.builder.running
    seen["build"] = dialog.status.text()

    ask("lantern")
    yield lambda: not dialog.busy
    seen["sources with the form's settings"] = len(dialog.turns[-1].of_kind("source"))
    dialog.server_button.click()
    yield lambda: not action.server.running

    squatter = QTcpServer()
    squatter.listen(QHostAddress("127.0.0.1"), port)
    dialog.server_button.click()
    yield lambda: not action.server.active
    seen["port in use"] = dialog.status.text()
    squatter.close()

    configure(action, base_url=model_url)
    dialog.server_button.click()
    yield lambda: not action.server.active
    seen["no model's name"] = dialog.status.text()

    model = {"base_url": model_url, "model": "scripted", "key": "sk-typed-into-calibre"}
    configure(action, "settings", use_model_planning=False, **model)
    ask("Did the keeper like the lantern?")
    yield lambda: "He was wary" in dialog.view.toPlainText() or not dialog.busy
    seen["while streaming"] = dialog.view.toPlainText()
    dialog.ask_button.click()
    seen["stopped"] = dialog.view.toPlainText()

    dialog.new_conversation()
    ask("Did the keeper like the lantern?")
    yield lambda: not dialog.busy
    seen["answer"] = dialog.view.toPlainText()
    from calibre_plugins.bookshelf.conversation import READ, source_behind

    in_calibre = [link for link in links(dialog) if not link.startswith(READ)]
    seen["books behind the links"] = [source_behind(dialog.turns, link) for link in in_calibre]
    gui.search.set_search_string("title:Bees")
    seen["hidden"] = len(gui.library_view.model().all_current_book_ids())
    dialog.view.anchorClicked.emit(QUrl(next(each for each in links(dialog) if "north" in each)))
    books = gui.current_db.new_api
    seen["selected"] = [
        books.field_for("title", each) for each in gui.library_view.get_selected_ids()
    ]
    seen["another library's book"] = action.select_book(1, "Some Other Book")
    dialog.grab().save(str(folder / "dialog.png"))

    ask("And his daughter?")
    yield lambda: not dialog.busy
    dialog.trace.setChecked(True)
    seen["with trace"] = dialog.view.toPlainText()
    ask("And the ferryman?")
    yield lambda: not dialog.busy
    seen["refused key"] = dialog.view.toPlainText()
    process = action.server.process
    seen["server"] = {
        "pid": process.processId(),
        "arguments": process.arguments(),
        "variables": process.processEnvironment().keys(),
    }


def advance(steps, condition, deadline):
    try:
        if condition():
            condition, deadline = next(steps), time.monotonic() + 120
        assert time.monotonic() < deadline, f"stuck after {list(seen)}"
        QTimer.singleShot(30, lambda: advance(steps, condition, deadline))
        return
    except StopIteration:
        pass
    except Exception:
        seen["failure"] = traceback.format_exc()
    (folder / "report.json").write_text(json.dumps(seen), encoding="utf-8")
    get_gui().quit(confirm_quit=False)


class Runner(calibre_main.GuiRunner):
    def start_gui(self, db):
        for file in sorted((folder / "books").iterdir()):
            record = Metadata(file.stem, ["Ada Wren"])
            record.tags = ["Private"] if "Bees" in file.stem else []
            db.new_api.add_books([(record, {"HTML": str(file)})], run_hooks=False)
        db.refresh()
        gprefs["quick_start_guide_added"] = True
        super().start_gui(db)
        QTimer.singleShot(0, lambda: advance(script(), lambda: True, math.inf))


calibre_main.GuiRunner = Runner
# Or it would hand over to a Calibre that is open already, perhaps the developer's own.
calibre_main.singleinstance_name = f"GUI-{port}"
calibre_main.main(["calibre", "--no-update-check", "--with-library", str(folder / "calibre")])
