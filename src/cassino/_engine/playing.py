"""Playing a move, and all that follows from it."""

import attrs

from .._model.arguments import wrong_type
from .._model.builds import TableBuild, in_order
from .._model.cardset import cards_in
from .._model.history import Deal
from .._model.moves import Capture, Move, Trail
from .._model.situation import Standing
from .._model.state import GameState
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

    standing, seat, stock = state._standing, state._to_move, state._stock
    loose, builds, piles, sweeps = state._loose, state._builds, state._piles, state._sweeps
    rules, last_capturer, sweep = standing.rules, state._last_capturer, False
    played = 1 << move.card._index

    if isinstance(move, Trail):
        loose |= played
    else:
        targets = move.targets._mask
        if targets & ~loose:
            builds = tuple([build for build in builds if not build._cards & targets])
        loose &= ~targets
        if isinstance(move, Capture):
            side, last_capturer = seat % len(piles), seat
            piles = _add(piles, side, played | targets)
            if not (loose or builds) and (stock or rules.scoring.last_round_sweeps):
                sweep, sweeps = True, _add(sweeps, side, 1)
        else:
            builds = in_order([*builds, TableBuild(move.value, seat, played | targets, groups)])

    held = [*state._hands]
    held[seat] ^= played
    if rules.draw and stock:
        held[seat] |= 1 << stock[0]._index
        stock = stock[1:]
    hands, to_move = tuple(held), (seat + 1) % len(held)
    # The seats run out of cards in turn, so if the next has none, nobody has.
    if not hands[to_move] and stock:
        hands, stock = deal_hands(stock, len(hands), standing.opening.dealer)

    log, origin = (state._log, seat, move, sweep), state._origin
    state = GameState(
        standing, hands, loose, builds, piles, sweeps, to_move, last_capturer, log, stock, origin
    )
    return state if hands[to_move] else _end_deal(state)


def _add(tallies: tuple[int, ...], side: int, gain: int) -> tuple[int, ...]:
    changed = [*tallies]
    changed[side] += gain
    return tuple(changed)


def _end_deal(state: GameState) -> GameState:
    rules, opening = state._standing.rules, state._standing.opening
    loose, piles, sweeps, last = state._loose, state._piles, state._sweeps, state._last_capturer
    if last is not None:
        loose, piles = 0, _add(piles, last % len(piles), loose)

    points = scorecards(rules, piles, sweeps, last, opening.scores)
    scores = tuple(before + card.total for before, card in zip(opening.scores, points, strict=True))
    taken = tuple(map(cards_in, piles))
    deal = Deal(taken, sweeps, state.loose, last, points, state._log, opening)
    standing = Standing(
        rules, opening, (*state.deals, deal), scores, True, winner_at(rules, scores)
    )
    leader = (opening.dealer + 1) % rules.players
    return attrs.evolve(state, standing=standing, loose=loose, piles=piles, to_move=leader)
