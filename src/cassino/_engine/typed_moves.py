"""Finding the one legal move that typed text can mean in a position."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial, reduce
from itertools import combinations, product, takewhile
from operator import or_
from typing import TypeVar

from .._common import instance
from .._model.board import Board
from .._model.builds import whole_builds
from .._model.cards import Mask, cards_in, each_card, mask_of, quote, unreadable
from .._model.errors import NotationError
from .._model.language import msg, sentences
from .._model.moves import Move, as_move
from .._model.notation import (
    ANY_VALUE,
    CARDS_NAMED,
    NamedBuild,
    TypedMove,
    read_move,
    values_named,
)
from .._model.refusals import IllegalMoveError, Reason, refusal
from .._rules import dealing
from .check import checked
from .state import GameState, Position, as_playable
from .views import PlayerView

T = TypeVar("T")
_MAX_READINGS = 200  # of bare ranks; with more, the player is asked for suits
_OF_ANOTHER_VALUE = (Reason.DOES_NOT_ADD_UP, Reason.IMPOSSIBLE_VALUE, Reason.WRONG_BUILD_VALUE)


def parse_move(text: str, state: GameState | PlayerView | None = None) -> Move:
    """Read a move as ``str`` writes it, or as people type it.

    Case does not matter, nor do commas and spaces. ``10`` is ``T``, and suits may be symbols.
    Words work too: ``trail 7h``, ``9h takes 4s, 5d``, ``king takes king``.
    A value may be the rank that captures it: ``5h+7d=Q``.

    :param text: The move.
    :param state: A state or a view. With one, the text may leave out whatever only one legal move
        fits: suits, the value of a new build, or the cards of one on the table.
    :returns: The move; a legal one, if there is a state.
    :raises NotationError: If the text cannot be read, or could mean several moves.
    :raises IllegalMoveError: If there is a state, and the move is not legal in it.

    >>> parse_move("9♥ takes 4s, 5d")
    Capture('9H', '4S 5D')
    >>> parse_move("9 x 5", position(["9H 5H", "9S 2C"], "4C 9[5D+4H]@1"))
    Capture('9H', '4H 5D')
    """
    typed = read_move(instance(text, str, "text"))
    return typed.literally() if state is None else resolve_own(typed, as_playable(state))


def read_own(move: object, position: Position) -> Move:
    """The move that an argument stands for: a move of the seat to move, or its text."""
    return resolve_own(read_move(move), position) if isinstance(move, str) else as_move(move)


def resolve_own(typed: TypedMove, position: Position) -> Move:
    """The legal move that the text means, for a seat whose hand is known."""
    return resolve(typed, position._board, held(typed, position), partial(checked, position))


def resolve(typed: TypedMove, board: Board, cards: Mask, check: Callable[[Move], object]) -> Move:
    """The one move of `cards` that the text can mean, and that `check` does not refuse."""
    return play_typed(typed, board, cards, check)[0]


def held(typed: TypedMove, position: Position) -> Mask:
    """The cards that the mover may mean to play."""
    cards = CARDS_NAMED[typed.card]
    if len(typed.card) == 2:
        return cards
    board = position._board
    hand = position._hands[board.to_move]
    if board.ending is not None or not hand & cards:
        # Translators: {rank} is A, 2 to 10, J, Q or K.
        message = msg("You hold no {rank}.", rank=rank_name(typed.card))
        raise dealing.cannot_play(board, hand, cards, message)
    return cards & hand


def play_typed(
    typed: TypedMove, board: Board, cards: Mask, play: Callable[[Move], T]
) -> tuple[Move, T]:
    """As `resolve`, but with what `play` returned for the move, so that it is played only once."""
    if len(typed.card) == 2 and len(typed.values) == 1 and not (typed.ranks or typed.builds):
        targets = whole_builds(typed.targets, board.builds)
        move = typed.as_move(typed.own_card(), targets, typed.values[0])
        return move, play(move)
    legal, errors = [], []
    for readings in _targets(typed, board):
        for card, targets, value in product(cards_in(cards), readings, typed.values):
            move = typed.as_move(card, targets, value)
            try:
                legal.append((move, play(move)))
            except IllegalMoveError as error:
                errors.append(error)
        # A steal gets no precedence: a player who means the build would miss it unawares.
        if legal and not any(move.targets.mask & sum(board.piles) for move, _ in legal):
            break
    if len(legal) > 1:
        raise _ambiguous(typed, [move for move, _ in legal])
    if legal:
        return legal[0]
    if typed.values != ANY_VALUE:
        raise errors[0]
    # Translators: {text} is what the player typed, in quotes.
    message = msg("{text} makes no build that a card could capture.", text=quote(typed.text))
    telling = (error for error in errors if error.reason not in _OF_ANOTHER_VALUE)
    raise next(telling, refusal(Reason.DOES_NOT_ADD_UP, message, cards | typed.targets))


def rank_name(letter: str) -> str:
    return letter.replace("T", "10")


def _ambiguous(typed: TypedMove, moves: list[Move]) -> NotationError:
    """The error for text that could mean any of these moves."""
    first, in_doubt = moves[0], 0  # the cards that have a part in some moves, but not in all
    for move in moves:
        in_doubt |= mask_of([move.card]) ^ mask_of([first.card])
        in_doubt |= move.targets.mask ^ first.targets.mask
    candidates = in_doubt & _bare_ranks([typed.card, *typed.ranks])
    said = {"text": quote(typed.text), "first": first, "second": moves[1]}
    if len(moves) > 2:
        doubt = msg("{text} could be {first} or {second}, among others.", **said)
    else:
        doubt = msg("{text} could be {first} or {second}.", **said)
    advice = msg("Name a card of the build.") if in_doubt else msg("Give the value as a number.")
    message = sentences(doubt, msg("Give the suits.") if candidates else advice)
    return NotationError(str(message), candidates=cards_in(candidates), moves=moves)


def _bare_ranks(names: Iterable[str]) -> Mask:
    return sum(CARDS_NAMED[name] for name in {*names} if len(name) == 1)


def _targets(typed: TypedMove, board: Board) -> Iterator[list[Mask]]:
    """The sets of targets that the text could mean.

    First come those in which each bare rank is a card, and then those in which one is a build of
    that value.
    """
    as_cards = _readings(typed, board, by_value=False)
    yield as_cards
    readings = _readings(typed, board, by_value=True)
    if not readings:
        raise _missing(typed, board)
    yield [targets for targets in readings if targets not in as_cards]


def _readings(typed: TypedMove, board: Board, *, by_value: bool) -> list[Mask]:
    """Each set of targets that fits the names in the text, those of loose cards first."""
    readings = [whole_builds(typed.targets, board.builds)]
    for _, fitting, count in _choices(typed, board, by_value=by_value):
        picks = [reduce(or_, pick) for pick in combinations(fitting, count)]
        grown = (whole_builds(cards | pick, board.builds) for cards in readings for pick in picks)
        readings = list(dict.fromkeys(grown))
        if len(readings) > _MAX_READINGS:
            doubt = msg("{text} could mean many moves.", text=quote(typed.text))
            candidates = reduce(or_, readings, board.table) & _bare_ranks(typed.ranks)
            raise unreadable(doubt, msg("Give the suits."), candidates=candidates)
    return readings


def _choices(
    typed: TypedMove, board: Board, *, by_value: bool
) -> Iterator[tuple[str | NamedBuild, list[Mask], int]]:
    """Each bare rank or named build, the things that it fits, and how often it is given."""
    runs, *out_of_reach = _in_piles(board, typed.targets | _bare_ranks(typed.ranks))
    places = board.loose, board.table ^ board.loose, *runs
    for rank in dict.fromkeys(typed.ranks):
        cards, count = CARDS_NAMED[rank] & ~typed.targets, typed.ranks.count(rank)
        fitting = [card for place in places for card in each_card(cards & place)]
        if by_value:
            fitting += [b._cards for b in board.builds if b.value in values_named(rank)]
        if by_value and len(fitting) < count:  # so that the rules can say why it is out of reach
            fitting += [card for place in out_of_reach for card in each_card(cards & place)]
        yield rank, fitting, count
    for named in dict.fromkeys(typed.builds):
        fitting = [
            build._cards
            for build in board.builds
            if build.value == named.value
            and named.owner in (None, build.owner)
            and named.cards in (0, build._cards)
        ]
        yield named, fitting, typed.builds.count(named)


def _in_piles(board: Board, named: Mask) -> tuple[list[Mask], Mask, Mask]:
    """The pile cards that a bare rank could mean, in three parts.

    They are: each card of the runs of named cards from the top of the others' piles, in that order;
    the cards under those runs; and the top card of the mover's own pile.
    """
    runs: list[Mask] = []
    covered = own = 0
    for side, pile in enumerate(board.ordered_piles):
        if side == board.side_of(board.to_move):
            own = mask_of(pile[:1])
        else:
            runs += [mask_of([card]) for card in takewhile(cards_in(named).__contains__, pile)]
            covered |= board.piles[side]
    return runs, covered ^ sum(runs), own


def _missing(typed: TypedMove, board: Board) -> IllegalMoveError:
    """The refusal for text that names something which is not on the table."""
    choices = _choices(typed, board, by_value=True)
    name, fitting = next((name, found) for name, found, count in choices if len(found) < count)
    if isinstance(name, str):
        there = reduce(or_, fitting, typed.targets & (board.table | _open_cards(board)))
        cards, said = CARDS_NAMED[name] & ~there, {"rank": rank_name(name)}
        if fitting or cards != CARDS_NAMED[name]:
            message = msg("There is no further {rank} on the table.", **said)
        else:
            message = msg("There is no {rank} on the table.", **said)
        return refusal(Reason.NOT_ON_TABLE, message, cards)
    if fitting:
        message = msg("There is no further build of {value} on the table.", value=name.value)
    elif any(build.value == name.value for build in board.builds):
        message = msg("The build of {value} has other cards, or another owner.", value=name.value)
    else:
        message = msg("There is no build of {value} on the table.", value=name.value)
    return refusal(Reason.NOT_ON_TABLE, message, name.cards & ~board.table)


def _open_cards(board: Board) -> Mask:
    """The pile cards that lie face up."""
    return sum(board.piles) if board.ordered_piles else 0
