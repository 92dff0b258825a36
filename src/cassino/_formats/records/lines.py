"""The lines of a record, tidied of all that typing and saving may add."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ..._model.cards import Card, first_repeat, plain, read_cards
from ..._model.errors import CassinoError, NotationError

PLAY = "PLAY"
_KEYED = r"(CASSINO RECORD|RULES|SEED|DEAL|DECK|TABLE|HANDS|SCORE|END)(?![A-Z]) ?:? ?(.*)"
_PLAY = r"(?:[0-9]+[.)] ?)?(?:SEAT ?(?P<seat>[0-9]+) ?: ?)?(?P<move>.*?)(?P<sweep> ?\(SWEEP\))?"


class Line(NamedTuple):
    number: int
    key: str  # its first word in capitals, or PLAY
    text: str  # the rest

    def error(self, cause: str) -> NotationError:
        return NotationError(f"Line {self.number}: {cause}", line=self.number)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Report any refusal as a fault of this line."""
        try:
            yield
        except CassinoError as error:
            raise self.error(str(error)) from error


def read_lines(text: str) -> list[Line]:
    """Those that say something."""
    lines = []
    for number, typed in enumerate(text.splitlines(), 1):
        if words := " ".join(plain(typed.partition("#")[0]).split()):
            keyed = re.fullmatch(_KEYED, words)
            lines.append(Line(number, *keyed.groups()) if keyed else Line(number, PLAY, words))
    return lines


def move_text(text: str, to_move: int) -> tuple[str, bool]:
    """The move in a play's line, and whether it is marked as a sweep."""
    found = re.fullmatch(_PLAY, text)
    assert found is not None
    if found["seat"] not in (None, str(to_move)):
        raise NotationError(f"It is seat {to_move}'s turn. Seats count from 0. Is a play missing?")
    return found["move"], bool(found["sweep"])


def read_hands(text: str, players: int) -> list[tuple[list[Card], bool]]:
    """For each seat, the cards named and whether they are said to be all that it holds."""
    hands = re.split("[/|]", text)
    if len(hands) != players:
        raise NotationError(f"Expected {players} hands with / between them, not {len(hands)}.")
    return [(distinct_cards(re.sub("[-–—?]", " ", hand)), "?" not in hand) for hand in hands]


def distinct_cards(text: str) -> list[Card]:
    cards = read_cards(text)
    if repeat := first_repeat(cards):
        raise NotationError(f"{repeat} is named twice.")
    return cards
