"""Ground as shapes, and the signed distance from a spot to one: negative inside."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, pairwise

from attrs import frozen

from tabletop_assistant.rules.curves import Circle, Curve, Point, Segment, crossings

TOLERANCE = 1e-6


@frozen(cache_hash=True)
class Line:
    """A run of straight pieces, or a single point."""

    points: tuple[Point, ...]


@frozen(cache_hash=True)
class Polygon:
    points: tuple[Point, ...]


@frozen(cache_hash=True)
class Grown:
    """Everything within a distance of a shape. A negative distance shrinks it."""

    shape: "Shape"
    by: float


@frozen(cache_hash=True)
class Outside:
    shape: "Shape"


@frozen(cache_hash=True)
class AllOf:
    shapes: tuple["Shape", ...]


@frozen(cache_hash=True)
class AnyOf:
    shapes: tuple["Shape", ...]


Shape = Line | Polygon | Grown | Outside | AllOf | AnyOf


def box(left: float, near: float, right: float, far: float) -> Polygon:
    return Polygon(((left, near), (right, near), (right, far), (left, far)))


def contains(shape: Shape, spot: Point) -> bool:
    return _level(shape, spot) <= TOLERANCE


def distance(shape: Shape, spot: Point) -> float:
    level = _level(shape, spot)
    if isinstance(shape, Line | Polygon):
        return level
    rim = nearest_on_rim(shape, spot)
    return math.copysign(math.inf if rim is None else math.dist(spot, rim), level)


def nearest(shape: Shape, spot: Point) -> Point | None:
    """The closest spot of the shape, or None if the shape is empty."""
    return spot if contains(shape, spot) else nearest_on_rim(shape, spot)


def nearest_on_rim(shape: Shape, spot: Point) -> Point | None:
    # The closest spot is a corner, or lies square to one of the curves that bound the shape.
    spots = [curve.closest(spot) for curve in _curves(shape)] + list(_corners(shape))
    spots.sort(key=lambda other: math.dist(spot, other))
    return next((other for other in spots if _on_rim(shape, other)), None)


def _level(shape: Shape, spot: Point) -> float:
    """Has the distance's sign and zeroes, but may fall short of it near corners."""
    match shape:
        case Line():
            return _gap(shape, spot)
        case Polygon():
            return -_gap(shape, spot) if _encloses(shape, spot) else _gap(shape, spot)
        case Grown():
            inner = distance if shape.by else _level
            return inner(shape.shape, spot) - shape.by
        case Outside():
            return -_level(shape.shape, spot)
        case AllOf():
            return max((_level(part, spot) for part in shape.shapes), default=-math.inf)
        case AnyOf():
            return min((_level(part, spot) for part in shape.shapes), default=math.inf)


def _gap(shape: Line | Polygon, spot: Point) -> float:
    return min(math.dist(spot, curve.closest(spot)) for curve in _curves(shape))


def _encloses(polygon: Polygon, spot: Point) -> bool:
    x, y = spot
    inside = False
    for (ax, ay), (bx, by) in pairwise((*polygon.points, polygon.points[0])):
        if (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay):
            inside = not inside
    return inside


def _on_rim(shape: Shape, spot: Point) -> bool:
    if abs(_level(shape, spot)) > TOLERANCE / 2:
        return False
    # The seam between two parts that touch is at level zero too, but has no outside near it.
    around = ((spot[0] + 1e-4 * math.cos(a), spot[1] + 1e-4 * math.sin(a)) for a in range(1, 13))
    return any(_level(shape, probe) > TOLERANCE for probe in around)


@lru_cache(maxsize=2048)
def _curves(shape: Shape) -> tuple[Curve, ...]:
    """Curves that between them cover the shape's rim."""
    match shape:
        case Line(points=(only,)):
            return (Segment(only, only),)
        case Line():
            return tuple(Segment(*ends) for ends in pairwise(shape.points))
        case Polygon():
            return tuple(Segment(*ends) for ends in pairwise((*shape.points, shape.points[0])))
        case Grown() if shape.by:
            return tuple(dict.fromkeys(_offsets(shape.shape, abs(shape.by))))
        case Grown() | Outside():
            return _curves(shape.shape)
        case AllOf() | AnyOf():
            return tuple(dict.fromkeys(c for part in shape.shapes for c in _curves(part)))


def _offsets(shape: Shape, by: float) -> Iterator[Curve]:
    for curve in _curves(shape):
        yield from curve.offsets(by)
    for corner in _corners(shape):
        yield Circle(corner, by)


@lru_cache(maxsize=2048)
def _corners(shape: Shape) -> tuple[Point, ...]:
    if isinstance(shape, Line | Polygon):
        return shape.points
    curves = _curves(shape)
    spots = [end for curve in curves if isinstance(curve, Segment) for end in curve]
    spots += [spot for pair in combinations(curves, 2) for spot in crossings(*pair)]
    return tuple(spot for spot in dict.fromkeys(spots) if _on_rim(shape, spot))
