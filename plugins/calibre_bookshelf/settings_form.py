"""The form behind the Settings button, and behind Customize plugin in Calibre's preferences."""

from dataclasses import replace
from typing import Any

from qt.core import QCheckBox, QComboBox, QFormLayout, QLineEdit, QSpinBox, QTabWidget, QWidget

from .preferences import DAMAGED, Preferences, installation

_PORT = {"type": "integer", "minimum": 1, "maximum": 65535}


class SettingsForm(QTabWidget):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.saved = Preferences.load()
        self.fields: dict[str, Any] = {}
        self.tuning: dict[str, Any] = {}
        self._add_library_tab()
        self._add_model_tab()
        self._add_research_tab()
        self.setMinimumWidth(620)

    def save(self) -> None:
        tuning = {name: _value(widget) for name, widget in self.tuning.items()}
        values = {name: _value(widget) for name, widget in self.fields.items()}
        values["token"] = values["token"] or self.saved.token
        values["host"] = values["host"].strip("[]") or Preferences.host
        replace(self.saved, **values, tuning=tuning).save()
        DAMAGED.unlink(missing_ok=True)

    def _add_library_tab(self) -> None:
        form = self._tab("Library")
        self._text(form, "calibre_library", "Calibre library", "The one that is open")
        self._text(form, "library", "Bookshelf library file", "One for each Calibre library")
        self._text(form, "executable", "bookshelf program", installation()["executable"])
        self._text(form, "host", "Host", Preferences.host)
        self._add(form, "port", "Port", _widget(_PORT, self.saved.port))
        token = self._text(form, "token", "Token, for other devices", "")
        token.setEchoMode(QLineEdit.EchoMode.PasswordEchoOnEdit)

    def _add_model_tab(self) -> None:
        form = self._tab("Model")
        provider = QComboBox()
        provider.addItem("None, or the one at the base URL", "")
        for name in installation()["presets"]:
            provider.addItem(name, name)
        provider.setCurrentIndex(max(0, provider.findData(self.saved.provider)))
        self._add(form, "provider", "Provider", provider)
        base_url = self._text(form, "base_url", "Base URL", "The provider's own")
        self._text(form, "model", "Model", "")
        key = self._text(form, "key", "API key", "From BOOKSHELF_API_KEY, if it is set")
        key.setEchoMode(QLineEdit.EchoMode.Password)
        for name, schema in installation()["limits"].items():
            self._add(form, name, schema["description"], _widget(schema, getattr(self.saved, name)))
        # One provider must not be sent another's key.
        provider.currentIndexChanged.connect(lambda _: (base_url.clear(), key.clear()))
        base_url.textEdited.connect(lambda _: key.clear())

    def _add_research_tab(self) -> None:
        form = self._tab("Research")
        for name, schema in installation()["tuning"].items():
            self.tuning[name] = _widget(schema, self.saved.tuning[name])
            self.tuning[name].setToolTip(name)
            form.addRow(schema["description"], self.tuning[name])

    def _tab(self, title: str) -> QFormLayout:
        page = QWidget()
        self.addTab(page, title)
        form = QFormLayout(page)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        return form

    def _text(self, form: QFormLayout, name: str, label: str, when_empty: str) -> QLineEdit:
        line = QLineEdit(getattr(self.saved, name))
        line.setPlaceholderText(when_empty)
        self._add(form, name, label, line)
        return line

    def _add(self, form: QFormLayout, name: str, label: str, widget: QWidget) -> None:
        self.fields[name] = widget
        form.addRow(label, widget)


def _widget(schema: dict[str, Any], value: Any) -> QWidget:
    if schema["type"] == "boolean":
        widget = QCheckBox()
        widget.setChecked(value)
    elif schema["type"] == "integer":
        widget = QSpinBox()
        widget.setRange(schema["minimum"], schema["maximum"])
        if schema.get("default") == 0 < schema["minimum"]:  # then 0 stands for no value
            widget.setMinimum(0)
            widget.setSpecialValueText("The provider's usual one")
        widget.setValue(value)
    elif "enum" in schema:
        widget = QComboBox()
        for choice in schema["enum"]:
            widget.addItem(choice, choice)
        widget.setCurrentText(value)
    else:
        widget = QLineEdit(value)
    return widget


def _value(widget: QWidget) -> Any:
    if isinstance(widget, QCheckBox):
        return widget.isChecked()
    if isinstance(widget, QSpinBox):
        return widget.value()
    if isinstance(widget, QComboBox):
        return widget.currentData()
    text = widget.text().strip()
    is_quoted = text.count('"') == 2 and text[0] == text[-1] == '"'  # by Windows' "Copy as path"
    return text[1:-1] if is_quoted else text
