"""Zip files, and the workbooks that are zip files inside."""

import io
import re
import zipfile
from collections.abc import Iterator
from itertools import chain

from tabletop_assistant.armies import limits, words
from tabletop_assistant.armies.limits import Unreadable


def unpacked(data: bytes) -> dict[str, bytes]:
    """Every file in an archive, less what macOS adds to one."""
    if data.count(b"PK\x01\x02") > limits.MOST_PACKED_FILES:
        raise limits.past(f"{limits.MOST_PACKED_FILES:,} packed files")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            if any(member.flag_bits & 1 for member in members):
                raise limits.locked("zip file")
            if sum(member.file_size for member in members) > limits.LARGEST_UNPACKED:
                raise limits.past(f"{limits.LARGEST_UNPACKED // 2**20} MiB unpacked")
            return {
                # Asking for a length keeps a member that lies about its size within it.
                member.filename: archive.open(member).read(member.file_size + 1)
                for member in members
                if not member.is_dir() and not re.search(r"__MACOSX|\.DS_Store", member.filename)
            }
    except Unreadable:
        raise
    except Exception as error:  # Each way of packing has errors of its own.
        raise limits.damaged("zip file or workbook") from error


def is_workbook(files: dict[str, bytes]) -> bool:
    return "xl/workbook.xml" in files or b"spreadsheet" in files.get("mimetype", b"")


def sheets(data: bytes, files: dict[str, bytes]) -> dict[str, list[list[str]]]:
    """A workbook's visible sheets, as text."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    if b"encryption-data" in files.get("META-INF/manifest.xml", b""):
        raise limits.locked("workbook")
    _check_extent(files)
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            return {
                sheet.name: [
                    [words.figure(cell) if isinstance(cell, float) else str(cell) for cell in row]
                    for row in book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
                ]
                for sheet in book.sheets_metadata
                if sheet.visible == SheetVisibleEnum.Visible
            }
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A panic in the library's Rust is no Exception.
        raise limits.damaged("workbook") from error


def _check_extent(files: dict[str, bytes]) -> None:
    """The library fills the whole rectangle up to a sheet's last cell, so measure that first."""
    ods = map(_ods_cells, files.get("content.xml", b"").split(b"</table:table>"))
    xlsx = (_xlsx_cells(content) for name, content in files.items() if "worksheets/" in name)
    cells = 0
    for sheet in chain(ods, xlsx):
        if filled := list(sheet):
            cells += max(row for row, _ in filled) * max(column for _, column in filled)
    if cells > limits.MOST_CELLS:
        raise limits.past(f"{limits.MOST_CELLS:,} cells, counting empty ones before the last")


def _xlsx_cells(content: bytes) -> Iterator[tuple[int, int]]:
    filled = rb"""\br=["']([A-Za-z]{1,9})(\d{1,12})["'][^<>]{0,200}(?<!/)>"""
    for letters, row in re.findall(filled, content):
        column = 0
        for letter in letters.upper():
            column = column * 26 + letter - ord("A") + 1
        yield int(row), column


def _ods_cells(content: bytes) -> Iterator[tuple[int, int]]:
    row = column = 0
    for tag, rest in re.findall(rb"<table:(?:covered-)?table-(row|cell)\b(?!-)([^<>]*)", content):
        repeat = re.search(rb"""-repeated=["'](\d{1,20})""", rest)
        step = int(repeat[1]) if repeat else 1
        row, column = (row + step, 0) if tag == b"row" else (row, column + step)
        if re.search(rb"(?:value|value-type|formula)\s*=", rest):
            yield row, column
