"""What has happened in a game: plays, finished deals and their scorecards."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import attrs
from typing_extensions import final

from .._common import Immutable, instance, wrong_type
from .builds import TableBuild
from .cards import NO_CARDS, Card, CardSet, Mask, cards_in
from .errors import InvalidPositionError
from .language import Message, msg, sentences
from .moves import Capture, Move, Trail

if TYPE_CHECKING:
    from .board import Board

Carried: TypeAlias = tuple[int, int]  # points that are added to most cards, and to most spades
OrderedPiles: TypeAlias = tuple[tuple[Card, ...], ...]  # by side, from the top; () without stealing

NOTHING_CARRIED: Carried = (0, 0)


@final
@attrs.frozen(match_args=False)
class Play(Immutable):
    """A move as it was made: by which seat, and to what effect. A state's ``log`` has them.

    Two plays are equal if their seat, move and sweep are.

    >>> state = position(["2H 8C", "6C KD"], "6[4S+2C]@1")
    >>> play = apply(state, Build("2H", "4S 2C", 8)).last_play
    >>> play.old_builds, play.new_build
    ((<TableBuild 6[4S+2C]@1>,), <TableBuild 8[4S+2H+2C]@0>)
    """

    seat: int
    """The seat that played."""
    move: Move
    """What it played."""
    sweep: bool
    """Whether the move was a sweep, even if sweeps score nothing."""
    _groups: tuple[Mask, ...] = attrs.field(default=(), eq=False, repr=False)
    old_builds: tuple[TableBuild, ...] = attrs.field(default=(), eq=False, repr=False)
    """The builds that the move captured, raised or joined, as they stood before it."""
    new_build: TableBuild | None = attrs.field(default=None, eq=False, repr=False)
    """The build that the move made, or None."""
    stolen: CardSet = attrs.field(default=NO_CARDS, eq=False, repr=False)
    """With :attr:`~Rules.stealing`, the move's targets that came from other sides' piles."""

    @property
    def groups(self) -> tuple[CardSet, ...]:
        """How the move's cards split, as :func:`cassino.groups` gave it before the move."""
        return tuple(map(cards_in, self._groups))

    def describe(self, names: Iterable[str] | None = None) -> str:
        """Tell players who did what, with any raise, steal or sweep.

        :param names: A name for each seat. By default they are "Seat 0", "Seat 1" and so on.
        :returns: A sentence or a few, in the current :func:`language`.
        :raises InvalidPositionError: If a seat that has a part in the play has no name.

        >>> play = apply(position(["9H", "2C"], "4C 5D"), "9H x 4C 5D").last_play
        >>> play.describe(["South", "North"])
        'South took 4C 5D with 9H. That was a sweep.'
        """
        seats = {self.seat, *(build.owner for build in self.old_builds)}
        return str(sentences(*self._messages(_read_names(names, max(seats) + 1))))

    def _messages(self, names: Sequence[Message | str]) -> Iterator[Message]:
        move, made, others = self.move, self.new_build, self.old_builds
        said = {"player": names[self.seat], "card": move.card, "cards": move.targets - self.stolen}
        if isinstance(move, Capture):
            # Translators: {cards} is one card or several, such as 4C 5D.
            yield msg("{player} took {cards} with {card}.", **said)
        elif isinstance(move, Trail):
            yield msg("{player} trailed {card}.", **said)
        elif not others:
            yield msg("{player} built {value} from {card} and {cards}.", value=move.value, **said)
        else:
            base = min(others, key=lambda build: build.value)  # the one that is raised, if any
            if base.value < move.value:
                values = {"old": base.value, "value": move.value}
                yield msg(
                    "{player} raised a build of {old} to {value} with {card}.", **values, **said
                )
            else:
                yield msg("{player} added {card} to a build of {value}.", value=move.value, **said)
            if joined := move.targets - self.stolen - base.cards:
                yield msg("The build also took in {cards}.", cards=joined)
        for build in others:
            if build.owner != self.seat and (made is None or build.owner != made.owner):
                lost = {"value": build.value, "player": names[build.owner]}
                # Translators: Another player has captured the build, or taken it over.
                yield msg("{player} lost a build of {value}.", **lost)
        if self.stolen:
            yield msg("{player} stole {cards}.", player=names[self.seat], cards=self.stolen)
        if self.sweep:
            yield msg("That was a sweep.")

    def __str__(self) -> str:
        return f"Seat {self.seat}: {self.move}{' (sweep)' if self.sweep else ''}"


def seat_name(seat: int) -> Message:
    """What a seat is called if it has no name."""
    # Translators: What a player without a name is called. {seat} is a number, from 0.
    return msg("Seat {seat}", seat=seat)


def _read_names(names: Iterable[str] | None, needed: int) -> Sequence[Message | str]:
    if names is None:
        return [*map(seat_name, range(needed))]
    if isinstance(names, (str, Set, Mapping)) or not isinstance(names, Iterable):
        raise wrong_type("names", "a list with a name for each seat", names)
    given = [instance(name, str, "each of names") for name in names]
    if len(given) < needed:
        raise InvalidPositionError(f"names needs one for each seat, but seat {needed - 1} has none")
    return given


@final
@attrs.frozen(match_args=False)
class Scorecard(Immutable):
    """One side's points in one deal, by category. Get them from :func:`score`.

    >>> card = score(position(["9H", "9S"], piles=["TD AS", "2C"], last_capturer=0))[0]
    >>> card.cards, card.big_cassino, card.total
    (3, 2, 7)
    """

    cards: int
    """Points for most cards."""
    spades: int
    """Points for most spades, for each spade and for the jack of spades."""
    big_cassino: int
    """Points for the ten of diamonds."""
    little_cassino: int
    """Points for the two of spades."""
    aces: int
    """Points for aces."""
    sweeps: int
    """Points for sweeps."""
    last_capture: int
    """Points for the last capture."""
    bonuses: int = 0
    """Points for the rules' :attr:`~Scoring.bonuses`."""

    @property
    def total(self) -> int:
        """The points of all categories together."""
        named = self.big_cassino + self.little_cassino + self.aces + self.bonuses
        return self.cards + self.spades + named + self.sweeps + self.last_capture

    @staticmethod
    def labels() -> dict[str, str]:
        """Give the title of each line of a scorecard, and of its total.

        :returns: A new dictionary of titles in the current :func:`language`, by the name of the
            attribute. They are in the order in which to show the lines.

        >>> Scorecard.labels()["big_cassino"]
        'Big Cassino'
        """
        titles = {
            "cards": msg("Cards"),
            "spades": msg("Spades"),
            "big_cassino": msg("Big Cassino"),
            "little_cassino": msg("Little Cassino"),
            "aces": msg("Aces"),
            "sweeps": msg("Sweeps"),
            "last_capture": msg("Last capture"),
            "bonuses": msg("Bonuses"),
            "total": msg("Total"),
        }
        return {name: str(title) for name, title in titles.items()}


class Opening(NamedTuple):
    """What everybody saw when a deal was dealt, or a position composed."""

    dealer: int
    to_move: int
    scores: tuple[int, ...]
    hand_sizes: tuple[int, ...]
    stock_size: int
    loose: Mask
    builds: tuple[TableBuild, ...]
    piles: tuple[Mask, ...]
    sweeps: tuple[int, ...]
    last_capturer: int | None
    rest_unseen: bool = False  # whether there are cards left over that might be anywhere
    rest_made_up: bool = False  # whether it is only a guess which cards are out of play
    carried: Carried = NOTHING_CARRIED
    ordered_piles: OrderedPiles = ()


def _plays_of(log: Board | tuple[Play, ...]) -> tuple[Play, ...]:
    return log if isinstance(log, tuple) else log.plays()


@final
@attrs.frozen(match_args=False, repr=False)
class Deal(Immutable):
    """A finished deal. A state's ``deals`` has them.

    >>> deal = apply(position(["9H", ""], "9S 2C"), "9H x 9S").deals[0]
    >>> deal.piles[0], deal.leftovers, deal.scorecards[0].total
    (CardSet('2C 9H 9S'), CardSet('2C'), 4)
    """

    piles: tuple[CardSet, ...]
    """Each side's cards, with the leftovers that it was given."""
    sweeps: tuple[int, ...]
    """How many sweeps each side made, whether or not they scored."""
    leftovers: CardSet
    """The cards left on the table after the last play. They go to the side that captured last, or
    to nobody if none did. It is empty if the game ended with cards still in hand."""
    last_capturer: int | None
    """The seat that captured last, or None if nobody did."""
    scorecards: tuple[Scorecard, ...]
    """Each side's points."""
    # The board after the last play; or, in a deal that was loaded by itself, only the plays.
    _log: Board | tuple[Play, ...] = attrs.field(eq=_plays_of)
    _opening: Opening = attrs.field(eq=False)

    @property
    def log(self) -> tuple[Play, ...]:
        """The deal's plays, in order."""
        return _plays_of(self._log)

    def __repr__(self) -> str:
        return f"<Deal of {len(self.log)} plays, points {[c.total for c in self.scorecards]}>"
