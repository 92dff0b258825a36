"""Moves as people type them."""

import re
from itertools import combinations, product
from typing import NamedTuple

from .._engine import refusals
from .._engine.checking import checked_groups, is_legal
from .._model.arguments import instance
from .._model.builds import on_table, whole_builds
from .._model.cards import RANK_LETTERS, Card, first_repeat, plain, quote
from .._model.cardset import CardSet, Mask, cards_in, mask_of, rank_mask
from .._model.errors import NotationError
from .._model.moves import Build, Capture, Move, Trail
from .._model.situation import Situation, as_situation
from .._model.state import GameState
from .._model.view import PlayerView

_LONGEST = 1000  # a move of all 52 cards, generously spaced, is half of this
_MOST_READINGS = 200  # of bare ranks; with more, the player is asked for suits

_NAME = r"(?:10|[2-9ATJQK])[CDHS]?"
_VALUE = r"(?P<value>[0-9]{1,3})"
_CARD = rf"(?P<card>{_NAME})"
_TARGETS = r"(?P<targets>.+?)"
_FORMS: tuple[tuple[type[Move], str], ...] = (
    (Trail, rf"(?:TRAIL ?)?{_CARD}"),
    (Trail, rf"{_CARD} TRAILS?"),
    (Capture, rf"{_CARD} ?(?:X|×|TAKES?|CAPTURES?) ?{_TARGETS}"),
    (Capture, rf"(?:TAKE|CAPTURE) ?{_TARGETS} ?WITH ?{_CARD}"),
    (Build, rf"(?:BUILD ?)?{_CARD} ?(?:\+|ON) ?{_TARGETS} ?= ?{_VALUE}"),
    (Build, rf"BUILD ?{_VALUE} ?WITH ?{_CARD} ?(?:\+|ON|AND) ?{_TARGETS}"),
)
_HELP = "Write 7H to trail, 9H x 4S 5D to capture, or 5H + 4C = 9 to build."


class _Typed(NamedTuple):
    """A move as it was typed. Each name is a card's text or a bare rank."""

    kind: type[Move]
    card: str
    targets: list[str]
    value: int

    def as_move(self, card: Card, targets: Mask) -> Move:
        if self.kind is Trail:
            return Trail(card)
        if self.kind is Capture:
            return Capture(card, cards_in(targets))
        return Build(card, cards_in(targets), self.value)


def parse_move(text: str, state: GameState | PlayerView | None = None) -> Move:
    """Read a move as ``str`` writes it, or as people type it.

    Case does not matter, nor do commas and spaces. ``10`` is ``T``, and suits may be symbols.
    Words work too: ``trail 7h``, ``9h takes 4s, 5d``, ``build 9 with 5h on 4c``.

    :param text: The move.
    :param state: A state or a view. With one, a card of a build stands for the whole build, a
        bare rank for the only card that fits, and the move is checked.
    :returns: The move; a legal one, if there is a state.
    :raises NotationError: If the text cannot be read, or could mean several moves.
    :raises IllegalMoveError: If there is a state, and the move is not legal in it.

    >>> parse_move("9♥ takes 4s, 5d")
    Capture('9H', '4S 5D')
    >>> parse_move("9 x 5", position(["9H 5H", "9S 2C"], "4C 9[5D+4H]@1"))
    Capture('9H', '4H 5D')
    """
    typed = _read(instance(text, str, "text"))
    named = [Card.parse(name) for name in (typed.card, *typed.targets) if len(name) == 2]
    if repeat := first_repeat(named):
        raise NotationError(f"{repeat} is named twice in {quote(text)}.")
    if state is not None:
        return _resolve(typed, as_situation(state), text)
    if len(named) <= len(typed.targets):
        rank = next(name for name in (typed.card, *typed.targets) if len(name) == 1)
        raise NotationError(f"The {rank} in {quote(text)} needs a suit.")
    return typed.as_move(named[0], mask_of(named[1:]))


def _read(text: str) -> _Typed:
    if len(text) > _LONGEST:
        raise NotationError(f"{quote(text)} is too long for a move: over {_LONGEST} characters.")
    words = " ".join(plain(text).replace(",", " ").split())
    for kind, form in _FORMS:
        if found := re.fullmatch(form, words):
            parts = found.groupdict()
            targets = _read_names(parts.get("targets", ""), text)
            if kind is Trail or targets:
                card = parts["card"].replace("10", "T")
                return _Typed(kind, card, targets, int(parts.get("value", 0)))
    if re.match(rf"{_NAME} ?\+[^=]+=?$", words):
        raise NotationError(f"{quote(text)} does not announce a value, as 5H + 4C = 9 does.")
    raise NotationError(f"Cannot read {quote(text)} as a move. {_HELP}")


def _read_names(words: str, text: str) -> list[str]:
    names = []
    for word in words.replace("+", " ").split():
        if word == "AND":
            continue
        if not re.fullmatch(f"(?:{_NAME})+", word):
            raise NotationError(f"{quote(word)} in {quote(text)} is not a card. {_HELP}")
        names += re.findall(_NAME, word.replace("10", "T"))
    return names


def _resolve(typed: _Typed, state: Situation, text: str) -> Move:
    """The one legal move that the text can mean."""
    readings = [
        typed.as_move(card, targets)
        for card, targets in product(_played(typed.card, state), _targets(typed, state, text))
    ]
    legal = [move for move in readings if is_legal(state, move)]
    if len(legal) > 1:
        raise NotationError(f"{quote(text)} could be {legal[0]} or {legal[1]}. Give the suits.")
    if not legal:
        checked_groups(state, readings[0])
    return legal[0]


def _played(name: str, state: Situation) -> CardSet:
    if len(name) == 2:
        return CardSet(name)
    hand = state._hands[state.to_move]
    if not hand:
        checked_groups(state, Trail(name + "C"))  # says that it is not the time to play
    if not (held := hand & _of_rank(name)):
        raise refusals.no_such_rank_in_hand(name)
    return cards_in(held)


def _targets(typed: _Typed, state: Situation, text: str) -> list[Mask]:
    """Each set of targets that the names could mean, those of loose cards first."""
    exact = mask_of(Card.parse(name) for name in typed.targets if len(name) == 2)
    others = on_table(state._loose, state._builds) & ~exact
    readings = [whole_builds(exact, state._builds)]
    ranks = [name for name in typed.targets if len(name) == 1]
    for rank in dict.fromkeys(ranks):
        fitting = sorted(cards_in(others & _of_rank(rank)), key=lambda c: c not in state.loose)
        picks = [mask_of(pick) for pick in combinations(fitting, ranks.count(rank))]
        if not picks:
            raise refusals.too_few_of_rank(rank, len(fitting))
        grown = (whole_builds(cards | pick, state._builds) for cards in readings for pick in picks)
        readings = list(dict.fromkeys(grown))
        if len(readings) > _MOST_READINGS:
            raise NotationError(f"{quote(text)} could mean many moves. Give the suits.")
    return readings


def _of_rank(letter: str) -> Mask:
    return rank_mask(RANK_LETTERS.index(letter) + 1)
