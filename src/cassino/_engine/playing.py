"""Playing a move, and all that follows from it."""

from typing import Any

from .._model.arguments import wrong_type
from .._model.builds import TableBuild, in_order
from .._model.cardset import BIT_OF, cards_in
from .._model.history import Deal
from .._model.moves import Capture, Move, Trail
from .._model.situation import Standing
from .._model.state import Draft, GameState
from .checking import checked_groups
from .dealing import deal_hands
from .scoring import scorecards, winner_at


def apply(state: GameState, move: Move) -> GameState:
    """Check a move and play it, with any draw, new round or end of the deal that follows.

    :param state: The state to play from. It is never changed.
    :param move: A move of the seat to move.
    :returns: The next state.
    :raises IllegalMoveError: If the move is not legal.
    :raises TypeError: If ``state`` is only a view, or ``move`` is not a move.

    >>> state = apply(position(["9H 5H", "9S 2C"], "4C"), Build("5H", "4C", 9))
    >>> state.builds, state.to_move
    ((<TableBuild 9[5H+4C]@0>,), 1)
    """
    if not isinstance(state, GameState):
        raise wrong_type("state", "a GameState", state)
    groups = checked_groups(state, move)

    rules, seat, played = state._standing.rules, state._to_move, BIT_OF[move.card._index]
    after: Any = Draft()
    after._standing, after._origin, after._stock = state._standing, state._origin, state._stock
    after._builds, after._piles, after._sweeps = state._builds, state._piles, state._sweeps
    after._last_capturer, sweep = state._last_capturer, False

    if isinstance(move, Trail):
        after._loose = state._loose | played
    else:
        targets = move.targets._mask
        after._loose = state._loose & ~targets
        if after._loose | targets != state._loose:
            after._builds = tuple([kept for kept in state._builds if not kept._cards & targets])
        if isinstance(move, Capture):
            side, after._last_capturer = seat % len(state._piles), seat
            after._piles = _add(state._piles, side, played | targets)
            cleared = not (after._loose or after._builds)
            if cleared and (state._stock or rules.scoring.last_round_sweeps):
                sweep, after._sweeps = True, _add(state._sweeps, side, 1)
        else:
            build = TableBuild(move.value, seat, played | targets, groups)
            after._builds = in_order([*after._builds, build])

    hands = [*state._hands]
    hands[seat] ^= played
    if rules.draw and state._stock:
        hands[seat] |= BIT_OF[state._stock[0]._index]
        after._stock = state._stock[1:]
    after._hands, after._to_move = tuple(hands), (seat + 1) % rules.players
    after._log = state._log, seat, move, sweep

    if not hands[after._to_move]:  # the seats run out in turn, so all hands are empty
        if state._stock:
            after._hands, after._stock = deal_hands(state._stock, rules.players, state.dealer)
        else:
            _end_deal(after)
    after.__class__ = GameState
    return after  # type: ignore[no-any-return]


def _add(tallies: tuple[int, ...], side: int, gain: int) -> tuple[int, ...]:
    changed = [*tallies]
    changed[side] += gain
    return tuple(changed)


def _end_deal(draft: Any) -> None:
    rules, opening = draft._standing.rules, draft._standing.opening
    leftovers, sweeps, last = cards_in(draft._loose), draft._sweeps, draft._last_capturer
    if last is not None:
        draft._loose, draft._piles = 0, _add(draft._piles, last % len(sweeps), draft._loose)

    points = scorecards(rules, draft._piles, sweeps, last, opening.scores)
    scores = tuple(before + card.total for before, card in zip(opening.scores, points, strict=True))
    deals = (*draft.deals, Deal(draft.piles, sweeps, leftovers, last, points, draft._log, opening))
    draft._standing = Standing(rules, opening, deals, scores, True, winner_at(rules, scores))
    draft._to_move = (opening.dealer + 1) % rules.players
