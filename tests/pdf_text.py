"""Reads a PDF as a player's viewer would search it."""

import pypdfium2


def pages_of(data):
    with pypdfium2.PdfDocument(data) as pdf:
        return [" ".join(page.get_textpage().get_text_bounded().split()) for page in pdf]


def missing_in_order(wanted, text):
    """The first of the wanted texts that does not follow the one before it, or None."""
    at, text = 0, " ".join(text.split())
    for one in (" ".join(one.split()) for one in wanted):
        if (at := text.find(one, at)) < 0:
            return one
        at += len(one)
    return None
