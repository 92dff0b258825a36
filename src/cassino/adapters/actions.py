"""Moves as sequences of action ids, from a fixed set of 123.

A move takes several actions, which together are its *spelling*. A trail is a hand card and
``trail``. Any other move is a hand card, ``capture`` or ``build V``, its table items in rising
order, and ``done``. A table item is a loose card, a card stolen from a pile, or a whole build,
which is named by its lowest card.

>>> state = position(["9H 5H", "9S 2C"], "4C 9[6D+3S]@1")
>>> ids = encode(state, Build("5H", "4C 6D 3S", 9))
>>> [NAMES[action] for action in ids]
['hand 5H', 'build 9', 'table 3S', 'table 4C', 'done']
>>> decode(state, ids)
Build('5H', '3S 4C 6D', 9)
"""

from __future__ import annotations

import random
from array import array
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Final, SupportsIndex, TypeAlias

import attrs
from typing_extensions import final

import cassino
from cassino import DECK, Build, Capture, GameState, LegalMoves, Move, PlayerView, Trail
from cassino._common import Immutable, as_bot, instance
from cassino.bots import Bot

from ._encoder import Floats, Ints, ObservationEncoder, list_moves
from ._numbering import (
    BUILD,
    BUILD_VALUES,
    CAPTURE,
    DONE,
    TABLE,
    TRAIL,
    IllegalActionError,
    as_action,
    as_version,
    layout_for,
)

__all__ = ["NAMES", "VERSION", "IllegalActionError", "Spelling", "decode", "encode", "policy_bot"]

VERSION: Final = 1
"""The version of the action ids. Within a version, no id and no spelling ever changes."""

NAMES: Final[tuple[str, ...]] = (
    *(f"hand {card}" for card in DECK),
    *(f"table {card}" for card in DECK),
    "trail",
    "capture",
    *(f"build {value}" for value in BUILD_VALUES),
    "done",
)
"""The name of each action id, such as ``"hand AC"``. Its length is the size of the action space.

:meta hide-value:
"""

_Ids: TypeAlias = tuple[int, ...]
_Candidates: TypeAlias = list[tuple[_Ids, Move]]  # moves, each with its spelling


@final
@attrs.frozen(init=False, repr=False, match_args=False)
class Spelling(Immutable):
    """The actions taken so far towards one move, and the actions that may come next.

    Every legal action leads on to a legal move, and each legal move has exactly one spelling.
    Choosing uniformly at each step favours short moves, so it is not a uniform choice among moves.

    :param state: A state or a view. After a deal, or in a view out of turn, no action is legal.
    :param actions: The ids taken so far.
    :raises IllegalActionError: If no legal move begins with these ids.
    :raises cassino.TooManyMovesError: If a card has too many ways to steal.

    >>> spelling = Spelling(position(["9H 5H", "9S 2C"], "4C")).then(NAMES.index("hand 5H"))
    >>> [NAMES[action] for action in spelling.legal_actions]
    ['trail', 'build 9']
    >>> spelling.then(NAMES.index("trail")).move
    Trail('5H')
    """

    _state: GameState | PlayerView
    actions: tuple[int, ...]
    """The ids taken so far."""
    legal_actions: tuple[int, ...] = attrs.field(eq=False)
    """The ids that may come next, in rising order. A finished spelling has none."""
    move: Move | None = attrs.field(eq=False)
    """The move, once its spelling is finished; until then None."""
    # The legal moves whose spelling begins with `actions`, or None if there are too many to list.
    _candidates: _Candidates | None = attrs.field(eq=False)

    def __init__(
        self, state: GameState | PlayerView, actions: Iterable[SupportsIndex] = ()
    ) -> None:
        self._fill(state, (), _list_candidates(state, ()))
        for action in actions:
            self._fill(state, *self._extended(action))

    def then(self, action: SupportsIndex) -> Spelling:
        """Return the spelling with one more action.

        :param action: One of :attr:`legal_actions`. It may be a NumPy integer.
        :returns: The longer spelling. This one is not changed.
        :raises IllegalActionError: If the action cannot come next.
        """
        longer = object.__new__(Spelling)
        longer._fill(self._state, *self._extended(action))
        return longer

    def _extended(self, action: SupportsIndex) -> tuple[_Ids, _Candidates | None]:
        """The ids and the candidates after one more action, which must be legal."""
        action = as_action(action)
        if action not in self.legal_actions:
            raise self._refusal(f"Action {action} ({NAMES[action]}) cannot come")
        step, actions = len(self.actions), (*self.actions, action)
        if self._candidates is None:
            return actions, _list_candidates(self._state, actions)
        left = [spelled for spelled in self._candidates if spelled[0][step] == action]
        return actions, left if step else _spell_all(self._state, [move for _, move in left])

    def _fill(self, state: GameState | PlayerView, actions: _Ids, left: _Candidates | None) -> None:
        """Set the fields. Without candidates, the engine is asked about each possible action."""
        step, move = len(actions), None
        if left is None:
            options = _well_formed(state, actions)
            legal = [action for action in options if _completions(state, (*actions, action))]
        elif step and actions[-1] in (TRAIL, DONE):
            legal, move = [], left[0][1]
        else:
            legal = sorted({ids[step] for ids, _ in left})
        self.__attrs_init__(state, actions, tuple(legal), move, left)

    def _listed_moves(self) -> list[Move] | None:
        """The moves that can still be spelled, or None if there are too many to list."""
        return None if self._candidates is None else [move for _, move in self._candidates]

    def _refusal(self, start: str) -> IllegalActionError:
        place = f"after {self}" if self.actions else "first"
        legal = ", ".join(f"{action} ({NAMES[action]})" for action in self.legal_actions)
        why = "the move is whole" if self.move else "there is no move to make"
        return IllegalActionError(f"{start} {place}. Legal actions: {legal or f'none, as {why}'}.")

    def __str__(self) -> str:
        return ", ".join([NAMES[action] for action in self.actions])

    def __repr__(self) -> str:
        return f"<Spelling: {str(self) or 'not begun'}>"

    def __reduce__(self) -> tuple[object, ...]:
        return Spelling, (self._state, self.actions)


def encode(state: GameState | PlayerView, move: Move) -> tuple[int, ...]:
    """Turn a move into its action ids.

    :param state: A state, or the view of the seat to move.
    :param move: A legal move.
    :returns: The ids, in the order in which they must be taken.
    :raises cassino.IllegalMoveError: If the move is not legal.

    >>> encode(position(["9H", "2C"], "9S"), Capture("9H", "9S"))
    (34, 105, 87, 122)
    """
    cassino.check_move(state, move)
    return _spell(move, _unnamed(state))


def decode(state: GameState | PlayerView, actions: Iterable[SupportsIndex]) -> Move:
    """Turn action ids into the move that they spell.

    :param state: A state, or the view of the seat to move.
    :param actions: The ids of one whole move.
    :returns: The move, which is legal.
    :raises IllegalActionError: If the ids are not the whole spelling of a legal move.

    >>> decode(position(["9H", "2C"], "9S"), [34, 105, 87, 122])
    Capture('9H', '9S')
    """
    ids = tuple(map(as_action, actions))
    # One question finds the move. Only wrong ids are followed step by step, to name the bad one.
    if isinstance(state, (GameState, PlayerView)) and ids and ids[0] < TABLE and ids[-1] == DONE:
        for move in islice(_completions(state, ids), 1):
            if _spell(move, _unnamed(state)) == ids:
                return move
    spelling = Spelling(state, ids)
    if spelling.move is None:
        raise spelling._refusal("An action is missing")
    return spelling.move


def policy_bot(
    policy: Callable[[Floats, Ints, random.Random], SupportsIndex],
    *,
    observation_version: int = 2,
) -> Bot:
    """Turn a trained policy into a bot, for a match, a front end or an opponent in training.

    :param policy: Called as ``policy(numbers, mask, rng)`` for each step at which there is a
        choice, and returns an action id. ``numbers`` is the observation, as ``float32``, and
        ``mask`` has 1 at each legal id, as ``int8``. Both are arrays of the standard library,
        which ``numpy.asarray`` takes without a copy.
    :param observation_version: The :ref:`version <observation-versions>` that it was trained on.
    :returns: A bot, which can be pickled if the policy can. It raises :exc:`IllegalActionError`
        if the policy returns an id that the mask forbids.
    :raises TypeError: If ``policy`` cannot be called.
    :raises cassino.CassinoError: If there is no such version.

    >>> import random
    >>> bot = policy_bot(lambda numbers, mask, rng: mask.index(1))
    >>> bot(player_view(position(["9H 5H", "9S 2C"], "4C"), 0), random.Random(1))
    Trail('5H')
    """
    version = as_version(observation_version, "observation_version")
    return _PolicyBot(as_bot(policy, "policy"), version)


@attrs.frozen(repr=False)
class _PolicyBot:
    policy: Callable[[Floats, Ints, random.Random], SupportsIndex]
    version: int

    def __call__(self, view: PlayerView, rng: random.Random, /) -> Move:
        spelling = Spelling(instance(view, PlayerView, "view"))
        if not spelling.legal_actions:
            cassino.check_move(view, Trail(DECK[0]))  # raises, with the reason why there is no move
        layout = layout_for(view.rules, self.version)
        encoder = ObservationEncoder(view, layout, spelling._listed_moves())
        while spelling.move is None:
            action: SupportsIndex = spelling.legal_actions[0]
            if len(spelling.legal_actions) > 1:
                mask = array("b", bytes(len(NAMES)))
                for legal in spelling.legal_actions:
                    mask[legal] = 1
                action = self.policy(encoder.as_float32(spelling.actions), mask, rng)
            spelling = spelling.then(action)
        return spelling.move

    def __repr__(self) -> str:
        return f"policy_bot({getattr(self.policy, '__name__', type(self.policy).__name__)})"


def _unnamed(state: GameState | PlayerView) -> set[int]:
    """The ids that no spelling uses: a build is named by its lowest card, and not by the rest."""
    return {TABLE + card.index for build in state.builds for card in [*build.cards][1:]}


def _spell(move: Move, unnamed: set[int]) -> _Ids:
    if isinstance(move, Trail):
        return move.card.index, TRAIL
    kind = BUILD + move.value if isinstance(move, Build) else CAPTURE
    items = [item for card in move.targets if (item := TABLE + card.index) not in unnamed]
    return move.card.index, kind, *items, DONE


def _items(state: GameState | PlayerView) -> list[int]:
    """The ids of all table items: loose cards, builds, and the cards of the others' piles."""
    cards = state.loose | [min(build.cards) for build in state.builds]
    for side, pile in enumerate(state.ordered_piles or ()):
        if side != state.rules.side_of(state.to_move):
            cards |= pile
    return [TABLE + card.index for card in cards]


def _well_formed(state: GameState | PlayerView, actions: _Ids) -> list[int]:
    """The ids that could come next in the spelling of some move, legal or not."""
    if not actions:
        hand = state.hand if isinstance(state, PlayerView) else state.hands[state.to_move]
        return [card.index for card in hand]
    if len(actions) == 1:
        return [TRAIL, CAPTURE, *(BUILD + value for value in BUILD_VALUES)]
    last = actions[-1] if len(actions) > 2 else -1
    return [*(item for item in _items(state) if item > last), DONE]


def _completions(state: GameState | PlayerView, actions: _Ids) -> LegalMoves[Move]:
    """The legal moves whose spelling begins with these well-formed ids."""
    if len(actions) < 2:
        return cassino.legal_moves(state, card=DECK[actions[0]] if actions else None)
    card, kind, *chosen = actions
    # Items come in rising order, so those up to the last id are decided. DONE decides them all.
    decided = [item for item in _items(state) if chosen and item <= chosen[-1]]
    return cassino.legal_moves(
        state,
        card=DECK[card],
        kind=Trail if kind == TRAIL else Capture if kind == CAPTURE else Build,
        value=kind - BUILD if kind > BUILD else None,
        including=[DECK[item - TABLE] for item in decided if item in chosen],
        excluding=[DECK[item - TABLE] for item in decided if item not in chosen],
    )


def _list_candidates(state: GameState | PlayerView, actions: _Ids) -> _Candidates | None:
    """The completions of these ids with their spellings, or None if there are too many."""
    moves = list_moves(_completions(state, actions))
    if moves is None:
        return None
    if not actions:  # only the moves of the card that is chosen need the rest of their spelling
        return [((move.card.index,), move) for move in moves]
    return _spell_all(state, moves)


def _spell_all(state: GameState | PlayerView, moves: Iterable[Move]) -> _Candidates:
    unnamed = _unnamed(state)
    return [(_spell(move, unnamed), move) for move in moves]
