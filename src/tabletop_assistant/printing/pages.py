"""Puts a document on the pages of a printer or a PDF."""

from collections.abc import Callable
from itertools import count
from typing import Final, NamedTuple

from PySide6.QtCore import QBuffer, QIODevice, QLocale, QMarginsF
from PySide6.QtGui import QPagedPaintDevice, QPageLayout, QPageSize, QPainter, QPdfWriter

from tabletop_assistant.printing.lettering import MUTED, Face
from tabletop_assistant.printing.strips import Strip, height_of, paginate, piled
from tabletop_assistant.printing.typesetter import Typesetter
from tabletop_assistant.reports.document import Document, Lines

# Told the share of the work that is done, from 0 to 1. It may raise to stop the work.
Progress = Callable[[float], object]

MARGIN: Final = 40  # In points, as are all lengths here.
FOOT: Final = 14  # Kept free above the bottom margin, for the footer.
SCALES: Final = (1.0, 0.96, 0.92, 0.88, 0.84, 0.8, 0.76, 0.72)  # Tried in turn, to fit one page.
LETTER_COUNTRIES: Final = ("US", "CA", "MX", "PH", "CL", "CO", "CR", "GT", "PA", "PR", "SV", "VE")


class Pdf(NamedTuple):
    data: bytes
    warning: str


def usual_paper() -> QPageSize.PageSizeId:
    letter = QLocale.territoryToCode(QLocale().territory()) in LETTER_COUNTRIES
    return QPageSize.PageSizeId.Letter if letter else QPageSize.PageSizeId.A4


def _set(
    document: Document, width: float, room: float, progress: Progress
) -> tuple[list[list[Strip]], float, set[str]]:
    """The pages, the scale that they are set for, and the letters that no font has."""
    entries = sum(len(block.entries) for block in document.blocks if isinstance(block, Lines))
    done = count(1)
    for scale in (*(SCALES if document.one_page else ()), 1.0):
        setter = Typesetter(room / scale, lambda: progress(next(done) / entries / 2))
        strips = setter.masthead(document, width / scale)
        strips += setter.blocks(document.blocks, width / scale)
        if height_of(strips) <= room / scale:
            break
    return paginate(strips, room / scale), scale, setter.missing


def print_on(
    device: QPagedPaintDevice, document: Document, progress: Progress = lambda _: None
) -> str:
    """Prints the pages that the device asks for. Returns a warning for the players, if any."""
    layout = device.pageLayout()
    paper = layout.fullRect(QPageLayout.Unit.Point)
    width, room = paper.width() - 2 * MARGIN, paper.height() - 2 * MARGIN - FOOT
    pages, scale, missing = _set(document, width, room, progress)
    asked = device.pageRanges()
    numbers = [n for n in range(1, len(pages) + 1) if asked.isEmpty() or asked.contains(n)]
    small, painter = Face(missing, 7, MUTED), QPainter()
    if not painter.begin(device):
        return "Nothing was printed: the printer, or the file to print to, cannot be opened."
    try:
        painter.scale(device.logicalDpiX() / 72, device.logicalDpiY() / 72)
        painter.translate(MARGIN, MARGIN)
        for number in numbers:
            if number != numbers[0]:
                device.newPage()
            painter.save()
            painter.scale(scale, scale)
            piled(pages[number - 1])(painter)
            painter.restore()
            place = f"Page {number} of {len(pages)}"
            small.draw(painter, document.footer, 0, room + FOOT)
            small.draw(painter, place, width - small.width(place), room + FOOT)
            progress(0.5 + number / len(pages) / 2)
    finally:
        painter.end()
    return _warning(missing)


def _warning(missing: set[str]) -> str:
    some = ", ".join(f"U+{ord(letter):04X}" for letter in sorted(missing)[:5])
    return some and (
        f"No font on this computer has some of the letters, such as {some}, so each is printed "
        "as a question mark. Install a font for that script, such as one of the Noto fonts."
    )


def as_pdf(
    document: Document,
    progress: Progress = lambda _: None,
    paper: QPageSize.PageSizeId | None = None,
) -> Pdf:
    """In memory, because Qt reports success when it writes to a full disk."""
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setPageSize(QPageSize(usual_paper() if paper is None else paper))
    writer.setPageMargins(QMarginsF())
    writer.setTitle(f"{document.title}: {document.kind.lower()}")
    writer.setCreator("Tabletop Assistant")
    warning = print_on(writer, document, progress)
    return Pdf(bytes(buffer.data().data()), warning)
