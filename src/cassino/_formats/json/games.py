"""Reading states and views: by playing the game again, so that no impossible one can come out."""

import re

from ..._engine.composing import position
from ..._engine.dealing import new_game, next_deal
from ..._engine.hiding import player_view
from ..._engine.playing import apply
from ..._engine.scoring import refuse_repeats
from ..._engine.shuffling import as_seed
from ..._model.cards import DECK, Card
from ..._model.cardset import Mask, cards_in, mask_of
from ..._model.moves import Move
from ..._model.rules import Rules
from ..._model.state import GameState
from ..._model.view import PlayerView
from ..limits import MOST_DEALS, NUMBER
from ..reconstructing import as_deck, reconstruct
from .fields import Field
from .parts import read_build, read_move, read_opening, read_settings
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


def _with_decks(data: Field, rules: Rules, seed: int) -> GameState:
    deals, state = _deals(data), None
    for deal, given in zip(deals, data["decks"].entries(len(deals), len(deals)), strict=True):
        deck = None if given.value is None else given.cards()
        with given.blamed():
            state = next_deal(state, deck=deck) if state else new_game(rules, seed=seed, deck=deck)
        state = _play(state, deal, _moves(deal), deal is not data)
    assert state is not None
    return state


def _without_decks(
    data: Field, rules: Rules, seed: int, held: dict[int, Mask], unseen: Mask, stock: list[Card]
) -> GameState:
    """A state that the public history leads to, and that agrees with what is known of the cards."""
    state = None
    for deal in _deals(data):
        opening = read_opening(deal["opening"], rules.players, rules.side_count)
        moves = _moves(deal)
        with deal["log"].blamed():
            if deal is data:
                hidden = (*held.values(), unseen, mask_of(stock))
                refuse_repeats(
                    [*(m.card for m in moves), *(c for h in hidden for c in cards_in(h))]
                )
                sightings = [(len(moves), seat, hand) for seat, hand in held.items()]
                hands, rest = reconstruct(rules, opening, moves, sightings, unseen)
                rest += stock
            else:
                hands, rest = reconstruct(rules, opening, moves)
        deal["opening"]["stock_size"].confirm(len(rest))
        with deal["opening"].blamed():
            if state is not None:
                state = next_deal(state, deck=as_deck(opening, hands, rest))
            else:
                state = position(
                    hands,
                    [*cards_in(opening.loose), *opening.builds],
                    rules,
                    to_move=opening.to_move,
                    dealer=opening.dealer,
                    stock=rest,
                    piles=map(cards_in, opening.piles),
                    sweeps=opening.sweeps,
                    last_capturer=opening.last_capturer,
                    scores=opening.scores,
                    seed=seed,
                )
        state = _play(state, deal, moves, deal is not data)
    assert state is not None
    return state


def _moves(deal: Field) -> list[Move]:
    return [read_move(play["move"]) for play in deal["log"].entries(0, len(DECK))]


def _play(state: GameState, deal: Field, moves: list[Move], finished: bool) -> GameState:
    deal["opening"].confirm(opening_data(state._standing.opening))
    for play, move in zip(deal["log"].entries(0, len(DECK)), moves, strict=True):
        with play.blamed():
            state = apply(state, move)
    if finished and not state.deal_over:
        raise deal["log"].error(f"The deal is not over after these {len(moves)} plays.")
    return state


def _confirm(data: Field, result: GameState | PlayerView) -> None:
    data.confirm(to_dict(result))
    for build in data["builds"].entries(0, len(DECK)):
        read_build(build)
    if result.deal_over and _moves(data) != [play.move for play in result.log]:
        raise data["log"].error("Once a deal is over, this must be the log of the last of deals.")
