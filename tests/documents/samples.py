"""Files in each format, written as their programs write them."""

import datetime
import io
import zipfile

import xlwt
from openpyxl import Workbook
from reportlab.pdfgen.canvas import Canvas

_OPEN_DOCUMENT = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "table", "text", "style")
)


class Percent(float):
    """A fraction that the cell shows as a percentage."""


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return content.getvalue()


def xlsx(**tabs):
    book, content = Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in tabs.items():
        tab = book.create_sheet(title)
        for y, row in enumerate(rows, 1):
            for x, value in enumerate(row, 1):
                cell = tab.cell(y, x, value)
                if isinstance(value, Percent):
                    cell.number_format = "0%"
    book.save(content)
    return content.getvalue()


def xls(**tabs):
    book, content = xlwt.Workbook(), io.BytesIO()
    formats = {Percent: "0%", datetime.date: "DD/MM"}
    for title, rows in tabs.items():
        tab = book.add_sheet(title)
        for y, row in enumerate(rows):
            for x, value in enumerate(row):
                tab.write(y, x, value, xlwt.easyxf("", formats.get(type(value), "General")))
    book.save(content)
    return content.getvalue()


def open_document(body):
    root = f"<office:document-content {_OPEN_DOCUMENT}><office:body>{body}</office:body>"
    return zipped({"content.xml": f"{root}</office:document-content>"})


def ods(**tabs):
    def cell(value):
        date = f' office:date-value="{value}"' if isinstance(value, datetime.date) else ""
        shown = f"{value * 100:.0f} %" if isinstance(value, Percent) else value or ""
        return f"<table:table-cell{date}><text:p>{shown}</text:p></table:table-cell>"

    def row(cells, repeats=1):
        rest = '<table:table-cell table:number-columns-repeated="16000"/>'
        start = f'<table:table-row table:number-rows-repeated="{repeats}">'
        return f"{start}{''.join(map(cell, cells))}{rest}</table:table-row>"

    tables = "".join(
        f'<table:table table:name="{title}">{"".join(map(row, rows))}{row([], 10**6)}</table:table>'
        for title, rows in tabs.items()
    )
    return open_document(f"<office:spreadsheet>{tables}</office:spreadsheet>")


def pdf(*pages, fields=(), password=None):
    """A page is a list of (x, y, text). A field, on the last page, is (x, y, name, value)."""
    content = io.BytesIO()
    canvas = Canvas(content, encrypt=password)
    for number, page in enumerate(pages, 1):
        for x, y, text in page:
            canvas.drawString(x, y, text)
        for x, y, name, value in fields if number == len(pages) else ():
            canvas.acroForm.textfield(name=name, value=value, x=x, y=y - 4, width=60, height=16)
        canvas.showPage()
    canvas.save()
    return content.getvalue()
