"""The toolbar button, and all that touches Calibre's own window."""

import unicodedata

from calibre.gui2.actions import InterfaceAction
from qt.core import QIcon

from .dialog import ResearchDialog
from .preferences import Preferences
from .programs import Builder, Server


class BookshelfAction(InterfaceAction):  # type: ignore[misc]
    name = "Bookshelf"
    action_spec = ("Bookshelf", None, "Research a question in your books", ())

    def genesis(self) -> None:
        self.server, self.builder = Server(self), Builder(self)
        self.dialog: ResearchDialog | None = None
        self.qaction.setIcon(QIcon.ic("books_in_series.png"))
        self.qaction.triggered.connect(self.show_dialog)

    def show_dialog(self) -> None:
        self.dialog = self.dialog or ResearchDialog(self)
        self.dialog.show()
        self.dialog.raise_()
        self.dialog.activateWindow()

    def configure(self) -> None:
        self.interface_action_base_plugin.do_user_config(self.dialog)
        self._keep_server_current()

    def library_changed(self, db: object) -> None:
        if self.dialog and not Preferences.load().calibre_library:
            self.dialog.new_conversation()
        self._keep_server_current()

    def shutting_down(self) -> None:
        self.builder.stop()
        self.server.stop_and_wait()
        self.builder.stop_and_wait()

    @property
    def open_library(self) -> str:
        return str(self.gui.current_db.library_path)

    @property
    def has_library(self) -> bool:
        return Preferences.load().library_file(self.open_library).exists()

    def select_book(self, calibre_id: int | None, title: str) -> bool:
        book = self._book_in_calibre(calibre_id, title)
        if book is None:
            return False
        self.gui.show_library_view()
        view = self.gui.library_view
        for uncover in (self.gui.search.clear, self.gui.apply_virtual_library):
            if book not in view.model().all_current_book_ids():
                uncover()
        view.select_rows([book])
        return book in view.get_selected_ids()

    def _book_in_calibre(self, calibre_id: int | None, title: str) -> int | None:
        """The number alone could be another library's, where it means another book."""
        books = self.gui.current_db.new_api
        if books.has_id(calibre_id):
            # Bookshelf gives a book that Calibre calls Unknown the title that its file has.
            known_as = _comparable(books.field_for("title", calibre_id))
            if known_as in (_comparable(title), "unknown"):
                return calibre_id
        titles = books.all_field_for("title", books.all_book_ids())
        alike = [book for book, each in titles.items() if _comparable(each) == _comparable(title)]
        return alike[0] if len(alike) == 1 else None

    def _keep_server_current(self) -> None:
        if self.server.active and self.has_library:
            self.server.start(Preferences.load(), self.open_library)
        else:
            self.server.stop()


def _comparable(title: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", title).casefold()))
