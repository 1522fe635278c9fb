"""A drawing as SVG, to stand alone or inside HTML."""

import re
from html import escape

from tabletop_assistant.drawing.marks import Disc, Drawing, Mark, Path, Style, Text


def to_svg(drawing: Drawing, width: float) -> str:
    height = width * drawing.height / drawing.width
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{_text(drawing.title)}" '
        f'width="{width:g}" height="{height:.1f}" '
        f'viewBox="0 0 {drawing.width:.1f} {drawing.height:.1f}" font-family="sans-serif" '
        f'fill-rule="evenodd" stroke-linejoin="round">{"".join(map(_element, drawing.marks))}</svg>'
    )


def _text(text: str) -> str:
    # XML has no way to write control characters.
    return escape(re.sub("[\x00-\x1f\ud800-\udfff\ufffe\uffff]", " ", text))


def _element(mark: Mark) -> str:
    match mark:
        case Path():
            runs = ("M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in run) for run in mark.runs)
            data = "".join(run + "Z" * mark.closed for run in runs)
            return f'<path d="{data}" {_style(mark.style)}/>'
        case Disc((x, y), radius, style):
            return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}" {_style(style)}/>'
        case Text():
            return _label(mark)


def _style(style: Style) -> str:
    text = f'fill="{style.fill or "none"}"'
    if style.opacity < 1:
        text += f' fill-opacity="{style.opacity:g}"'
    if style.stroke:
        text += f' stroke="{style.stroke}" stroke-width="{style.width:g}"'
    if style.dashes:
        text += f' stroke-dasharray="{" ".join(f"{dash:g}" for dash in style.dashes)}"'
    return text


def _label(mark: Text) -> str:
    (x, y), size = mark.at, mark.size
    plate = (
        f'<rect x="{mark.left(mark.width) - 3:.1f}" y="{-0.7 * size:.1f}" rx="3" '
        f'width="{mark.width + 6:.1f}" height="{1.4 * size:.1f}" fill="{mark.plate}"/>'
    )
    return (
        f'<g transform="translate({x:.1f} {y:.1f}) rotate({mark.angle:.1f})">'
        f'{plate if mark.plate else ""}<text y="{0.36 * size:.1f}" font-size="{size:g}" '
        f'fill="{mark.colour}" text-anchor="{mark.anchor}" '
        f'font-weight="{"bold" if mark.bold else "normal"}">{_text(mark.text)}</text></g>'
    )
