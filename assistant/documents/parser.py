"""The program that `isolation` runs: a file's bytes in, `Parsed` out. Any crash means damage."""

import io
import sys
import time
import zipfile

import msgspec
from msgspec.structs import replace

from assistant.documents import excel, open_document, word_processors
from assistant.documents.contents import Allowance, Contents
from assistant.documents.errors import DocumentError
from assistant.documents.formats import Format
from assistant.documents.isolation import Parsed
from assistant.plain_text import cleaned


def main(file_format: Format, allowance: Allowance) -> None:
    try:
        contents = _contents(sys.stdin.buffer.read(), file_format, allowance)
        if (
            sum(map(len, (contents.text, *contents.fields, *contents.fields.values())))
            > allowance.size
        ):
            raise DocumentError("document.too_heavy")
        pages = tuple(map(cleaned, contents.pages))
        parsed = Parsed(replace(contents, pages=pages, seconds=time.process_time()))
    except DocumentError as error:
        parsed = Parsed(refusal=error.args)
    sys.stdout.buffer.write(msgspec.msgpack.encode(parsed))


def _contents(content: bytes, file_format: Format, allowance: Allowance) -> Contents:
    match file_format:
        case Format.PDF:
            from assistant.documents import pdf

            return pdf.read(content, allowance)
        case Format.XLS:
            return Contents(tabs=excel.read_xls(content))
        case Format.RTF:
            return Contents(pages=(word_processors.read_rtf(content),))
        case Format.ZIP:
            return _unzipped(content)


def _unzipped(content: bytes) -> Contents:
    archive = zipfile.ZipFile(io.BytesIO(content))
    members = archive.namelist()
    if "xl/workbook.xml" in members:
        return Contents(tabs=excel.read_xlsx(content))
    if "word/document.xml" in members:
        return Contents(pages=(word_processors.read_docx(archive.read("word/document.xml")),))
    if "content.xml" in members:
        return open_document.read_open_document(archive.read("content.xml"))
    raise DocumentError("document.unknown_format")


if __name__ == "__main__":
    # openpyxl loads these if it can, which doubles its start, and reads no cell with them.
    sys.modules.update(dict.fromkeys(("numpy", "PIL")))  # type: ignore[arg-type]
    main(Format(sys.argv[1]), msgspec.json.decode(sys.argv[2], type=Allowance))
