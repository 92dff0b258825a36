"""The outcome of a match, and how far it can be trusted.

The games of one seed share their decks, so they are not independent. Every interval here takes
the seed, with all its games, as one observation.
"""

import math
from collections.abc import Sequence
from statistics import NormalDist
from typing import NamedTuple

import attrs
from typing_extensions import final

from cassino._common import Immutable

from .._points import lead

_NORMAL = NormalDist().inv_cdf(0.975)
_STUDENT_FOR_FEW = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}  # by degrees of freedom


@final
@attrs.frozen(match_args=False)
class Estimate(Immutable):
    """A measured mean and its 95% interval.

    A format such as ``f"{estimate:.1%}"`` shows all three numbers.
    """

    mean: float
    """What was measured."""
    low: float
    """The lower end of the interval."""
    high: float
    """The upper end of the interval."""

    def __format__(self, spec: str) -> str:
        mean, low, high = (format(x, spec or ".2f") for x in (self.mean, self.low, self.high))
        return f"{mean} ({low} to {high})"

    def __str__(self) -> str:
        return format(self)


@final
@attrs.frozen(match_args=False)
class MatchResult(Immutable):
    """What :func:`play_match` found. ``str`` gives a table.

    Each tuple has an entry for each bot, in the order in which they were given. The intervals
    allow for the games of one seed sharing their decks. A single seed tells nothing of the
    spread, so its intervals are as wide as can be.
    """

    names: tuple[str, ...]
    """What the bots are called."""
    games: int
    """How many games were played."""
    deals: int
    """How many deals those games took."""
    wins: tuple[int, ...]
    """How many games each bot won."""
    win_rates: tuple[Estimate, ...]
    """The share of the games that each bot won, from 0 to 1."""
    points: tuple[Estimate, ...]
    """Each bot's points a deal."""
    margins: tuple[Estimate, ...]
    """Each bot's points a deal, less the mean of the other bots'. Where the lowest score wins
    it is negated, so that more is always better."""

    def __str__(self) -> str:
        rows = [("Bot", "Wins", "Win rate", "Points a deal", "Margin")]
        for name, wins, rate, points, margin in zip(
            self.names, self.wins, self.win_rates, self.points, self.margins, strict=True
        ):
            rows.append((name, str(wins), f"{rate:.1%}", f"{points}", f"{margin:+.2f}"))
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
        return "\n".join([f"{self.games} games, {self.deals} deals, 95% intervals", *lines])


class Tally(NamedTuple):
    """The games of one seed, added up. The tuples go by bot."""

    deals: int
    wins: tuple[int, ...]
    points: tuple[int, ...]


def summarize(names: tuple[str, ...], tallies: Sequence[Tally], direction: int = 1) -> MatchResult:
    bots = range(len(names))
    deals = [tally.deals for tally in tallies]
    wins = [[tally.wins[bot] for tally in tallies] for bot in bots]
    points = [[tally.points[bot] for tally in tallies] for bot in bots]
    margins = [[direction * lead(tally.points, bot) for tally in tallies] for bot in bots]
    return MatchResult(
        names=names,
        games=len(names) * len(tallies),
        deals=sum(deals),
        wins=tuple(map(sum, wins)),
        win_rates=tuple(_share(won, len(names)) for won in wins),
        points=tuple(_rate(scored, deals) for scored in points),
        margins=tuple(_rate(margin, deals) for margin in margins),
    )


def _rate(amounts: Sequence[float], counts: Sequence[int]) -> Estimate:
    """The total amount for each thing counted, with Student's interval."""
    mean = sum(amounts) / sum(counts)
    if len(amounts) == 1:
        return Estimate(mean, -math.inf, math.inf)
    reach = _student(len(amounts) - 1) * math.sqrt(_variance(amounts, counts))
    return Estimate(mean, mean - reach, mean + reach)


def _share(wins: Sequence[int], games_each: int) -> Estimate:
    """Wilson's interval, for as many independent games as would vary as much as these."""
    seeds = len(wins)
    share = sum(wins) / (seeds * games_each)
    if seeds == 1:
        return Estimate(share, 0.0, 1.0)
    if len(set(wins)) == 1:  # no spread to go by, so assume the worst: a seed is one game
        games = float(seeds)
    else:
        games = share * (1 - share) / _variance(wins, [games_each] * seeds)
    pull = _student(seeds - 1) ** 2 / games
    centre = (share + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    low, high = max(0.0, centre - reach), min(1.0, centre + reach)
    return Estimate(share, min(low, share), max(high, share))


def _variance(amounts: Sequence[float], counts: Sequence[int]) -> float:
    """The variance of ``sum(amounts) / sum(counts)``, by the delta method."""
    seeds, total = len(amounts), sum(counts)
    mean = sum(amounts) / total
    squares = sum((amount - mean * n) ** 2 for amount, n in zip(amounts, counts, strict=True))
    return squares * seeds / (seeds - 1) / total**2


def _student(freedom: int) -> float:
    """The 97.5% point of Student's t: from a table, and then by Fisher's expansion."""
    z = _NORMAL
    terms = [z, (z**3 + z) / 4, (5 * z**5 + 16 * z**3 + 3 * z) / 96]
    terms.append((3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384)
    return _STUDENT_FOR_FEW.get(freedom) or sum(t / freedom**n for n, t in enumerate(terms))
