"""What an episode is worth to each seat. The seats' rewards always add up to zero."""

from cassino import Finish, GameState, Rules, score_piles


def deal_rewards(state: GameState) -> list[float]:
    """Each seat's reward for the deal just over: its side's lead in points."""
    points = [scorecard.total for scorecard in state.deals[-1].scorecards]
    return _by_seat(state.rules, _leads(state.rules, points))


def game_rewards(state: GameState) -> list[float]:
    """Each seat's reward for a game: 1 for the winning side, and a share of -1 for the others."""
    sides = state.rules.side_count
    shares = [1.0 if side == state.winner else -1 / (sides - 1) for side in range(sides)]
    return _by_seat(state.rules, shares)


def reward_range(rules: Rules, carried: int = 0) -> tuple[float, float]:
    """The least and the most that a deal can pay, which is when one side gets every point."""
    leads = _leads(rules, [_max_points(rules) + carried, *[0] * (rules.side_count - 1)])
    return min(leads), max(leads)


def _leads(rules: Rules, points: list[int]) -> list[float]:
    """Each side's points less the mean of the others', negated where the lowest score wins."""
    if rules.finish is Finish.LOWEST:
        points = [-own for own in points]
    return [own - (sum(points) - own) / (len(points) - 1) for own in points]


def _max_points(rules: Rules) -> int:
    """An upper bound on one side's points in a deal."""
    others = range(1, rules.side_count)
    sweeps = (rules.plays_in_a_deal + 1) // 2  # the play after a sweep has nothing to capture
    return score_piles(
        [rules.pack.cards, *("" for _ in others)],
        rules.replace(finish=Finish.HIGHEST),  # no finish lets a side score more
        sweeps=[sweeps, *(0 for _ in others)],
        last_capturer=0,
    )[0].total


def _by_seat(rules: Rules, by_side: list[float]) -> list[float]:
    return [by_side[rules.side_of(seat)] for seat in range(rules.players)]
