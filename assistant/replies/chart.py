"""A distribution as a PNG bar chart, for channels that can show a picture.

The chart is written as one PDF page, which PDFium draws with its built-in Helvetica. PDFium is
installed anyway, to read documents: an imaging library would be installed for this alone.
"""

import struct
import threading
import zlib
from collections.abc import Iterator, Sequence

import locales
from assistant.messages import Bar

WIDTH, HEIGHT = 960, 540
_LEFT, _RIGHT, _BOTTOM, _TOP = 30, 930, 50, 450  # Of the bars. The origin is at the bottom left.
_BLUE, _ORANGE, _INK = "0.23 0.43 0.65", "0.85 0.51 0.17", "0.1 0.1 0.1"
_FONT_SIZE = 20
_GLYPH_WIDTH = 0.556  # Of a digit, in font sizes.

_PAGE = """%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 {width} {height}]/Contents 4 0 R/Resources
<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>>>>>>> endobj
4 0 obj <</Length {length}>> stream
{drawing}
endstream endobj
trailer <</Root 1 0 R>>
"""
_PDFIUM = threading.Lock()  # It is not thread-safe.


def chart_png(bars: Sequence[Bar], language: str) -> bytes:
    import pypdfium2

    drawing = "\n".join([*_legend(language), *_bars(bars)])
    page = _PAGE.format(width=WIDTH, height=HEIGHT, length=len(drawing), drawing=drawing)
    with _PDFIUM, pypdfium2.PdfDocument(page.encode()) as document:
        bitmap = document[0].render(rev_byteorder=True)
        pixels, stride = bytes(bitmap.buffer), bitmap.stride
        bitmap.close()
    return _png([pixels[top : top + 3 * WIDTH] for top in range(0, HEIGHT * stride, stride)])


def _legend(language: str) -> Iterator[str]:
    say = locales.catalogue(language, "chart")
    yield _rectangle(230, 500, 36, 16, _BLUE)
    yield _text(say("chart.rolled"), 276, 501, _FONT_SIZE)
    yield _rectangle(470, 506, 36, 4, _ORANGE)
    yield _text(say("chart.expected"), 516, 501, _FONT_SIZE)


def _bars(bars: Sequence[Bar]) -> Iterator[str]:
    slot = (_RIGHT - _LEFT) / len(bars)
    scale = (_TOP - _BOTTOM) / max(1, *(max(bar.count, bar.expected) for bar in bars))
    longest = max(len(words) for bar in bars for words in (bar.label, str(bar.count)))
    size = min(_FONT_SIZE, 0.9 * slot / (longest * _GLYPH_WIDTH))
    for place, bar in enumerate(bars):
        left = _LEFT + place * slot
        yield _rectangle(left + 0.1 * slot, _BOTTOM, 0.8 * slot, bar.count * scale, _BLUE)
        yield _rectangle(left, _BOTTOM + bar.expected * scale - 2, slot, 4, _ORANGE)
        above = _BOTTOM + max(bar.count, bar.expected) * scale + 10
        for words, y in ((str(bar.count), above), (bar.label, _BOTTOM - 28)):
            yield _text(words, left + (slot - len(words) * _GLYPH_WIDTH * size) / 2, y, size)
    yield _rectangle(_LEFT, _BOTTOM - 1, _RIGHT - _LEFT, 1, _INK)


def _rectangle(x: float, y: float, width: float, height: float, colour: str) -> str:
    return f"{colour} rg {x:.1f} {y:.1f} {width:.1f} {height:.1f} re f"


def _text(words: str, x: float, y: float, size: float) -> str:
    """In hexadecimal, so that nothing needs escaping."""
    glyphs = words.replace("−", "–").encode("cp1252", errors="replace").hex()
    return f"{_INK} rg BT /F {size:.1f} Tf {x:.1f} {y:.1f} Td <{glyphs}> Tj ET"


def _png(rgb_rows: list[bytes]) -> bytes:
    chunks = {
        b"IHDR": struct.pack(">IIBBBBB", WIDTH, HEIGHT, 8, 2, 0, 0, 0),  # 8-bit RGB.
        b"IDAT": zlib.compress(b"".join(b"\0" + row for row in rgb_rows)),  # Rows unfiltered.
        b"IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        for kind, data in chunks.items()
    )
