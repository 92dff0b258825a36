"""Which way points count, and who is ahead."""

from collections.abc import Sequence

from cassino import Finish, Rules


def direction(rules: Rules) -> int:
    """1 where points are good, and -1 where they are bad (12.2)."""
    return -1 if rules.finish is Finish.LOWEST else 1


def lead(points: Sequence[float], side: int) -> float:
    """A side's points, less the mean of the others'."""
    return points[side] - (sum(points) - points[side]) / (len(points) - 1)
