"""What an episode is worth to each seat. The seats' rewards always add up to zero."""

from cassino import DECK, GameState, Rules

from ._sizes import MOST_SWEEPS


def deal_rewards(state: GameState) -> list[float]:
    """Its side's points in the deal just over, less the mean of the other sides'."""
    points = [scorecard.total for scorecard in state.deals[-1].scorecards]
    leads = [own - (sum(points) - own) / (len(points) - 1) for own in points]
    return _by_seat(state.rules, leads)


def game_rewards(state: GameState) -> list[float]:
    """1 for the side that has won; the other sides share a loss of 1."""
    sides = state.rules.side_count
    shares = [1.0 if side == state.winner else -1 / (sides - 1) for side in range(sides)]
    return _by_seat(state.rules, shares)


def reward_range(rules: Rules) -> tuple[float, float]:
    """Bounds on what a deal pays: one side gets all the points, and the seat is on it or not."""
    most = _most_points(rules)
    return -most / (rules.side_count - 1), float(most)


def _most_points(rules: Rules) -> int:
    """A bound on one side's points in a deal."""
    scoring = rules.scoring
    bonuses = scoring.most_cards + scoring.most_spades + scoring.last_capture
    return sum(map(scoring.points, DECK)) + bonuses + scoring.sweep * MOST_SWEEPS


def _by_seat(rules: Rules, by_side: list[float]) -> list[float]:
    return [by_side[rules.side_of(seat)] for seat in range(rules.players)]
