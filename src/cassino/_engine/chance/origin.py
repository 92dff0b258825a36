"""Where a game's cards come from, and which of them are only a guess."""

from typing import NamedTuple, TypeAlias

import attrs

from ..._model.board import Board
from ..._model.cards import Card
from ..._model.cardset import Mask, mask_of


class Sighting(NamedTuple):
    """After so many plays, a seat held these cards, and perhaps more."""

    plays: int
    seat: int
    cards: Mask


class Notes(NamedTuple):
    """All that was known of a deal's hidden cards, besides its first so many plays."""

    plays: int
    sightings: tuple[Sighting, ...]


class Source(NamedTuple):
    """The cards of one deal."""

    deck: tuple[Card, ...]  # a composed deal's may be short of the pack
    made_up: tuple[Mask, ...] = ()  # by the number of plays made; a play past its end adopts them
    notes: Notes | None = None  # from which the deck was worked back

    def made_up_after(self, plays: int) -> Mask:
        return self.made_up[plays] if plays < len(self.made_up) else 0

    def hidden_at(self, board: Board) -> Mask:
        """Its cards that are then in a hand or the stock, and so could be made up."""
        return mask_of(self.deck) & board.face_down

    def marking(self, cards: Mask, plays: int) -> "Source":
        """With these cards made up too, from the start until so many plays have been made."""
        marked = [self.made_up_after(made) | cards for made in range(plays + 1)]
        return Source(self.deck, tuple(filter(None, (*marked, *self.made_up[plays + 1 :]))))

    def until(self, plays: int) -> "Source":
        """As an earlier state has it, from which play may go another way."""
        notes = self.notes if self.notes and self.notes.plays <= plays else None
        return Source(self.deck, self.made_up[: plays + 1], notes)


@attrs.define(eq=False, weakref_slot=False)
class Sample:
    """Hands and a stock that were drawn for one seat's view."""

    board: Board
    seat: int
    unseen: Mask
    hands: tuple[Mask, ...]
    stock: tuple[Card, ...]


# Few samples are ever replayed, so their decks wait until they are asked for. The deals that came
# before a sample have only their plays, and are None.
LazySource: TypeAlias = Source | Sample | None


class Origin(NamedTuple):
    """Where a game's cards come from."""

    seed: int
    sources: tuple[LazySource, ...] = ()  # one for each deal
    unseeded_at: Board | None = None  # of the state whose seed nobody gave; a play adopts the seed
