"""A rough, quick model of the table, for thinking ahead.

A bot looks at thousands of tables for one move, and needs only the obvious plays on each: the
biggest capture of a card, and its biggest build of each value. The model finds those greedily,
at a cost that grows only gently with the table. It is an estimate and not the rules: a move that
a bot returns always comes from `legal_moves`.
"""

from typing import NamedTuple, TypeAlias

from cassino import Build, Capture, Move, PlayerView

from .cards import BIT, PACK, SPADES, Kind, Mask, Memo, mask_of, pack_for, singles

_DECIDED = 0.1  # what is left of a majority's pull, once play cannot change who has it


class Stack(NamedTuple):
    """A build on the table."""

    value: int
    owner: int
    cards: Mask
    is_single: bool


# The table is its loose cards and its builds.
Table: TypeAlias = tuple[Mask, tuple[Stack, ...]]
# A play is the card, the table cards that it captures, and the table that it leaves.
Option: TypeAlias = tuple[Mask, Mask, Table]

EMPTY: Table = (0, ())


def cards_on(table: Table) -> Mask:
    cards, builds = table
    for build in builds:
        cards |= build.cards
    return cards


def without(table: Table, cards: Mask) -> Table:
    loose, builds = table
    if cards & ~loose:
        builds = tuple([build for build in builds if not build.cards & cards])
    return loose & ~cards, builds


class QuickModel:
    """The model for one decision. It remembers its answers, and is then thrown away.

    :param view: The position.
    :param counts_cards: Whether the bot may look at the piles.
    """

    def __init__(self, view: PlayerView, *, counts_cards: bool) -> None:
        self.pack = pack = pack_for(view.rules)
        self.seat = view.seat
        self.hand = mask_of(view.hand)
        self.table: Table = (
            mask_of(view.loose),
            tuple(
                Stack(b.value, b.owner, mask_of(b.cards), not b.is_multiple) for b in view.builds
            ),
        )
        self.sweep_worth = _sweep_worth(view)
        self._card_worth, self._spade_worth = pack.card_worth, pack.spade_worth
        self.unseen = PACK & ~self.hand & ~cards_on(self.table)
        self.piles: tuple[Mask, ...] = ()
        if counts_cards:
            self.unseen, self.piles = mask_of(view.unseen), tuple(map(mask_of, view.piles))
            in_play = self.unseen | self.hand | cards_on(self.table)
            self._card_worth *= _DECIDED if self._is_decided(PACK, in_play) else 1
            self._spade_worth *= _DECIDED if self._is_decided(SPADES, in_play) else 1

        self.worth = Memo(self._worth)
        self.singles = Memo(singles)
        # By total, and then by the loose cards to choose from.
        self._groups: list[dict[Mask, Mask]] = [{} for _ in pack.up_to]
        self._hauls: list[dict[Mask, Mask]] = [{} for _ in pack.up_to]

    def _is_decided(self, counted: Mask, in_play: Mask) -> bool:
        *_, second, first = sorted((pile & counted).bit_count() for pile in self.piles)
        return first - second > (in_play & counted).bit_count()

    def _worth(self, cards: Mask) -> float:
        """The points that the cards score, and their share in the majorities."""
        spades = (cards & SPADES).bit_count()
        shares = self._card_worth * cards.bit_count() + self._spade_worth * spades
        return self.pack.points(cards) + shares

    def group(self, loose: Mask, total: int) -> Mask:
        """The loose cards of most worth that add up to the total, or 0."""
        loose &= self.pack.up_to[total]
        if not loose:
            return 0
        best = self._groups[total].get(loose)
        if best is None:
            card = 1 << loose.bit_length() - 1
            rest, short = loose ^ card, total - self.pack.value[card]
            best = self.group(rest, total)
            company = self.group(rest, short) if short else 0
            if (company or not short) and self.worth[card | company] >= self.worth[best]:
                best = card | company
            self._groups[total][loose] = best
        return best

    def haul(self, loose: Mask, value: int) -> Mask:
        """Groups of the value, taken from the loose cards one after another."""
        loose &= self.pack.up_to[value]
        taken = self._hauls[value].get(loose)
        if taken is None:
            taken = self.group(loose, value)
            taken |= self.haul(loose ^ taken, value) if taken else loose & self.pack.also[value]
            self._hauls[value][loose] = taken
        return taken

    def catch(self, table: Table, kind: Kind) -> Mask:
        """What a card of this kind would capture, or 0."""
        loose, builds = table
        if not kind.values:
            alike = loose & kind.cards
            return 1 << alike.bit_length() - 1 if alike and self.pack.faces_take_one else alike
        best = 0
        for value in kind.values:
            taken = self.haul(loose, value)
            for build in builds:
                if build.value == value:
                    taken |= build.cards
            if not best or self.worth[taken] >= self.worth[best]:
                best = taken
        return best

    def options(self, table: Table, hand: Mask, seat: int) -> list[Option]:
        """The obvious plays. There is one at least."""
        loose, builds = table
        kind_of, may_build = self.pack.kind, self.pack.rules.building
        cards = self.singles[hand]
        owns = bool(builds) and any(build.owner == seat for build in builds)
        found: list[Option] = []
        for card in cards:
            if taken := self.catch(table, kind_of[card]):
                found.append((card, taken, without(table, taken)))
            if may_build:
                for value, targets in self.builds(table, card, hand ^ card):
                    found.append((card, 0, self._built(table, card, targets, value, seat)))
            if not owns:
                found.append((card, 0, (loose | card, builds)))
        if owns:
            found = [play for play in found if self._answers(play[2], hand ^ play[0], seat)]
        return found or [(cards[0], 0, (loose | cards[0], builds))]

    def builds(self, table: Table, card: Mask, kept: Mask) -> list[tuple[int, Mask]]:
        """The value and the targets of the card's biggest builds, for the cards that are kept."""
        loose, builds = table
        low, found = self.pack.value[card], []
        for other in self.singles[kept] if low else ():
            kind = self.pack.kind[other]
            if kept & kind.cards & other - 1:
                continue  # one card of a kind is enough
            for value in kind.values:
                if value < low:
                    continue
                alone = value == low or card & self.pack.also[value]
                company = 0 if alone else self.group(loose, value - low)
                starts = [company] if alone or company else []
                alike = 0
                for build in builds:
                    if build.value == value:
                        alike |= build.cards
                    elif build.is_single and build.value + low == value:
                        starts.append(build.cards)
                for start in starts:
                    if targets := start | alike | self.haul(loose & ~start, value):
                        found.append((value, targets))
        return found

    def option_for(self, table: Table, move: Move, seat: int) -> Option:
        """A real move, in the model's terms."""
        card, targets = BIT[move.card], mask_of(move.targets)
        if isinstance(move, Capture):
            return card, targets, without(table, targets)
        if isinstance(move, Build):
            return card, 0, self._built(table, card, targets, move.value, seat)
        return card, 0, (table[0] | card, table[1])

    def _built(self, table: Table, card: Mask, targets: Mask, value: int, seat: int) -> Table:
        loose, builds = without(table, targets)
        cards = card | targets
        is_single = sum(map(self.pack.value.__getitem__, self.singles[cards])) == value
        return loose, (*builds, Stack(value, seat, cards, is_single))

    def _answers(self, table: Table, hand: Mask, seat: int) -> bool:
        takers = self.pack.takers
        return all(hand & takers[build.value] for build in table[1] if build.owner == seat)


def _sweep_worth(view: PlayerView) -> int:
    scoring = view.rules.scoring
    too_late = scoring.sweeps_until is not None and max(view.scores) >= scoring.sweeps_until
    return 0 if too_late or not (view.stock_size or scoring.last_round_sweeps) else scoring.sweep
