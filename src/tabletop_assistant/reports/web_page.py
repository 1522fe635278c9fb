"""A document as one HTML file that needs nothing else."""

from importlib.resources import files

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from tabletop_assistant.drawing.dice import die
from tabletop_assistant.drawing.palettes import PAPER
from tabletop_assistant.drawing.svg import to_svg
from tabletop_assistant.reports.document import Document


def as_html(document: Document) -> str:
    source = files("tabletop_assistant.resources") / "templates" / "log.html"
    jinja = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    jinja.filters["kind"] = lambda block: type(block).__name__
    jinja.filters["svg"] = lambda drawing, width: Markup(to_svg(drawing, width))
    dice = {face: Markup(to_svg(die(face, PAPER), 18)) for face in range(1, 7)}
    return jinja.from_string(source.read_text("utf-8")).render(document=document, dice=dice)
