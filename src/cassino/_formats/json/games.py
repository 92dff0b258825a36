"""Reading states and views: by playing the game again, so that no impossible one can come out."""

import re

from ..._engine.arguments import refuse_repeats
from ..._engine.chance.decks import Sighting, work_back
from ..._engine.chance.shuffle import as_seed
from ..._engine.moves.checker import board_after
from ..._engine.play.apply import state_after
from ..._engine.play.viewpoints import player_view
from ..._engine.setup.composed import composed_board, open_composed
from ..._engine.setup.deals import first_board, new_game, next_board, next_deal
from ..._engine.states.game_state import GameState
from ..._engine.states.views import PlayerView
from ..._model.board import Board
from ..._model.cards import DECK, Card
from ..._model.cardset import Mask, cards_in, mask_of
from ..._model.errors import InvalidPositionError
from ..._model.moves import Move
from ..._model.rules import Rules
from ..limits import MOST_DEALS, NUMBER
from .fields import Field
from .parts import read_build, read_move, read_opening
from .settings import read_settings
from .writing import opening_data, to_dict


def read_state(data: Field) -> GameState:
    rules, seed = read_settings(data["rules"], Rules), _seed(data["seed"])
    if data["decks"].value is None:
        hands = data["hands"].entries(rules.players, rules.players)
        held = {seat: hand.mask() for seat, hand in enumerate(hands)}
        state = _without_decks(data, rules, seed, held, 0, data["stock"].cards())
    else:
        state = _with_decks(data, rules, seed)
    _confirm(data, state)
    return state


def read_view(data: Field) -> PlayerView:
    rules = read_settings(data["rules"], Rules)
    seat = data["seat"].number(0, rules.players - 1)
    held, unseen = {seat: data["hand"].mask()}, data["unseen"].mask()
    view = player_view(_without_decks(data, rules, 0, held, unseen, []), seat)
    _confirm(data, view)
    return view


def _seed(data: Field) -> int:
    if not re.fullmatch(NUMBER, data.text()):
        raise data.unexpected("the digits of a whole number")
    with data.blamed():
        return as_seed(int(data.text()))


def _deals(data: Field) -> list[Field]:
    """The object that has the opening and the log of each deal, the one under way included."""
    if data["deal_over"].flag():
        return data["deals"].entries(1, MOST_DEALS)
    return [*data["deals"].entries(0, MOST_DEALS - 1), data]


def _named_dealer(data: Field, deal: Field, rules: Rules) -> int | None:
    """Before version 3 the deal always passes on, and any other dealer is damage."""
    if data["version"].number() < 3:
        return None
    return deal["opening"]["dealer"].number(0, rules.players - 1)


def _confirm_opening(deal: Field, board: Board) -> None:
    deal["opening"].confirm(opening_data(board.opening))
    _confirm_carried(deal["opening"], board)


def _confirm_carried(data: Field, board: Board) -> None:
    """It is left out when it is nothing, so `confirm` alone would pass over one that is added."""
    if carried := data.optional("carried"):
        carried.confirm(list(board.opening.carried))


def _with_decks(data: Field, rules: Rules, seed: int) -> GameState:
    deals, state = _deals(data), None
    dealer = scores = carried = None
    if data["version"].number() > 1:
        first = read_opening(deals[0]["opening"], rules.players, rules.side_count)
        dealer, scores, carried = first.dealer, first.scores, first.carried
        with deals[0]["opening"].blamed():
            first_board(rules, dealer, scores, first.loose, carried)
    for deal, given in zip(deals, data["decks"].entries(len(deals), len(deals)), strict=True):
        deck = None if given.value is None else given.cards()
        named = _named_dealer(data, deal, rules)
        with given.blamed():
            if state is None:
                state = new_game(
                    rules, seed=seed, deck=deck, dealer=dealer, scores=scores, carried=carried
                )
            else:
                state = next_deal(state, deck=deck, dealer=named)
        _confirm_opening(deal, state._board)
        state = _play(state, deal, _moves(deal), deal is not data)
    assert state is not None
    return state


def _without_decks(
    data: Field, rules: Rules, seed: int, held: dict[int, Mask], unseen: Mask, stock: list[Card]
) -> GameState:
    """A state that the public history leads to, and that agrees with what is known of the cards."""
    state, deals = None, _deals(data)
    for deal in deals:
        opening = read_opening(deal["opening"], rules.players, rules.side_count)
        named = _named_dealer(data, deal, rules)
        if rules.stealing != bool(opening.ordered_piles):
            raise deal["opening"].error("It has ordered_piles with stealing, and only then.")
        with deal["opening"].blamed():
            if state is None:
                start = composed_board(rules, opening)
            else:
                start = next_board(state._board, opening.loose, named)
        _confirm_opening(deal, start)
        moves = _moves(deal)
        last = _follow(start, deal, moves, deal is not data)
        if deal is deals[-1]:
            deck = _deck_for(last, deal, held, unseen, stock)
        else:
            deck = _deck_for(last, deal, {}, 0, [])
        with deal["opening"].blamed():
            if state is None:
                state = open_composed(start, deck, seed)
            else:
                state = next_deal(state, deck=deck, dealer=named)
        state = _play(state, deal, moves, deal is not data)
    assert state is not None
    return state


def _deck_for(
    last: Board, deal: Field, held: dict[int, Mask], unseen: Mask, stock: list[Card]
) -> tuple[Card, ...]:
    if not unseen:
        gone = last.opening.stock_size - last.stock_size
        deal["opening"]["stock_size"].confirm(gone + len(stock))
    with deal["log"].blamed():
        places = last.face_up, *held.values(), unseen, mask_of(stock)
        refuse_repeats(card for cards in places for card in cards_in(cards))
        seen = [Sighting(len(last.plays()), seat, hand) for seat, hand in held.items()]
        return work_back(last, seen, stock, unseen)


def _follow(board: Board, deal: Field, moves: list[Move], finished: bool) -> Board:
    """The plays as everybody saw them, before any hand is known."""
    for play, move in zip(deal["log"].entries(0, len(DECK)), moves, strict=True):
        with play.blamed():
            if move.card in cards_in(board.face_up):
                raise InvalidPositionError(f"{move.card} is already face up.")
            board = board_after(board, move, None)
    _confirm_over(board, deal, finished)
    return board


def _confirm_over(board: Board, deal: Field, finished: bool) -> None:
    if finished and board.ending is None:
        raise deal["log"].error(f"The deal is not over after these {len(board.plays())} plays.")


def _moves(deal: Field) -> list[Move]:
    return [read_move(play["move"]) for play in deal["log"].entries(0, len(DECK))]


def _play(state: GameState, deal: Field, moves: list[Move], finished: bool) -> GameState:
    for play, move in zip(deal["log"].entries(0, len(DECK)), moves, strict=True):
        with play.blamed():
            state = state_after(state, move)
    _confirm_over(state._board, deal, finished)
    return state


def _confirm(data: Field, result: GameState | PlayerView) -> None:
    data.confirm(to_dict(result))
    _confirm_carried(data, result._board)
    for build in data["builds"].entries(0, len(DECK)):
        read_build(build)
    if result.deal_over and _moves(data) != [play.move for play in result.log]:
        raise data["log"].error("Once a deal is over, this must be the log of the last of deals.")
