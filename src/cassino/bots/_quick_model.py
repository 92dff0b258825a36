"""A quick model of the game, on which the bots think ahead: its rules, scorer and state.

A bot looks at thousands of tables for one move, and needs only the obvious plays on each: a card's
best capture, and its biggest build of each value. The model finds those greedily, so a crowded
table costs little more. It misses legal moves, but imagines no illegal one. It knows every
rule but stealing.

Numbers such as (10.4) are clauses of the manual's rules.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import reduce
from math import inf
from operator import or_
from typing import NamedTuple

from cassino import (
    Build,
    Capture,
    Card,
    CardSet,
    FaceCapture,
    Finish,
    Move,
    MustCapture,
    PlayerView,
    Rank,
    Rules,
    Suit,
    Tally,
    score_piles,
)
from cassino._common import Memo

from ._bitboards import (
    ALL_CARDS,
    EMPTY,
    SPADES,
    GreedySums,
    Kind,
    Mask,
    QuickBuild,
    QuickPlay,
    Table,
    bit,
    cards_on,
    highest,
    kinds_for,
    pile_masks,
    quick_builds,
    singles,
    without,
)
from ._card_worth import CardWorth, usual_prizes

_FIVE_OF_SPADES = bit(Card(Rank.FIVE, Suit.SPADES))


class QuickRules:
    """A move generator for the obvious plays on any table. It caches its answers.

    :param rules: The rules.
    :param utility: For a set of cards, how much it is wanted.
    :param is_last_round: Whether the stock is empty.
    """

    def __init__(self, rules: Rules, utility: Mapping[Mask, float], *, is_last_round: bool) -> None:
        self._rules, self._utility = rules, utility
        self._owner_may_trail = rules.owner_may_trail or (
            rules.owner_may_trail_last_round and is_last_round
        )
        self._clears_table = _FIVE_OF_SPADES if rules.five_clears else 0
        self._may_always_trail = rules.must_capture is MustCapture.NO
        self.pack = kinds_for(rules, self._clears_table)
        self.sums = GreedySums(self.pack, utility)
        self.sides = [rules.side_of(seat) for seat in range(rules.players)]
        self.singles = Memo(singles)
        self.best_captures = Memo(self._best_captures)
        """For a table, the cards of each kind that can capture, with their best capture."""
        self._takers_of = Memo(self.pack.takers_of)
        self._hands = Memo(self._hand)
        self._build_plays = Memo(self._builds)

    def plays(self, table: Table, hand: Mask, seat: int) -> list[QuickPlay]:
        """The obvious plays. There is one at least, if the hand can meet the seat's duty."""
        rules, (loose, builds) = self._rules, table
        owns = bool(builds) and seat in [build.owner for build in builds]
        is_free = self._owner_may_trail or not owns
        found: list[QuickPlay] = []
        for card, kind, values in self._hands[hand]:
            for taken in self._captures(table, kind):
                found.append((card, taken, without(table, taken)))
            if (
                builds
                and rules.add_for_partner
                and (shared := [b.value for b in builds if self._is_for_partner(b, seat)])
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
        """The play for one of the engine's moves."""
        card, targets = bit(move.card), move.targets.mask
        if isinstance(move, Capture):
            return card, targets, without(table, targets)
        if isinstance(move, Build):
            return card, 0, self._built(table, card, targets, move.value, seat)
        return card, 0, (table[0] | card, table[1])

    def best_capture(self, table: Table, kind: Kind) -> Mask:
        """The table cards that a card of this kind would best capture, or 0 if none."""
        captures = self._captures(table, kind)
        if len(captures) > 1:
            captures.sort(key=self._utility.__getitem__)
        return captures[-1] if captures else 0

    def may_trail(self, table: Table, kind: Kind) -> bool:
        """Whether a card of this kind is free not to capture (10)."""
        if self._may_always_trail:
            return True
        if self._rules.must_capture is not MustCapture.EQUAL:
            return not self.best_capture(table, kind)
        if not kind.values:
            return not table[0] & kind.cards
        value_of = self.pack.value
        return not any(value_of[card] in kind.values for card in self.singles[table[0]])

    def _hand(self, hand: Mask) -> list[tuple[Mask, Kind, list[int]]]:
        """Each card with its kind, and the values that it may build for the other cards to take."""
        kind_of, found = self.pack.kind, []
        for card in self.singles[hand]:
            kept = [v for other in self.singles[hand ^ card] for v in kind_of[other].build_values]
            found.append((card, kind_of[card], self._may_announce(card, kept)))
        return found

    def _may_announce(self, card: Mask, values: list[int]) -> list[int]:
        """Those of the values that a build with this card can have."""
        if not self._rules.building:
            return []
        if low := self.pack.value[card]:
            return [value for value in dict.fromkeys(values) if low <= value <= self.pack.top_value]
        return [value for value in self.pack.kind[card].build_values if value in values]

    def _best_captures(self, table: Table) -> dict[Mask, Mask]:
        loose, builds = table
        able = self._takers_of[self.sums.totals[loose]] | loose | self._clears_table
        for build in builds:
            able |= ALL_CARDS if self._rules.builds_in_sums else self.pack.takers[build.value]
        found = {}
        for kind in self.pack.kinds:
            if kind.cards & able and (taken := self.best_capture(table, kind)):
                found[kind.cards] = taken
        return found

    def _captures(self, table: Table, kind: Kind) -> list[Mask]:
        """For each value of a kind, the cards that it takes. No group is left (10.4)."""
        loose, builds = table
        if not kind.values:
            taken = self._faces_taken(alike) if (alike := loose & kind.cards) else 0
            for build in builds:
                if build.cards & kind.cards:
                    taken |= build.cards
            return [taken] if taken else []
        if not builds and len(kind.values) == 1 and kind.cards != self._clears_table:  # a shortcut
            return [taken] if (taken := self.sums.greedy_groups(loose, kind.values[0])) else []
        found = []
        for value in kind.values:
            taken = 0
            for build in builds:
                if build.value == value:
                    taken |= build.cards
            if not taken and value == 1 != kind.values[-1]:
                continue  # an ace that can be 14 is 1 only for a build of 1 (10.4)
            if builds and self._rules.builds_in_sums:
                lower = [build for build in builds if build.is_single and build.value < value]
                taken |= self.sums.groups_with_builds(lower, loose, value)
            if taken := taken | self.sums.greedy_groups(loose & ~taken, value):
                found.append(taken)
        if kind.cards == self._clears_table and cards_on(table) not in (0, *found):  # 11.1
            found.append(cards_on(table))
        return found

    def _faces_taken(self, alike: Mask) -> Mask:
        """Those of the loose faces of its rank that a face takes."""
        faces = self._rules.faces
        takes_one = faces is FaceCapture.ONE_OR_THREE and alike.bit_count() != 3
        return highest(alike) if takes_one or faces is FaceCapture.ONE else alike

    def _builds(self, key: tuple[Table, Mask, int, int]) -> list[QuickPlay]:
        """A card's biggest builds of a value. Each takes in every group and build that it may."""
        table, card, value, seat = key
        rules, (loose, builds), alike = self._rules, table, 0
        for build in builds:
            if build.value == value:
                is_ours = self.sides[build.owner] == self.sides[seat]
                if rules.multiple_builds and (is_ours or rules.add_to_opponent):  # 11.5, 15.2
                    alike |= build.cards
                elif rules.merge_equal_builds:
                    return []
        if not rules.multiple_builds:
            choices = list(self._addends(table, card, value, seat))
        elif card & self.pack.faces:  # 15.3
            choices = [alike | loose & self.pack.alike[card]]
        else:
            choices = [
                addends | alike | self.sums.greedy_groups(loose & ~addends, value)
                for addends in self._addends(table, card, value, seat)
            ]
        found = []
        for targets in filter(None, choices):
            after = self._built(table, card, targets, value, seat)
            if not (rules.one_build and sum(build.owner == seat for build in after[1]) > 1):
                found.append((card, 0, after))
        return found

    def _addends(self, table: Table, card: Mask, value: int, seat: int) -> Iterator[Mask]:
        """Sets of table cards with which the card makes one group of the value (5.2, 5.4)."""
        loose, builds = table
        for own in self.pack.values[card]:
            short = value - own
            if not short:
                yield 0
            elif short > 0 and (addends := self.sums.group(loose, short)):
                yield addends
            for build in builds:
                if build.value <= short and self._may_raise(build, seat):
                    if build.value == short:
                        yield build.cards
                    elif self._rules.raise_with_loose and (
                        addends := self.sums.group(loose, short - build.value)
                    ):
                        yield build.cards | addends

    def _may_raise(self, build: QuickBuild, seat: int) -> bool:
        if build.owner == seat:
            return build.is_single and self._rules.raise_own_build
        is_partner_s = self.sides[build.owner] == self.sides[seat]
        return build.is_single and (self._rules.raise_partner_build or not is_partner_s)  # 11.6

    def _built(self, table: Table, card: Mask, targets: Mask, value: int, seat: int) -> Table:
        """The table after a build move."""
        owner = seat  # 5.1
        for build in table[1]:
            if build.value == value and build.cards & targets and self._is_for_partner(build, seat):
                owner = build.owner
        loose, builds = without(table, targets)
        cards = card | targets
        is_single = self.pack.is_one_group(cards, value)
        return loose, (*builds, QuickBuild(value, owner, cards, is_single))

    def _is_for_partner(self, build: QuickBuild, seat: int) -> bool:
        """Whether this build stays its partner's if the seat adds to it (11.4)."""
        owner, sides = build.owner, self.sides
        return self._rules.add_for_partner and owner != seat and sides[owner] == sides[seat]

    def _meets_duty(self, table: Table, kept: Mask, seat: int) -> bool:
        """Whether each value that the seat owns has a kept card of its own (6)."""
        # Highest first, or Big Cassino might be used up on a 10 while it is needed for a 16.
        for value in sorted({b.value for b in table[1] if b.owner == seat}, reverse=True):
            if not (takers := kept & self.pack.takers[value]):
                return False
            kept ^= takers & -takers
        return True


_Counts = tuple[int, int, Mask]  # of a pile: its cards, its spades, and those that score


class QuickScorer(CardWorth):
    """The points of piles, from the engine's scorer and cached, beside what cards are worth."""

    def __init__(self, view: PlayerView, piles: tuple[Mask, ...]) -> None:
        super().__init__(view, piles)
        self._scores, self._carried = view.scores, view.carried
        self.ends_at_once = view.rules.finish is Finish.AT_ONCE
        shares = usual_prizes(view.rules).point_shares()
        self._scoring_cards = reduce(or_, [cards for _, cards in shares], 0)
        self._scored = Memo(self._score)
        self.sweep_points = Memo[tuple[int, ...], list[int]](
            lambda sweeps: self.totals([0] * len(sweeps), sweeps, None)
        )
        """For each side's sweeps, what they score."""

    def totals(self, piles: Iterable[Mask], sweeps: tuple[int, ...], last: int | None) -> list[int]:
        """Each side's points, if the deal ends with these piles and this last capturer."""
        return self._scored[tuple(map(self._tally, piles)), sweeps, last]

    def secured(self, piles: tuple[Mask, ...], sweeps: tuple[int, ...], side: int) -> int:
        """The points that a side keeps, if one rival gets all the cards left (12.6)."""
        prizes, pile = self.prizes[side], piles[side]
        left = self._rules.pack.cards.mask & ~sum(piles)
        rivals = [rival | left for other, rival in enumerate(piles) if other != side]

        def has_most(cards: Mask) -> bool:
            return (pile & cards).bit_count() > max([(r & cards).bit_count() for r in rivals])

        points = prizes.points(pile)
        points += prizes.most_cards * has_most(ALL_CARDS) + prizes.most_spades * has_most(SPADES)
        for bonus in prizes.bonuses:
            cards = bonus.cards.mask
            points += bonus.points * (has_most(cards) if bonus.most else not cards & ~pile)
        return points if self._rules.scoring.sweeps_cancel else points + prizes.sweep * sweeps[side]

    def is_out(self, piles: tuple[Mask, ...], sweeps: tuple[int, ...], side: int) -> bool:
        """Whether a side has the target and the lead, by running scores (12.4)."""
        prizes, short = self.prizes[side], self._rules.target - self._scores[side]
        if prizes.total - prizes.points(~piles[side]) + prizes.sweep * sweeps[side] < short:
            return False  # a quick upper bound settles most cases
        running = self._scores[side] + self.secured(piles, sweeps, side)
        return running >= self._rules.target and all(
            running > score + self.secured(piles, sweeps, other)
            for other, score in enumerate(self._scores)
            if other != side
        )

    def _tally(self, pile: Mask) -> _Counts:
        return pile.bit_count(), (pile & SPADES).bit_count(), pile & self._scoring_cards

    def _score(self, key: tuple[tuple[_Counts, ...], tuple[int, ...], int | None]) -> list[int]:
        tallies, sweeps, last = key
        scorecards = score_piles(
            [Tally(cards, spades, CardSet.from_mask(named)) for cards, spades, named in tallies],
            self._rules,
            sweeps=sweeps,
            last_capturer=last,
            scores=self._scores,
            carried=self._carried,
        )
        return [scorecard.total for scorecard in scorecards]


class QuickState(NamedTuple):
    """The public part of a position, now or some plays ahead."""

    table: Table
    seat: int  # to move
    played: Mask  # since the view
    piles: tuple[Mask, ...]
    sweeps: tuple[int, ...]
    last_capturer: int | None
    is_last_round: bool


class QuickModel:
    """The rules, the scorer and the present state, for one decision.

    :param view: The position.
    :param counts_cards: Whether the bot may look at the piles.
    """

    def __init__(self, view: PlayerView, *, counts_cards: bool) -> None:
        self.view, self.seat = view, view.seat
        self.hand = view.hand.mask
        self.table: Table = view.loose.mask, quick_builds(view.builds)
        seen = self.hand | cards_on(self.table)
        self.unseen = view.unseen.mask if counts_cards else view.rules.pack.cards.mask & ~seen
        self.in_play = self.unseen | seen
        piles = pile_masks(view) if counts_cards else ()
        self.now = QuickState(
            self.table, view.seat, 0, piles, view.sweeps, view.last_capturer, not view.stock_size
        )

        self.scorer = QuickScorer(view, piles)
        self.rules = QuickRules(view.rules, self.scorer.utility, is_last_round=not view.stock_size)
        self.pack = self.rules.pack
        self._last_step = inf

    def allow_work(self, steps: float) -> None:
        """Limit the work from here on. It is counted, not timed, so any machine plays alike."""
        self._last_step = self.rules.sums.steps + steps

    def is_out_of_work(self) -> bool:
        return self.rules.sums.steps > self._last_step

    def play_of(self, move: Move) -> QuickPlay:
        """The play for a move of the seat to move."""
        return self.rules.play_of(self.table, move, self.seat)

    def after(self, state: QuickState, play: QuickPlay) -> QuickState:
        """The state after a play."""
        card, taken, table = play
        _, seat, played, piles, sweeps, last_capturer, is_last_round = state
        sides = self.rules.sides
        if taken:
            side, last_capturer = sides[seat], seat
            piles = (*piles[:side], piles[side] | card | taken, *piles[side + 1 :])
            if table == EMPTY and self.scorer.are_there_sweeps(is_last_round):
                sweeps = (*sweeps[:side], sweeps[side] + 1, *sweeps[side + 1 :])
        return QuickState(
            table,
            (seat + 1) % len(sides),
            played | card,
            piles,
            sweeps,
            last_capturer,
            is_last_round,
        )
