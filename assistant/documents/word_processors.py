"""The text of word processors' files: RTF, and the XML of DOCX and ODT."""

import re
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring

# By the local name of an element, in either OpenDocument or Word's XML.
_FOLLOWED_BY = dict.fromkeys(["p", "h", "br", "line-break", "tr", "table-row"], "\n") | {
    "tab": "\t",
    "s": " ",
}
_CELLS = {"tc", "table-cell"}
_UNPRINTED = {"annotation", "tracked-changes", "del", "instrText", "pPr", "Fallback"}


def read_rtf(content: bytes) -> str:
    from striprtf.striprtf import rtf_to_text

    # A backslash that ends a line is a line break, which a stray space must not undo.
    source = re.sub(r" +(?=\r?\n)(?<=\\ )", "", content.decode("cp1252", "replace"))
    text: str = rtf_to_text(source, errors="replace")  # type: ignore[no-untyped-call]
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # Joins RTF's pairs.


def read_docx(xml: bytes) -> str:
    return text_of(fromstring(xml))


def text_of(element: Element) -> str:
    """A line for each paragraph, and for each row of a table."""
    name = element.tag.rpartition("}")[2]
    if name in _UNPRINTED:
        return ""
    text = (element.text or "") + "".join(text_of(child) + (child.tail or "") for child in element)
    return " ".join(text.split()) + "\t" if name in _CELLS else text + _FOLLOWED_BY.get(name, "")
