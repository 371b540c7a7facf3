"""The formats that need a parser, told by their first bytes."""

from enum import StrEnum


class Format(StrEnum):
    PDF = "pdf"
    ZIP = "zip"  # XLSX, ODS, DOCX and ODT.
    XLS = "xls"
    RTF = "rtf"


_SIGNATURES = {
    b"%PDF-": Format.PDF,
    b"PK\x03\x04": Format.ZIP,
    b"\xd0\xcf\x11\xe0": Format.XLS,
    b"{\\rtf": Format.RTF,
}


def format_of(content: bytes) -> Format | None:
    """None for anything else, which is taken for text."""
    return next((kind for start, kind in _SIGNATURES.items() if content.startswith(start)), None)
