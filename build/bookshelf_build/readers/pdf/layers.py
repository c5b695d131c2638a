"""Find the text that may be in a layer that is switched off. PDFium gives it like any other."""

import ctypes
from contextlib import suppress
from typing import Any

import pypdf
import pypdfium2.raw as pdfium

from .drawings import Drawing, Drawings
from .proof import Suspect

_NAME_ROOM = 256  # characters


def hidden_layers(reader: pypdf.PdfReader | None) -> set[str]:
    """The names of the layers that may be off when the file is opened."""
    # Most files have no layers, and pypdf raises errors of every kind on flawed ones.
    with suppress(Exception):
        layers: Any = reader and reader.root_object["/OCProperties"]
        default = layers["/D"]
        every = [each.get_object() for each in layers["/OCGs"]]
        off = [each.get_object() for each in default["/OFF"]] if "/OFF" in default else []
        is_all_off = default.get("/BaseState") == "/OFF"
        return {
            str(layer["/Name"])
            for layer in every
            if is_all_off or layer in off or _is_for_print_only(layer)
        }
    return set()


def _is_for_print_only(layer: Any) -> bool:
    with suppress(KeyError):
        return bool(layer["/Usage"]["/View"]["/ViewState"] == "/OFF")
    return False


def layered_texts(drawings: Drawings, hidden: set[str]) -> list[Suspect]:
    """PDFium does not say which layer a form is in, so the text of any form is suspect."""
    if not hidden:
        return []
    marked = [text for text in drawings.texts if _may_be_in(hidden, text)]
    return [Suspect(text, text.order, False) for text in marked + drawings.texts_in_forms]


def _may_be_in(layers: set[str], text: Drawing) -> bool:
    for index in range(pdfium.FPDFPageObj_CountMarks(text.handle)):
        mark = pdfium.FPDFPageObj_GetMark(text.handle, index)
        if _name(pdfium.FPDFPageObjMark_GetName, mark) == "OC":
            layer = _name(pdfium.FPDFPageObjMark_GetParamStringValue, mark, b"Name")
            if layer in layers or not (layer and layer.isascii() and layer.isprintable()):
                return True  # PDFium and pypdf may decode any other name differently
    return False


def _name(getter: Any, *arguments: object) -> str:
    buffer, size = (ctypes.c_ushort * _NAME_ROOM)(), ctypes.c_ulong()
    getter(*arguments, buffer, ctypes.sizeof(buffer), size)
    return bytes(buffer).decode("utf-16-le", "replace").rstrip("\0")
