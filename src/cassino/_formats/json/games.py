"""Reading states and views: by playing the game again, so that no impossible one can come out."""

import re
from itertools import zip_longest

from ..._engine.arguments import refuse_repeats
from ..._engine.check import board_after
from ..._engine.play import apply
from ..._engine.provenance import DealDeck, Provenance, Sighting, reconstruct_deck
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
from ..._model.cards import DECK, Card, Mask, cards_in, mask_of
from ..._model.errors import InvalidPositionError
from ..._model.history import Opening
from ..._model.moves import Move
from ..._model.rules import Rules
from ..._rules import dealing
from ..limits import MAX_DEALS, NUMBER
from .fields import Field
from .parts import read_build, read_move, read_opening
from .settings import read_settings
from .writing import opening_data, to_dict


def read_state(data: Field) -> GameState:
    rules, seed = read_settings(data["rules"], Rules), _seed(data["seed"])
    if data["version"].number() < 4 and data["decks"].value is None:  # composed or sampled
        hands = data["hands"].entries(rules.players, rules.players)
        held = {seat: hand.mask() for seat, hand in enumerate(hands)}
        state = _without_decks(data, rules, seed, held, 0, data["stock"].cards())
    else:
        state = _with_decks(data, rules, seed)
    if data["seed_made_up"].flag():
        state = state._without_seed()
    _confirm(data, state)
    return state


def read_view(data: Field) -> PlayerView:
    rules = read_settings(data["rules"], Rules)
    seat = data["seat"].number(0, rules.players - 1)
    held, unseen = {seat: data["hand"].mask()}, data["unseen"].mask()
    view = player_view(_without_decks(data, rules, 0, held, unseen, []), seat)
    _confirm(data, view)
    return view


def read_public_view(data: Field) -> PublicView:
    rules = read_settings(data["rules"], Rules)
    view = public_view(_without_decks(data, rules, 0, {}, data["unseen"].mask(), []))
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
        return data["deals"].entries(1, MAX_DEALS)
    return [*data["deals"].entries(0, MAX_DEALS - 1), data]


def _named_dealer(data: Field, deal: Field, rules: Rules) -> int | None:
    """Before version 3 the deal always passes on, and any other dealer is damage."""
    if data["version"].number() < 3:
        return None
    return deal["opening"]["dealer"].number(0, rules.players - 1)


def _confirm_opening(deal: Field, board: Board) -> None:
    deal["opening"].confirm(opening_data(board.opening))


def _with_decks(data: Field, rules: Rules, seed: int) -> GameState:
    deals, state = _deals(data), None
    decks = data["decks"].entries(len(deals), len(deals))
    guesses = (
        data["guesses"].entries(len(deals), len(deals)) if data["version"].number() > 3 else []
    )
    for deal, deck, guess in zip_longest(deals, decks, guesses):
        if state is None:
            state = _first_deal(data["version"].number(), deal["opening"], deck, rules, seed)
        else:
            cards, named = _deck(deck), _named_dealer(data, deal, rules)
            with deck.blamed():
                state = next_deal(state, deck=cards, dealer=named)
        _confirm_opening(deal, state._board)
        state = _play(state, deal, _moves(deal), deal is not data)
        if guess and guess.members():
            state = _with_guess(state, guess)
    assert state is not None
    return state


def _deck(data: Field) -> list[Card] | None:
    return None if data.value is None else data.cards()


def _first_deal(version: int, data: Field, deck: Field, rules: Rules, seed: int) -> GameState:
    opening = read_opening(data, rules.players, rules.side_count)
    if version > 3 and not dealing.is_dealt(rules, opening):
        board, cards = _composed(data, rules, opening), tuple(deck.cards())
        table = cards[sum(opening.hand_sizes) : len(cards) - opening.stock_size]
        size = sum(opening.hand_sizes) + opening.loose.bit_count() + opening.stock_size
        if len(cards) != size or mask_of(table) != opening.loose:
            raise deck.error("These are not the opening's hands, loose cards and stock.")
        with deck.blamed():
            return open_composed(board, DealDeck(cards), Provenance(seed))
    dealer, scores = (opening.dealer, opening.scores) if version > 1 else (None, None)
    with data.blamed():
        first_board(rules, dealer, scores, opening.loose, opening.carried)
    given = _deck(deck)
    with deck.blamed():
        return new_game(
            rules, seed=seed, deck=given, dealer=dealer, scores=scores, carried=opening.carried
        )


def _composed(data: Field, rules: Rules, opening: Opening) -> Board:
    if rules.stealing != bool(opening.ordered_piles):
        raise data.error("It has ordered_piles with stealing, and only then.")
    with data.blamed():
        return composed_board(rules, opening)


def _with_guess(state: GameState, data: Field) -> GameState:
    """Mark the cards of the deal that has just been played."""
    boards, source = state._board.chain(), state._decks()[-1]
    for name in data.members():
        card = Field(name, data.path).card()
        last = data[str(card)].number(0, len(boards) - 1)
        if card not in cards_in(source.hidden_at(boards[last])):
            raise data[str(card)].error(f"{card} is then in no hand, and not in the stock.")
        source = source.marking(mask_of([card]), last)
    return state._with_deck(source)


def _without_decks(
    data: Field, rules: Rules, seed: int, held: dict[int, Mask], unseen: Mask, stock: list[Card]
) -> GameState:
    """A state that the public history leads to, and that agrees with what is known of the cards."""
    state, deals = None, _deals(data)
    for deal in deals:
        opening = read_opening(deal["opening"], rules.players, rules.side_count)
        named = _named_dealer(data, deal, rules)
        if state is None:
            start = _composed(deal["opening"], rules, opening)
        else:
            with deal["opening"].blamed():
                start = next_board(state._board, opening.loose, named)
        _confirm_opening(deal, start)
        moves = _moves(deal)
        last = _follow(start, deal, moves, deal is not data)
        if deal is deals[-1]:
            source = _source_for(last, deal, held, unseen, stock)
        else:
            source = _source_for(last, deal, {}, 0, [])
        with deal["opening"].blamed():
            if state is None:
                state = open_composed(start, source, Provenance(seed))
            else:
                state = next_deal(state, deck=source.cards, dealer=named)._with_deck(source)
        state = _play(state, deal, moves, deal is not data)
    assert state is not None
    return state


def _source_for(
    last: Board, deal: Field, held: dict[int, Mask], unseen: Mask, stock: list[Card]
) -> DealDeck:
    if not unseen:
        gone = last.opening.stock_size - last.stock_size
        deal["opening"]["stock_size"].confirm(gone + len(stock))
    with deal["log"].blamed():
        places = last.face_up, *held.values(), unseen, mask_of(stock)
        refuse_repeats(card for cards in places for card in cards_in(cards))
        seen = [Sighting(last.plays_made, seat, hand) for seat, hand in held.items()]
        return reconstruct_deck(last, seen, stock, unseen)._replace(notes=None)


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
            state = apply(state, move)
    _confirm_over(state._board, deal, finished)
    return state


def _confirm(data: Field, result: GameState | PlayerView | PublicView) -> None:
    data.confirm(to_dict(result))
    for build in data["builds"].entries(0, len(DECK)):
        read_build(build)
    if result.deal_over and _moves(data) != [play.move for play in result.log]:
        raise data["log"].error("Once a deal is over, this must be the log of the last of deals.")
