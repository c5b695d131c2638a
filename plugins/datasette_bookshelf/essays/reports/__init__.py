"""Something to send to the author: a Word copy with comments, a page of HTML, or a table."""

from importlib import import_module

from .report import Report

# By the suffix of each format: the module that writes it, and its media type.
FORMATS = {
    "docx": ("word", "application/vnd.openxmlformats-officedocument.wordprocessingml.document"),
    "html": ("page", "text/html"),
    "csv": ("table", "text/csv"),
}


def write_report(report: Report, suffix: str) -> bytes:
    written: bytes = import_module(f".{FORMATS[suffix][0]}", __name__).write(report)
    return written
