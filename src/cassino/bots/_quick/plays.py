"""The rules of play as the quick model has them. Numbers are clauses of the manual's rules."""

from collections.abc import Iterator, Mapping

from cassino import Build, Capture, Card, FaceCapture, Move, MustCapture, Rank, Rules, Suit
from cassino._common import Memo

from .._masks import ALL_CARDS, BIT, Mask, highest, mask_of, singles
from .cards import Kind, kinds_for
from .sums import GreedySums
from .table import QuickBuild, QuickPlay, Table, cards_on, without

_FIVE_OF_SPADES = BIT[Card(Rank.FIVE, Suit.SPADES)]


class QuickRules:
    """The obvious plays on any table. It remembers its answers.

    :param rules: The rules.
    :param appeal: How much a set of cards is wanted.
    """

    def __init__(self, rules: Rules, appeal: Mapping[Mask, float]) -> None:
        self._rules, self._appeal = rules, appeal
        self._clears_table = _FIVE_OF_SPADES if rules.five_clears else 0
        self._may_always_trail = rules.must_capture is MustCapture.NO
        self.pack = kinds_for(rules, self._clears_table)
        self.sums = GreedySums(self.pack, appeal)
        self.sides = [rules.side_of(seat) for seat in range(rules.players)]
        self.singles = Memo(singles)
        self.catches = Memo(self._catches)
        """For a table, the cards of each kind that can capture, and what they would take."""
        self._takers_of = Memo(self.pack.takers_of)
        self._hands = Memo(self._hand)
        self._build_plays = Memo(self._builds)

    def plays(self, table: Table, hand: Mask, seat: int) -> list[QuickPlay]:
        """The obvious plays. There is one at least, if the hand can meet the seat's duty."""
        rules, (loose, builds) = self._rules, table
        owns = bool(builds) and seat in [build.owner for build in builds]
        is_free = rules.owner_may_trail or not owns
        found: list[QuickPlay] = []
        for card, kind, values in self._hands[hand]:
            for taken in self._captures(table, kind):
                found.append((card, taken, without(table, taken)))
            if (
                builds
                and rules.add_for_partner
                and (shared := [b.value for b in builds if self._adds_for(b, seat)])
            ):
                values = sorted({*values, *self._may_announce(card, shared)})
            for value in values:
                found += self._build_plays[table, card, value, seat]
            if is_free and (self._may_always_trail or self.may_trail(table, kind)):  # 3.2, 11.3
                found.append((card, 0, (loose | card, builds)))
        if owns or (builds and rules.add_for_partner):
            found = [play for play in found if self._meets_duty(play[2], hand ^ play[0], seat)]
        return found

    def play_of(self, table: Table, move: Move, seat: int) -> QuickPlay:
        """A real move, in the model's terms."""
        card, targets = BIT[move.card], mask_of(move.targets)
        if isinstance(move, Capture):
            return card, targets, without(table, targets)
        if isinstance(move, Build):
            return card, 0, self._built(table, card, targets, move.value, seat)
        return card, 0, (table[0] | card, table[1])

    def catch(self, table: Table, kind: Kind) -> Mask:
        """What a card of this kind would most like to capture, or 0."""
        captures = self._captures(table, kind)
        if len(captures) > 1:
            captures.sort(key=self._appeal.__getitem__)
        return captures[-1] if captures else 0

    def may_trail(self, table: Table, kind: Kind) -> bool:
        """Whether a card of this kind is free not to capture (10)."""
        if self._may_always_trail:
            return True
        if self._rules.must_capture is not MustCapture.EQUAL:
            return not self.catch(table, kind)
        if not kind.values:
            return not table[0] & kind.cards
        value_of = self.pack.value
        return not any(value_of[card] in kind.values for card in self.singles[table[0]])

    def _hand(self, hand: Mask) -> list[tuple[Mask, Kind, list[int]]]:
        """Each card with its kind, and the values that it may build for the other cards."""
        kind_of, found = self.pack.kind, []
        for card in self.singles[hand]:
            kept = [value for other in self.singles[hand ^ card] for value in kind_of[other].values]
            found.append((card, kind_of[card], self._may_announce(card, kept)))
        return found

    def _may_announce(self, card: Mask, values: list[int]) -> list[int]:
        low = self.pack.value[card] if self._rules.building else 0
        return [value for value in dict.fromkeys(values) if 0 < low <= value]

    def _catches(self, table: Table) -> dict[Mask, Mask]:
        loose, builds = table
        able = self._takers_of[self.sums.totals[loose]] | loose | self._clears_table
        for build in builds:
            able |= ALL_CARDS if self._rules.builds_in_sums else self.pack.takers[build.value]
        found = {}
        for kind in self.pack.kinds:
            if kind.cards & able and (taken := self.catch(table, kind)):
                found[kind.cards] = taken
        return found

    def _captures(self, table: Table, kind: Kind) -> list[Mask]:
        """What a card of this kind takes at each of its values. It leaves nothing (10.4)."""
        loose, builds = table
        if not kind.values:
            return [self._faces_taken(alike)] if (alike := loose & kind.cards) else []
        if not builds and kind.cards != self._clears_table:  # the usual case, more quickly
            return [taken] if (taken := self.sums.haul(loose, kind.values[-1])) else []
        found = []
        for value in kind.values:
            taken = 0
            for build in builds:
                if build.value == value:
                    taken |= build.cards
            if not taken and value != kind.values[-1]:
                continue  # a Royal ace is 1 only for a build of 1 (10.4)
            if builds and self._rules.builds_in_sums:
                lower = [build for build in builds if build.is_single and build.value < value]
                taken |= self.sums.groups_with_builds(lower, loose, value)
            if taken := taken | self.sums.haul(loose & ~taken, value):
                found.append(taken)
        if kind.cards == self._clears_table and cards_on(table) not in (0, *found):  # 11.1
            found.append(cards_on(table))
        return found

    def _faces_taken(self, alike: Mask) -> Mask:
        faces = self._rules.faces
        takes_one = faces is FaceCapture.ONE_OR_THREE and alike.bit_count() != 3
        return highest(alike) if takes_one or faces is FaceCapture.ONE else alike

    def _builds(self, key: tuple[Table, Mask, int, int]) -> list[QuickPlay]:
        """A card's biggest builds of a value. Each takes in every build of that value."""
        table, card, value, seat = key
        loose, builds = table
        alike = sum([build.cards for build in builds if build.value == value]) if builds else 0
        found = []
        for company in self._companies(table, card, value, seat):
            if targets := company | alike | self.sums.haul(loose & ~company, value):
                after = self._built(table, card, targets, value, seat)
                if not (self._rules.one_build and sum(b.owner == seat for b in after[1]) > 1):
                    found.append((card, 0, after))
        return found

    def _companies(self, table: Table, card: Mask, value: int, seat: int) -> Iterator[Mask]:
        """Table cards with which the card makes a group of the value (5.2, 5.4)."""
        loose, builds = table
        short = value - self.pack.value[card]
        if not short or card & self.pack.also[value]:
            yield 0
        elif company := self.sums.group(loose, short):
            yield company
        for build in builds:
            if build.is_single and (self._rules.raise_own_build or build.owner != seat):
                if build.value == short:
                    yield build.cards
                elif (
                    self._rules.raise_with_loose
                    and build.value < short
                    and (company := self.sums.group(loose, short - build.value))
                ):
                    yield build.cards | company

    def _built(self, table: Table, card: Mask, targets: Mask, value: int, seat: int) -> Table:
        owner = seat  # 5.1
        for build in table[1]:
            if build.value == value and build.cards & targets and self._adds_for(build, seat):
                owner = build.owner
        loose, builds = without(table, targets)
        cards = card | targets
        is_single = sum(map(self.pack.value.__getitem__, self.singles[cards])) == value
        return loose, (*builds, QuickBuild(value, owner, cards, is_single))

    def _adds_for(self, build: QuickBuild, seat: int) -> bool:
        """Whether what the seat adds to this build is its partner's (11.4)."""
        owner, sides = build.owner, self.sides
        return self._rules.add_for_partner and owner != seat and sides[owner] == sides[seat]

    def _meets_duty(self, table: Table, kept: Mask, seat: int) -> bool:
        """Whether each value that the seat owns has a kept card of its own (6)."""
        for value in {build.value for build in table[1] if build.owner == seat}:
            if not (takers := kept & self.pack.takers[value]):
                return False
            kept ^= takers & -takers
        return True
