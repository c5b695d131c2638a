"""The DOCX reader still imports this name."""

from ..layout.page_numbers import PageNumber as Numeral

__all__ = ["Numeral"]
