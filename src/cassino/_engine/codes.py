"""A move packed into one int, so that only the moves that are asked for become objects.

The low 52 bits are the targets, the next 6 the card, and the rest the value of a build. A trail
is the code with neither targets nor a value.
"""

from typing import TypeAlias

from .._model.cards import DECK
from .._model.cardset import ALL_CARDS, CardSet
from .._model.moves import TRAILS, Build, Capture, Move
from .._model.values import HIGHEST_VALUE
from .sums import Item

Code: TypeAlias = int

# A family of moves, as `offers` makes them.
Offer: TypeAlias = tuple[
    Code,  # the move, with only the targets that it must have
    int,  # the value of its groups
    int,  # what the played card, with any build that it raises, brings to a group; 0 in a capture
    tuple[Item, ...],  # the builds that it may add
]

CARD_CODES = tuple(index << 52 for index in range(52))
VALUE_CODES = tuple(value << 58 for value in range(HIGHEST_VALUE + 1))

# The parts are known to be sound, so they go straight into the slots of the frozen classes.
_set_capture_card = Capture.__dict__["card"].__set__
_set_capture_targets = Capture.__dict__["targets"].__set__
_set_build_card = Build.__dict__["card"].__set__
_set_build_targets = Build.__dict__["targets"].__set__
_set_build_value = Build.__dict__["value"].__set__
_set_mask = CardSet.__dict__["_mask"].__set__
_new = object.__new__


def card_of(code: Code) -> int:
    return code >> 52 & 63


def value_of(code: Code) -> int:
    return code >> 58


def encode(move: Move) -> Code:
    value = move.value if isinstance(move, Build) else 0
    return move.targets._mask | CARD_CODES[move.card._index] | VALUE_CODES[value]


def decode(code: Code) -> Move:
    targets, head = code & ALL_CARDS, code >> 52
    if not targets:
        return TRAILS[head]
    cards = _new(CardSet)
    _set_mask(cards, targets)
    if head < 64:
        capture = _new(Capture)
        _set_capture_card(capture, DECK[head])
        _set_capture_targets(capture, cards)
        return capture
    build = _new(Build)
    _set_build_card(build, DECK[head & 63])
    _set_build_targets(build, cards)
    _set_build_value(build, head >> 6)
    return build
