"""The chart of a review, as SVG without ids or a style sheet, so that many can share a page."""

import math
from collections.abc import Iterator, Sequence
from itertools import count, pairwise
from typing import NamedTuple

from cassino import Rules

_WIDTH, _HEIGHT = 760, 340
_LEFT, _RIGHT, _TOP, _BOTTOM = 48, 740, 44, 284  # of the plot
_INK, _FAINT, _GRID, _BAND = "#1b1b1f", "#5f6368", "#dfe3e6", "#f4f6f7"
# Told apart by the colour-blind too.
_SIDES = ("#0072b2", "#d55e00", "#009e73", "#b0569a", "#b38600", "#332288")
_FONTS = "Helvetica, Arial, Liberation Sans, DejaVu Sans, sans-serif"
_MAX_GRID_LINES, _MAX_NAMES, _MAX_LABELS = 7, 12, 8
_ROOMY_LEGEND = 5  # sides


class Mark(NamedTuple):
    """A costly play."""

    number: int  # in its deal
    loss: float
    decisive: bool
    text: str


class Point(NamedTuple):
    """A side's lead in the game after so many plays."""

    plays: int
    side: int
    lead: float
    costly: Mark | None = None


class LeadGraph(NamedTuple):
    """How the lead went through a game: the numbers behind the chart."""

    rules: Rules
    forecast: bool  # whether the leads are expected ones, or else by the running scores
    deal_ends: tuple[int, ...]  # in plays; the last deal's is wherever it stands
    points: tuple[Point, ...]


class _Axes:
    """Turns plays and leads into the picture's coordinates."""

    def __init__(self, plays: int, leads: Sequence[float]) -> None:
        low, high = min([-1.0, *leads]), max([1.0, *leads])
        self._plays = max(plays, 1)
        self._step = _round_step((high - low) / _MAX_GRID_LINES)
        room = (high - low) / 10  # for the labels
        self._low, self._high = low - room, high + room

    def x(self, plays: float) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * plays / self._plays, 1)

    def y(self, lead: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (lead - self._low) / (self._high - self._low), 1)

    def levels(self) -> range:
        first = math.ceil(self._low / self._step) * self._step
        return range(first, math.floor(self._high) + 1, self._step)


def draw(graph: LeadGraph, description: str) -> str:
    """The chart as SVG. No text in it comes from a user, so none needs escaping."""
    rules, points = graph.rules, graph.points
    sides = sorted({point.side for point in points})
    title = "Expected lead" if graph.forecast else "Running lead"
    # With two sides, one's lead is the other's lag, so one line tells both.
    ours = min(sides, default=0) if rules.side_count == 2 else None
    if ours is not None:
        points = tuple(p if p.side == ours else p._replace(lead=-p.lead) for p in points)
        lines = {_INK: points}
        title += f" of {_side_name(rules, ours).lower()}, in points"
    else:
        lines = {_SIDES[side]: tuple(p for p in points if p.side == side) for side in sides}
        title += " over the mean of the others, in points"
    axes = _Axes(max(graph.deal_ends, default=0), [point.lead for point in points])
    parts = [
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" rx="8" fill="#fff"/>',
        _text(_LEFT, 26, title, "start", _INK, 15),
        *_deals(axes, graph.deal_ends),
        *_grid(axes),
        *(_line(axes, line, colour) for colour, line in lines.items()),
        *_marks(axes, points, ours),
        *_legend(rules, sides),
    ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{_HEIGHT}" '
        f'viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" font-family="{_FONTS}">'
        f"<title>{title}</title><desc>{description}</desc>{''.join(parts)}</svg>"
    )


def _round_step(least: float) -> int:
    """The smallest of 1, 2, 5, 10, 20 and so on that is at least so much."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if step >= least))


def _deals(axes: _Axes, ends: Sequence[int]) -> Iterator[str]:
    """A band behind every other deal, and the labels of the horizontal axis."""
    every = _round_step(len(ends) / _MAX_NAMES)
    for deal, (start, end) in enumerate(pairwise([0, *ends]), 1):
        if deal % 2:
            size = f'width="{axes.x(end) - axes.x(start):.1f}" height="{_BOTTOM - _TOP}"'
            yield f'<rect x="{axes.x(start)}" y="{_TOP}" {size} fill="{_BAND}"/>'
        if len(ends) == 1:
            step = _round_step(end / _MAX_NAMES)
            for play in range(step, end + 1, step):
                yield _text(min(axes.x(play), _RIGHT - 4), _BOTTOM + 17, f"Play {play}")
        elif deal % every == 0:
            yield _text(axes.x((start + end) / 2), _BOTTOM + 17, f"Deal {deal}")


def _grid(axes: _Axes) -> Iterator[str]:
    for level in axes.levels():
        y = axes.y(level)
        yield f'<path d="M{_LEFT} {y}H{_RIGHT}" stroke="{_GRID if level else _FAINT}"/>'
        yield _text(_LEFT - 8, y + 4, f"{level:+}" if level else "0", "end")


def _line(axes: _Axes, points: Sequence[Point], colour: str) -> str:
    corners = [f"{axes.x(point.plays)},{axes.y(point.lead)}" for point in points]
    return (  # the first corner twice, so that a lone one shows as a dot
        f'<polyline points="{" ".join(corners[:1] + corners)}" fill="none" stroke="{colour}" '
        'stroke-width="1.5" stroke-linejoin="round" stroke-linecap="round"/>'
    )


def _marks(axes: _Axes, points: Sequence[Point], ours: int | None) -> Iterator[str]:
    """A mark for every costly play, and labels for the worst.

    :param ours: The side whose lead the one line shows, or None if each side has a line.
    """
    costly = [(point.costly, point) for point in points if point.costly]
    costly.sort(key=lambda entry: (entry[0].decisive, entry[0].loss), reverse=True)
    for mark, point in reversed(costly):
        yield _mark(axes.x(point.plays), axes.y(point.lead), _SIDES[point.side], mark)
    taken = [(axes.x(point.plays), axes.y(point.lead)) for _, point in costly]
    for mark, point in costly[:_MAX_LABELS]:
        x, y = min(axes.x(point.plays), _RIGHT - 6), axes.y(point.lead)
        # Put the label on the side of the dot that the line does not come from.
        away = 17 if ours in (None, point.side) else -17
        for middle in (y + away, y - away):
            if all(abs(x - left) > 42 or abs(middle - top) > 13 for left, top in taken):
                taken.append((x, middle))
                yield _text(x, middle + 4, f"play {mark.number}", colour=_SIDES[point.side])
                break


def _mark(x: float, y: float, colour: str, mark: Mark) -> str:
    shape = _diamond(x, y) if mark.decisive else _disc(x, y, min(3 + mark.loss, 8))
    return f'<g class="costly" fill="{colour}" stroke="#fff"><title>{mark.text}</title>{shape}</g>'


def _legend(rules: Rules, sides: Sequence[int]) -> Iterator[str]:
    x, y = _LEFT + 5, _HEIGHT - 17
    for side in sides:
        name = _side_name(rules, side)
        yield f'<g fill="{_SIDES[side]}">{_disc(x, y, 5)}</g>'
        yield _text(x + 10, y + 4, name, "start")
        x += 30 + 6 * len(name)
    dots = "Dots are costly plays" + ", sized by their loss" * (len(sides) <= _ROOMY_LEGEND)
    yield _text(_RIGHT - 76, y + 4, dots, "end")
    yield f'<g fill="{_FAINT}">{_diamond(_RIGHT - 58, y)}</g>'
    yield _text(_RIGHT, y + 4, "decisive", "end")


def _side_name(rules: Rules, side: int) -> str:
    seats = [str(seat) for seat in range(rules.players) if rules.side_of(seat) == side]
    return f"Seat{'s' * (len(seats) > 1)} {' and '.join(seats)}"


def _disc(x: float, y: float, radius: float) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius:.1f}"/>'


def _diamond(x: float, y: float) -> str:
    return f'<path d="M{x} {y}m0 -9l9 9l-9 9l-9 -9z"/>'


def _text(
    x: float, y: float, words: str, anchor: str = "middle", colour: str = _FAINT, size: int = 12
) -> str:
    halo = 'stroke="#fff" stroke-width="3" stroke-linejoin="round" paint-order="stroke"'
    place = f'x="{x:g}" y="{y:g}" text-anchor="{anchor}"'
    return f'<text {place} font-size="{size}" fill="{colour}" {halo}>{words}</text>'
