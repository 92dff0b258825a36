"""Hypothesis strategies, for testing your own bots and front ends.

They need the ``testing`` extra.

>>> from hypothesis import given, settings
>>> from cassino import testing
>>> @settings(max_examples=10, deadline=None, database=None)
... @given(testing.states())
... def test_there_is_always_a_move(state):
...     assert legal_moves(state)
>>> test_there_is_always_a_move()
"""

import random

import cassino
from cassino import CardValues, FaceCapture, GameState, Rules, Scoring

try:
    from hypothesis import strategies as st
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        'cassino.testing needs Hypothesis. Install the "testing" extra, or: pip install hypothesis',
        name=error.name,
    ) from error

__all__ = ["rules", "states"]

_PLAYS_IN_A_DEAL = 48
_MOST_EARLIER_DEALS = 2


def rules() -> st.SearchStrategy[Rules]:
    """Draw playable rules: the presets, and any mix of every switch and scoring field.

    :returns: A strategy whose examples shrink towards :data:`~cassino.CLASSIC`.
    """
    return st.one_of(st.sampled_from(list(cassino.PRESETS.values())), _mixed_rules())


def states(
    rules: Rules | st.SearchStrategy[Rules] | None = None, *, deal_over: bool = False
) -> st.SearchStrategy[GameState]:
    """Draw states that legal play reaches from :func:`~cassino.new_game`.

    They come from the first three deals. The players' habits vary, so that some tables are full
    of builds and some are crowded, with too many moves to put in a list.

    :param rules: The rules, or a strategy for them. By default, any.
    :param deal_over: True for states at the end of a deal, False for those with a seat to move.
    :returns: A strategy whose examples shrink towards the start of a game.
    :raises TypeError: If ``rules`` is neither rules nor a strategy.
    """
    if isinstance(rules, Rules):
        rules = st.just(rules)
    if not (rules is None or isinstance(rules, st.SearchStrategy)):
        raise TypeError(f"rules must be a Rules or a strategy, not {type(rules).__name__}")
    return st.builds(
        _play,
        rules=_any_rules() if rules is None else rules,
        seed=st.integers(0, 2**32),
        earlier_deals=st.sampled_from([0, 0, 0, *range(_MOST_EARLIER_DEALS + 1)]),
        plays=st.sampled_from([_PLAYS_IN_A_DEAL] if deal_over else range(_PLAYS_IN_A_DEAL)),
        habit=st.sampled_from([None, cassino.Build, cassino.Capture, cassino.Trail]),
    )


_any_rules = rules  # `states` has an argument of that name


def _play(
    rules: Rules, seed: int, earlier_deals: int, plays: int, habit: type[cassino.Move] | None
) -> GameState:
    rng = random.Random(seed)

    def play_on(state: GameState, count: int) -> GameState:
        for _ in range(count):
            liked = cassino.legal_moves(state, kind=habit) if rng.random() < 0.8 else None
            state = cassino.apply(state, rng.choice(liked or cassino.legal_moves(state)))
        return state

    state = cassino.new_game(rules, seed=seed)
    for _ in range(earlier_deals):
        end = play_on(state, _PLAYS_IN_A_DEAL)
        if not end.game_over:
            state = cassino.next_deal(end)
    return play_on(state, plays)


def _usually(default: bool) -> st.SearchStrategy[bool]:
    return st.sampled_from([default, default, not default])


@st.composite
def _mixed_rules(draw: st.DrawFn) -> Rules:
    players, partnerships = draw(st.sampled_from([(2, False), (3, False), (4, False), (4, True)]))
    return Rules(
        players=players,
        partnerships=partnerships,
        values=draw(st.sampled_from(CardValues)),
        faces=draw(st.sampled_from(FaceCapture)),
        building=draw(_usually(True)),
        draw=draw(st.booleans()),
        target=draw(st.just(21) | st.integers(1, 61)),
        raise_own_build=not draw(st.booleans()),
        raise_with_loose=draw(st.booleans()),
        builds_in_sums=draw(st.booleans()),
        merge_equal_builds=draw(st.booleans()),
        scoring=draw(st.just(Scoring()) | _scorings()),
    )


@st.composite
def _scorings(draw: st.DrawFn) -> Scoring:
    points = st.integers(0, 3)
    try:
        return Scoring(
            most_cards=draw(points),
            most_spades=draw(points),
            big_cassino=draw(points),
            little_cassino=draw(points),
            ace=draw(points),
            sweep=draw(points),
            last_capture=draw(points),
            each_spade=draw(points),
            jack_of_spades=draw(points),
            sweeps_cancel=draw(st.booleans()),
            last_round_sweeps=not draw(st.booleans()),
            sweeps_until=draw(st.none() | st.integers(0, 20)),
        )
    except cassino.InvalidRulesError:  # too little scores
        return Scoring()
