import datetime
import zlib

import pytest
from msgspec.structs import replace

from assistant import documents, limits
from assistant.documents import BOOK, SHEET, DocumentError
from assistant.messages import Document
from tests.documents.samples import Percent, ods, open_document, pdf, xls, xlsx, zipped


def read(content, allowance=SHEET):
    return documents.read(Document("file", content), allowance)


def refusal(content, allowance=SHEET):
    with pytest.raises(DocumentError) as caught:
        read(content, allowance)
    return caught.value.key.removeprefix("document.")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_in_any_usual_encoding(encoding):
    assert read("Solène\fMaëlle, cœur".encode(encoding)).pages == ("Solène", "Maëlle, cœur")


@pytest.mark.parametrize("save", [xlsx, xls, ods])
def test_a_cell_reads_as_it_shows(save):
    row = ["Solène", None, 48, Percent(0.55), Percent(1), 1, datetime.date(2027, 8, 6)]
    tabs = read(save(Groupe=[[], row])).tabs
    assert tabs == {"Groupe": [["Solène", "48", "55 %", "100 %", "1", "2027-08-06"]]}


@pytest.mark.parametrize(
    "content",
    [
        rb"{\rtf1\ansi{\fonttbl\f0 Helvetica;}\f0 Nyx\par R\'e9flexes\tab 20}",
        open_document(
            "<office:text><text:h>Nyx</text:h>"
            "<text:p>Ré<text:span>flexes</text:span><text:tab/>20</text:p></office:text>"
        ),
        zipped(
            {
                "word/document.xml": "<body><p><t>Nyx</t></p><tr><tc><p><t>Réflexes</t></p></tc>"
                "<tc><p><del>15</del><t>20</t></p></tc></tr></body>"
            }
        ),
    ],
    ids=["rtf", "odt", "docx"],
)
def test_a_word_processors_file(content):
    assert read(content).text.strip() == "Nyx\nRéflexes\t20"


def test_a_book_keeps_its_pages():
    pages = [[(50, 700, f"Règle {number}")] for number in range(45)]
    assert read(pdf(*pages), BOOK).pages == tuple(f"Règle {number}" for number in range(45))


def test_a_forms_values_stand_beside_their_labels():
    labels = [(50, 680, "Esquive"), (50, 700, "Armes cinétiques")]
    contents = read(pdf(labels, fields=[(200, 700, "T1", "60"), (200, 680, "T2", "48")]))
    assert contents.pages == ("Armes cinétiques    60\nEsquive    48",)
    assert contents.fields == {"T1": "60", "T2": "48"}


def pdf_that_unpacks_to(size):
    packer = zlib.compressobj(1)
    stream = b"".join(packer.compress(b" " * 10**6) for _ in range(size // 10**6)) + packer.flush()
    return (
        b"%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n"
        b"2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
        b"3 0 obj<</Type/Page/Parent 2 0 R/Contents 4 0 R>>endobj\n"
        + b"4 0 obj<</Filter/FlateDecode/Length %d>>stream\n%b\n" % (len(stream), stream)
        + b"endstream endobj\ntrailer<</Root 1 0 R>>"
    )


def ods_of_one_cell(rows, columns):
    return open_document(
        f'<office:spreadsheet><table:table><table:table-row table:number-rows-repeated="{rows}">'
        f'<table:table-cell table:number-columns-repeated="{columns}">1</table:table-cell>'
        "</table:table-row></table:table></office:spreadsheet>"
    )


BAD = {
    "picture": (lambda: b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "unknown_format"),
    "archive": (lambda: zipped({"a.txt": "x"}), "unknown_format"),
    "cut workbook": (lambda: xlsx(Feuil1=[[1]])[:900], "damaged"),
    "cut pdf": (lambda: b"%PDF-1.7", "damaged"),
    "cut utf-16": (lambda: "Nyx".encode("utf-16")[:-1], "damaged"),
    "scan": (lambda: pdf([]), "no_text"),
    "locked": (lambda: pdf([(0, 0, "Nyx")], password="x"), "locked"),
    "large": (lambda: b"x" * (limits.FILE_BYTES + 1), "too_big"),
    "repeated rows": (lambda: ods_of_one_cell(10**9, 100), "too_many_cells"),
    "repeated cells": (lambda: ods_of_one_cell(1, 10**8), "too_heavy"),
    "pdf bomb": (lambda: pdf_that_unpacks_to(limits.PARSER_MEMORY_BYTES), "too_heavy"),
}


@pytest.mark.parametrize(("make", "cause"), BAD.values(), ids=BAD)
def test_a_bad_file_is_refused_with_its_cause(make, cause):
    assert refusal(make()) == cause


def test_a_parser_is_stopped_when_its_time_is_spent():
    assert refusal(xlsx(Feuil1=[[1]]), replace(SHEET, seconds=0.01)) == "too_heavy"
