"""A user's program. Type checkers must fault the lines marked as errors, and no others."""

import random

from typing_extensions import assert_never, assert_type

import cassino
from cassino import Build, Capture, CardSet, GameState, LegalMoves, Move, PlayerView, Trail
from cassino.bots import Bot, Expert, play_game


def name_of(move: Move) -> str:
    match move:
        case Trail(card):
            return card.symbol
        case Capture(_, targets):
            return str(targets)
        case Build(value=value):
            return str(value)
        case _:
            assert_never(move)


def forgets_builds(move: Move) -> str:
    match move:
        case Trail() | Capture():
            return "plain"
        case _:
            assert_never(move)  # error


def first_move(view: PlayerView, rng: random.Random) -> Move:
    return cassino.legal_moves(view)[0]


def peeks(state: GameState, rng: random.Random) -> Move:
    return cassino.legal_moves(state)[0]


state = cassino.new_game(cassino.ROYAL.replace(draw=True), seed=1)
view = cassino.player_view(state, 0)
builds = cassino.legal_moves(view, card="5H", kind=Build)
assert_type(builds, LegalMoves[Build])
assert_type(builds[1:], LegalMoves[Build])
assert_type(random.choice(builds).value, int)
assert_type(cassino.legal_moves(state), LegalMoves[Move])
assert_type(view.hand | "AS", CardSet)
assert_type(view.hand - [cassino.DECK[0]], CardSet)
assert_type(cassino.heaviest_capture(view, "9H", view.rules.scoring.points), Capture | None)
assert_type(cassino.from_dict(cassino.to_dict(view), PlayerView), PlayerView)
assert_type(cassino.from_dict(cassino.to_dict(builds[0]), Move), Move)
assert_type(cassino.CLASSIC.replace(finish=cassino.Finish.AT_ONCE), cassino.Rules)
assert_type(cassino.FINNISH.replace(target=11, sweep=2), cassino.Rules)
assert_type(cassino.CLASSIC.replace(bonuses=[cassino.Bonus("KH", 2)]), cassino.Rules)
assert_type(cassino.apply(state, "9H"), GameState)
some_cards: cassino.CardsLike = ["9H", cassino.DECK[0]]
assert_type(builds.choice(random.Random()), Build)
any_moves: LegalMoves[Move] = builds
bots: list[Bot] = [first_move, Expert()]
assert_type(play_game(bots), GameState)

state.to_move = 1  # error
state.hands = ()  # error
view.seat = 1  # error
builds[0].value = 9  # error
cassino.CLASSIC.target = 11  # error
cassino.CLASSIC.replace(draw="yes")  # error
cassino.CLASSIC.replace(drow=True)  # error
cassino.apply(view, builds[0])  # error
cassino.apply(state, 9)  # error
cassino.CLASSIC.replace(sweep="2")  # error
cassino.legal_moves(cassino.public_view(view))  # error
print(view.hands)  # error
cheat: Bot = peeks  # error
