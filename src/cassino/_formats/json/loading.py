"""`from_dict`, and loading states and views.

A game is loaded by playing it again, so that no impossible position can come out. Every field is
then compared with the result.
"""

import re
from collections.abc import Callable, Mapping
from itertools import zip_longest
from types import UnionType
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, get_args, overload

from ..._engine.arguments import refuse_repeats
from ..._engine.check import board_after
from ..._engine.play import apply
from ..._engine.provenance import DealDeck, Provenance, Sighting, reconstruct_deck
from ..._engine.selection import Selection
from ..._engine.setup import (
    composed_board,
    first_board,
    new_game,
    next_board,
    next_deal,
    open_composed,
)
from ..._engine.shuffle import as_seed
from ..._engine.state import GameState
from ..._engine.views import PlayerView, PublicView, player_view, public_view
from ..._model.board import Board
from ..._model.builds import TableBuild
from ..._model.cards import BIT_OF, DECK, Card, CardSet, Mask, cards_in, mask_of
from ..._model.errors import CassinoError, NotationError
from ..._model.history import Deal, Opening, Play, Scorecard
from ..._model.moves import KINDS, Move
from ..._model.points import Scoring
from ..._model.rules import Rules
from ..._rules import dealing
from .. import MAX_DEALS, NUMBER
from . import parts
from .fields import Field
from .parts import read_build, read_move, read_opening, read_settings
from .saving import TYPE_NAMES, opening_data, to_dict

if TYPE_CHECKING:
    from typing_extensions import TypeForm

T = TypeVar("T")
_Log: TypeAlias = list[tuple[Field, Move]]  # each play's data, and its move

_TYPES = {name: kind for kind, name in TYPE_NAMES.items()}


class NotAnObjectError(NotationError, TypeError):
    """The data is no dict. That may be the programmer's slip or bad input, so it is both errors."""


@overload
def from_dict(data: Mapping[str, object], cls: type[T]) -> T: ...
@overload
def from_dict(data: Mapping[str, object], cls: None = None) -> Any: ...
@overload
def from_dict(data: Mapping[str, object], cls: "TypeForm[T]") -> T: ...
def from_dict(data: Mapping[str, object], cls: object = None) -> object:
    """Read what :func:`to_dict` wrote, in this release or an earlier one.

    The data need not be trusted. A state or a view is played again from its first card, and every
    field must agree with the outcome.

    :param data: The data, as from ``json.loads``.
    :param cls: The class that the result must have, or a union of classes such as ``Move``.
    :returns: The value. A state has its log and deals, and deals the same cards next.
    :raises NotationError: If the data is damaged, impossible, too long, of a newer version or not
        of the class asked for. The message names the field. If ``data`` is no mapping at all, the
        error is a :exc:`TypeError` as well.
    :raises TypeError: If ``cls`` is not a class that can be saved.

    >>> from_dict({"type": "trail", "version": 4, "card": "7H"}, Move)
    Trail('7H')
    >>> state = new_game()
    >>> from_dict(to_dict(state), GameState) == state
    True
    """
    wanted = list(_TYPES) if cls is None else _names(cls)
    if not isinstance(data, Mapping):
        raise NotAnObjectError(f"data must be a dict, as to_dict gives, not {type(data).__name__}")
    root = Field(data)
    parts.check_version(root)
    return _READERS[_TYPES[root["type"].choice(wanted)]](root)


def _names(cls: object) -> list[str]:
    """The values of "type" that a class, or a union of classes, allows."""
    classes = get_args(cls) if isinstance(cls, UnionType) else (cls,)
    if not all(isinstance(kind, type) and kind in TYPE_NAMES for kind in classes):
        given = cls if isinstance(cls, (type, UnionType)) else f"a {type(cls).__name__}"
        raise TypeError(f"cls must be a class that to_dict takes, or a union of them, not {given}")
    return [TYPE_NAMES[kind] for kind in classes]


def _state(data: Field) -> GameState:
    rules, seed = read_settings(data["rules"], Rules), _seed(data["seed"])
    if data["version"].number() < 4 and data["decks"].value is None:  # composed or sampled
        hands = data["hands"].entries(rules.players, rules.players)
        held = {seat: hand.mask() for seat, hand in enumerate(hands)}
        state = _replay_without_decks(data, rules, seed, held, 0, data["stock"].cards())
    else:
        state = _replay_with_decks(data, rules, seed)
    if data["seed_made_up"].flag():
        state = state._without_seed()
    _confirm(data, state)
    return state


def _view(data: Field) -> PlayerView:
    rules = read_settings(data["rules"], Rules)
    seat = data["seat"].number(0, rules.players - 1)
    hand, unseen, made_up = (data[name].mask() for name in ("hand", "unseen", "made_up"))
    seen = player_view(_replay_without_decks(data, rules, 0, {seat: hand}, unseen, []), seat)
    if made_up & ~hand:
        raise data["made_up"].error(f"The hand does not have {cards_in(made_up & ~hand)}.")
    view = PlayerView(seen._board, seat, seen.hand.mask, seen._unseen, made_up)
    _confirm(data, view)
    return view


def _public_view(data: Field) -> PublicView:
    rules = read_settings(data["rules"], Rules)
    view = public_view(_replay_without_decks(data, rules, 0, {}, data["unseen"].mask(), []))
    _confirm(data, view)
    return view


_READERS: dict[type, Callable[[Field], object]] = {
    GameState: _state,
    PlayerView: _view,
    PublicView: _public_view,
    Rules: lambda data: read_settings(data, Rules),
    Scoring: lambda data: read_settings(data, Scoring),
    **dict.fromkeys(KINDS, read_move),
    Selection: parts.read_selection,
    Card: lambda data: data["card"].card(),
    CardSet: lambda data: cards_in(data["cards"].mask()),
    TableBuild: read_build,
    Play: parts.read_play,
    Deal: parts.read_deal,
    Scorecard: parts.read_scorecard,
}


def _seed(data: Field) -> int:
    if not re.fullmatch(NUMBER, data.text()):
        raise data.unexpected("the digits of a whole number")
    with data.blamed():
        return as_seed(int(data.text()))


def _confirm(data: Field, result: GameState | PlayerView | PublicView) -> None:
    """Check every field against what the replay led to."""
    data.confirm(to_dict(result))
    for build in data["builds"].entries(0, len(DECK)):
        read_build(build)
    if result.deal_over and [move for _, move in _log(data)] != [play.move for play in result.log]:
        raise data["log"].error("Once a deal is over, this must be the log of the last of deals.")


# Replaying a state, whose data has the deck of each deal.


def _replay_with_decks(data: Field, rules: Rules, seed: int) -> GameState:
    deals, version = _deals(data), data["version"].number()
    decks = data["decks"].entries(len(deals), len(deals))
    guesses = data["guesses"].entries(len(deals), len(deals)) if version > 3 else []
    state = None
    for deal, deck, guessed in zip_longest(deals, decks, guesses):
        if state is None:
            opening = _first_opening(deal["opening"], rules, guessed)
            if version > 3 and not dealing.is_dealt(rules, opening):
                state = _composed_state(deal["opening"], opening, deck, rules, seed)
            else:
                state = _dealt_state(version, deal["opening"], opening, deck, rules, seed)
        else:
            cards, dealer = _deck(deck), _named_dealer(data, deal, rules)
            with deck.blamed():
                state = next_deal(state, deck=cards, dealer=dealer)
        _confirm_opening(deal, state._board)
        state = _play(state, deal, _log(deal), is_finished=deal is not data)
        if guessed and guessed.members():
            state = _with_guesses(state, guessed)
    assert state is not None
    return state


def _deck(data: Field) -> list[Card] | None:
    """A deal's cards, or None where they are the seed's shuffle."""
    return None if data.value is None else data.cards()


def _first_opening(data: Field, rules: Rules, guesses: Field | None) -> Opening:
    """The opening of deal 1, with `rest_made_up` inferred if the data is older than that field.

    `position` draws its cards before the first play. If it left others out of play, chance chose
    those too.
    """
    opening = read_opening(data, rules.players, rules.side_count)
    if "rest_made_up" in data.members() or not (guesses and guesses.members()):
        return opening
    were_drawn = all(plays == 0 for plays in guesses.members().values())
    return opening._replace(rest_made_up=were_drawn and _has_cards_out_of_play(rules, opening))


def _has_cards_out_of_play(rules: Rules, opening: Opening) -> bool:
    face_down = Board.at(opening, rules, ()).face_down.bit_count()
    return face_down > sum(opening.hand_sizes) + opening.stock_size and not opening.rest_unseen


def _dealt_state(
    version: int, data: Field, opening: Opening, deck: Field, rules: Rules, seed: int
) -> GameState:
    dealer, scores = (opening.dealer, opening.scores) if version > 1 else (None, None)
    with data.blamed():  # so that a fault of the opening is not blamed on the deck
        first_board(rules, dealer, scores, opening.loose, opening.carried)
    cards = _deck(deck)
    with deck.blamed():
        return new_game(
            rules, seed=seed, deck=cards, dealer=dealer, scores=scores, carried=opening.carried
        )


def _composed_state(
    data: Field, opening: Opening, deck: Field, rules: Rules, seed: int
) -> GameState:
    board, cards = _composed_board(data, rules, opening), tuple(deck.cards())
    table = cards[sum(opening.hand_sizes) : len(cards) - opening.stock_size]
    size = sum(opening.hand_sizes) + opening.loose.bit_count() + opening.stock_size
    if len(cards) != size or mask_of(table) != opening.loose:
        raise deck.error("These are not the opening's hands, loose cards and stock.")
    with deck.blamed():
        return open_composed(board, DealDeck(cards), Provenance(seed))


def _with_guesses(state: GameState, data: Field) -> GameState:
    """The state, with the made-up cards of its current deal marked."""
    boards, deck = state._board.chain(), state._decks()[-1]
    for name in data.members():
        card = Field(name, data.path).card()
        last = data[str(card)].number(0, len(boards) - 1)
        if card not in cards_in(deck.hidden_at(boards[last])):
            raise data[str(card)].error(f"{card} is then in no hand, and not in the stock.")
        deck = deck.marking(mask_of([card]), last)
    return state._with_deck(deck)


# Replaying data whose decks have to be reconstructed: a view, or a composed state before version 4.


def _replay_without_decks(
    data: Field, rules: Rules, seed: int, held: dict[int, Mask], unseen: Mask, stock: list[Card]
) -> GameState:
    """A state that the public history leads to, and that agrees with what is known of the cards."""
    state, deals = None, _deals(data)
    for deal in deals:
        opening = read_opening(deal["opening"], rules.players, rules.side_count)
        dealer = _named_dealer(data, deal, rules)
        if state is None:
            start = _composed_board(deal["opening"], rules, opening)
        else:
            with deal["opening"].blamed():
                start = next_board(state._board, opening.loose, dealer)
        _confirm_opening(deal, start)
        log = _log(deal)
        last = _follow(start, deal, log, is_finished=deal is not data)
        if deal is deals[-1]:
            deck = _reconstructed_deck(last, deal, held, unseen, stock)
        else:
            deck = _reconstructed_deck(last, deal, {}, 0, [])
        with deal["opening"].blamed():
            if state is None:
                state = open_composed(start, deck, Provenance(seed))
            else:
                state = next_deal(state, deck=deck.cards, dealer=dealer)._with_deck(deck)
        state = _play(state, deal, log, is_finished=deal is not data)
    assert state is not None
    return state


def _follow(board: Board, deal: Field, log: _Log, *, is_finished: bool) -> Board:
    """The board after these plays, checked as far as they can be without the hands."""
    for play, move in log:
        if board.face_up & BIT_OF[move.card.index]:
            raise play.error(f"{move.card} is already face up.")
        try:
            board = board_after(board, move, None)
        except CassinoError as error:
            raise play.error(str(error)) from error
    _confirm_over(board, deal, is_finished)
    return board


def _reconstructed_deck(
    last: Board, deal: Field, held: dict[int, Mask], unseen: Mask, stock: list[Card]
) -> DealDeck:
    """A deck that leads to the deal's last board, and to what is known of the hidden cards."""
    if not unseen:
        gone = last.opening.stock_size - last.stock_size
        deal["opening"]["stock_size"].confirm(gone + len(stock))
    with deal["log"].blamed():
        places = last.face_up, *held.values(), unseen, mask_of(stock)
        refuse_repeats(card for cards in places for card in cards_in(cards))
        seen = [Sighting(last.plays_made, seat, hand) for seat, hand in held.items()]
        return reconstruct_deck(last, seen, stock, unseen)._replace(notes=None)


# What both ways of replaying share.


def _deals(data: Field) -> list[Field]:
    """The object that has the opening and the log of each deal, the one under way included."""
    if data["deal_over"].flag():
        return data["deals"].entries(1, MAX_DEALS)
    return [*data["deals"].entries(0, MAX_DEALS - 1), data]


def _named_dealer(data: Field, deal: Field, rules: Rules) -> int | None:
    """The deal's dealer; or None before version 3, when the deal always passed on."""
    if data["version"].number() < 3:
        return None
    return deal["opening"]["dealer"].number(0, rules.players - 1)


def _confirm_opening(deal: Field, board: Board) -> None:
    deal["opening"].confirm(opening_data(board.opening))


def _composed_board(data: Field, rules: Rules, opening: Opening) -> Board:
    if rules.stealing != bool(opening.ordered_piles):
        raise data.error("It has ordered_piles with stealing, and only then.")
    with data.blamed():
        board = composed_board(rules, opening)
    if opening.rest_made_up and not _has_cards_out_of_play(rules, opening):
        raise data["rest_made_up"].error("No cards are out of play here.")
    return board


def _log(deal: Field) -> _Log:
    return [(play, read_move(play["move"])) for play in deal["log"].entries(0, len(DECK))]


def _play(state: GameState, deal: Field, log: _Log, *, is_finished: bool) -> GameState:
    for play, move in log:
        try:  # quicker than `blamed`
            state = apply(state, move)
        except CassinoError as error:
            raise play.error(str(error)) from error
    _confirm_over(state._board, deal, is_finished)
    return state


def _confirm_over(board: Board, deal: Field, is_finished: bool) -> None:
    if is_finished and board.ending is None:
        raise deal["log"].error(f"The deal is not over after these {board.plays_made} plays.")
