"""Hypothesis strategies, for testing your own bots and front ends.

They need the ``testing`` extra.
"""

import contextlib
import enum
import random
from collections.abc import Callable
from typing import TypeVar

import attrs

import cassino
from cassino import CLASSIC, Bonus, GameState, Rules, Scoring

try:
    from hypothesis import strategies as st
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        'cassino.testing needs Hypothesis. Install the "testing" extra, or: pip install hypothesis',
        name=error.name,
    ) from error

__all__ = ["rules", "states"]

SettingsT = TypeVar("SettingsT", Rules, Scoring)

_MAX_EARLIER_DEALS = 2
_MAX_LOOSE_WITH_STEALING = 14  # for a habit to go on, as counting steals is slow beyond that


def rules() -> st.SearchStrategy[Rules]:
    """Draw playable rules: the presets, and any mix of every switch and scoring field.

    :returns: A strategy whose examples shrink towards :data:`~cassino.CLASSIC`.

    >>> from hypothesis import given, settings
    >>> from cassino import testing
    >>> @settings(max_examples=10, deadline=None, database=None)
    ... @given(testing.rules())
    ... def test_any_rules_can_be_written(rules):
    ...     assert parse_rules(write_rules(rules)) == rules
    >>> test_any_rules_can_be_written()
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

    >>> from hypothesis import given, settings
    >>> from cassino import testing
    >>> @settings(max_examples=10, deadline=None, database=None)
    ... @given(testing.states())
    ... def test_there_is_always_a_move(state):
    ...     assert legal_moves(state)
    >>> test_there_is_always_a_move()
    """
    if isinstance(rules, Rules):
        rules = st.just(rules)
    if not (rules is None or isinstance(rules, st.SearchStrategy)):
        raise TypeError(f"rules must be a Rules or a strategy, not {type(rules).__name__}")
    return st.builds(
        _play,
        rules=_any_rules() if rules is None else rules,
        seed=st.integers(0, 2**32),
        earlier_deals=st.sampled_from([0, 0, 0, *range(_MAX_EARLIER_DEALS + 1)]),
        plays=st.none() if deal_over else st.sampled_from(range(len(cassino.DECK))),
        habit=st.sampled_from([None, cassino.Build, cassino.Capture, cassino.Trail]),
    )


_any_rules = rules  # `states` has an argument of that name


def _play(
    rules: Rules, seed: int, earlier_deals: int, plays: int | None, habit: type[cassino.Move] | None
) -> GameState:
    """Play at random, mostly moves of the `habit`. With `plays` None, stop at the end of a deal."""
    rng = random.Random(seed)

    def play_on(state: GameState) -> GameState:
        is_crowded = rules.stealing and len(state.loose) > _MAX_LOOSE_WITH_STEALING
        keeps_habit = rng.random() < 0.8 and not is_crowded
        liked = cassino.legal_moves(state, kind=habit) if keeps_habit else None
        return cassino.apply(state, (liked or cassino.legal_moves(state)).choice(rng))

    def finish(state: GameState) -> GameState:
        while not state.deal_over:
            state = play_on(state)
        return state

    state = cassino.new_game(rules, seed=seed)
    for _ in range(earlier_deals):
        if not (end := finish(state)).game_over:
            state = cassino.next_deal(end)
    if plays is None:
        return finish(state)
    for _ in range(plays % rules.plays_in_a_deal):
        if not (after := play_on(state)).deal_over:
            state = after
    return state


@st.composite
def _mixed_rules(draw: st.DrawFn) -> Rules:
    return _changed(draw, draw(st.sampled_from([CLASSIC, CLASSIC, cassino.PARTNERSHIP])))


def _changed(draw: st.DrawFn, settings: SettingsT) -> SettingsT:
    """Try a value for each declared field in turn, and keep those that can be played."""
    replace: Callable[..., SettingsT] = settings.replace
    for field in attrs.fields(type(settings)):
        usual = getattr(settings, field.name)
        if isinstance(usual, Scoring):
            value: object = _changed(draw, usual) if draw(st.booleans()) else usual
        else:
            value = draw(_values(usual, field.metadata.get("least", 0), field.metadata.get("most")))
        with contextlib.suppress(cassino.InvalidRulesError):
            settings = replace(**{field.name: value})
            replace = settings.replace
    return settings


def _values(usual: object, least: int, most: int | None) -> st.SearchStrategy[object]:
    if isinstance(usual, bool):
        return st.sampled_from([usual, usual, usual, not usual, not usual])
    if isinstance(usual, enum.Enum):
        return st.sampled_from(type(usual))
    if isinstance(usual, tuple):
        return st.just(usual) | st.lists(_bonuses(), max_size=4)
    highest = most or (max(3, 3 * usual) if isinstance(usual, int) else 20)
    return st.just(usual) | st.integers(least, highest)


def _bonuses() -> st.SearchStrategy[Bonus]:
    """Draw bonuses for cards that every pack has."""
    some = st.sets(st.sampled_from([*cassino.Pack.FORTY.cards]), min_size=1, max_size=5)
    return st.builds(Bonus, some, st.integers(1, 3), most=st.booleans())
