"""How the lead went through a game: the numbers behind a review's chart."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cassino import GameState, Rules, Turn

from .._points import direction, lead
from .verdicts import Verdict, is_costly


class Point(NamedTuple):
    """A side's lead in the game after so many plays."""

    plays: int
    side: int
    lead: float
    costly: Verdict | None = None


class Course(NamedTuple):
    rules: Rules
    forecast: bool  # whether the leads are expected ones, or else by the running scores
    deal_ends: tuple[int, ...]  # in plays; the last deal's is wherever it stands
    points: tuple[Point, ...]


def course_of(
    last: GameState,
    history: Sequence[Turn],
    findings: Mapping[int, tuple[Verdict, float | None]],
    *,
    forecast: bool,
) -> Course:
    """`findings` are those of `judge`, by the play's place in the history."""
    rules = last.rules
    sign = direction(rules)
    judged = {rules.side_of(verdict.play.seat) for verdict, _ in findings.values()}
    points, deal_ends = [], []
    for place, (before, play, after) in enumerate(history):
        plays, side = place + 1, rules.side_of(play.seat)
        verdict, estimate = findings.get(place, (None, None))
        if verdict is not None and estimate is not None:
            expected = sign * lead(before.scores, side) + estimate
            ahead = expected if forecast else sign * lead(after.running_scores, side)
            if forecast and place == 0:
                points.append(Point(place, side, ahead + verdict.loss))  # what it fell from
            points.append(Point(plays, side, ahead, verdict if is_costly(verdict) else None))
        if after.deal_over:
            points += [Point(plays, each, sign * lead(after.scores, each)) for each in judged]
        if after.deal_over or plays == len(history):
            deal_ends.append(plays)
    return Course(rules, forecast, tuple(deal_ends), tuple(points))
