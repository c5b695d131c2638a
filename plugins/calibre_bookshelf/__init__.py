"""Bookshelf inside Calibre: a thin client of `bookshelf serve`. It needs only Calibre's Python."""

from typing import Any

from calibre.customize import InterfaceActionBase


class BookshelfPlugin(InterfaceActionBase):  # type: ignore[misc]
    name = "Bookshelf"
    description = "Research a question in your books, with every quotation checked."
    author = "Bookshelf"
    version = (0, 2, 0)
    minimum_calibre_version = (6, 0, 0)
    supported_platforms = ("windows", "osx", "linux")
    # Named, not imported, so that Calibre's command-line tools need not load Qt.
    actual_plugin = "calibre_plugins.bookshelf.action:BookshelfAction"

    def is_customizable(self) -> bool:
        return True

    def config_widget(self) -> Any:
        from .settings_form import SettingsForm

        return SettingsForm()

    def save_settings(self, config_widget: Any) -> None:
        config_widget.save()
