"""The lines that say which cards of a guessed deal were made up, and until which play."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ..._engine.provenance import DealDeck
from ..._engine.state import GameState
from ..._model.cards import cards_in, mask_of
from .lines import GUESSES, Line
from .values import distinct_cards


def mark_lines(source: DealDeck) -> Iterator[str]:
    for play, (before, after) in enumerate(pairwise((*source.made_up, 0)), 1):
        if before != after:
            yield f"Made up: {cards_in(before & ~after)} until play {play}"


def with_marks(state: GameState, opening: list[Line]) -> GameState:
    """The state after a deal's last line, with what the lines before its first play say."""
    marks = [line for line in opening if line.key == "MADE UP"]
    guesses = [line for line in opening if line.key in GUESSES]
    if not (marks or guesses):
        return state
    source, boards = state._decks()[-1], state._board.chain()
    if source.notes or not (marks and guesses):
        raise [*marks, *guesses][0].error(
            "A guess names all of its cards, and 'Made up' lines say which of them are guessed."
        )
    for line in marks:
        found = re.fullmatch("(.+) UNTIL PLAY ([0-9]{1,2})", line.text)
        if not (found and 1 <= int(found[2]) <= len(boards)):
            raise line.error(f"Expected cards, and then 'until play' with 1 to {len(boards)}.")
        with line.blamed():
            cards, until = mask_of(distinct_cards(found[1])), int(found[2])
        if strays := cards & ~source.hidden_at(boards[until - 1]):
            raise line.error(f"{cards_in(strays)} cannot be in a hand or the stock until then.")
        source = source.marking(cards, until - 1)
    return state._with_deck(source)
