"""A picture of a state or a view."""

import re
from collections.abc import Iterable, Sequence

from .._common import instance
from .._engine.arguments import one_for_each
from .._engine.state import GameState, Position, as_position
from .._engine.views import PlayerView, PublicView, View
from .._model.builds import TableBuild
from .._model.cards import NO_CARDS, Card, cards_in
from .._model.moves import Move, as_move
from .svg_shapes import GOLD, PALE, WHITE, Shape, back, column, face, fan, flow, gap, label, panel
from .svg_text import escaped, one_line, shortened

_WIDTH, _MARGIN = 700, 14
_INNER = _WIDTH - 2 * _MARGIN
_ON_TABLE = _INNER - 2 * _MARGIN
_WORDS_IN_A_LINE = 22
_EMS_IN_A_NAME = 14
_LARGEST_HAND_SPREAD_OUT = 5
_SHOWN_OF_A_PILE = 12  # two such fans fit side by side
_RIM, _FELT, _SHADE = "#17492f", "#257049", "#1b5638"
_FONTS = "Helvetica, Arial, Liberation Sans, DejaVu Sans, sans-serif"


def to_svg(
    state: GameState | PlayerView | PublicView,
    *,
    move: Move | None = None,
    names: Iterable[str] | None = None,
) -> str:
    """Draw the hands, the table, the scores and any open piles, as a notebook does.

    :param state: A state, which shows every hand; or a view, which shows the backs of those
        that it cannot see.
    :param move: A move to name in the picture. Those of its cards that are in sight are
        highlighted, so it may be the next move or the last one. It is not checked.
    :param names: A name for each seat, shown in place of its number. Any text is safe. A long
        name is cut short, and a blank one leaves the number.
    :returns: An SVG document in ASCII, which can also stand inside HTML.
    :raises TypeError: If ``state`` is neither a state nor a view, ``move`` is not a move, or
        ``names`` is not a list of strings.
    :raises InvalidPositionError: If there is not one name for each seat.

    >>> state = position(["9H 5H", "9S 2C"], "4C")
    >>> to_svg(state, move=Build("5H", "4C", 9), names=["North", "South"])
    '<svg ...North to move...</svg>'
    """
    return draw(as_position(state), move, names)


def draw(state: Position, move: Move | None = None, names: Iterable[str] | None = None) -> str:
    move = None if move is None else as_move(move)
    players = state.rules.players
    given = one_for_each([""] * players if names is None else names, players, "names", "seat")
    return _Picture(state, move, [one_line(instance(n, str, "each name")) for n in given]).svg()


def _named(text: str, names: Sequence[str], partnerships: bool) -> str:
    """Name the seats and sides of the library's own text. One pass, so no name is read as one."""

    def name(found: re.Match[str]) -> str:
        number = int(found[2])
        if partnerships and found[1].lower() == "side":
            partners = [names[seat] or f"seat {seat}" for seat in (number, number + 2)]
            both = ", ".join(partners) if any(names) else f"seats {number}, {number + 2}"
            return f"{found[0]} ({both})"
        return names[number] or found[0]

    return re.sub(r"([Ss]eat|[Ss]ide) (\d)", name, text)


class _Picture:
    def __init__(self, state: Position, move: Move | None, names: Sequence[str]) -> None:
        self.state, self.move, self.names = state, move, names
        self.short_names = [shortened(name, _EMS_IN_A_NAME) for name in names]
        self.made_up = state.made_up if isinstance(state, GameState) else NO_CARDS
        self.lit = NO_CARDS if move is None else move.targets | move.card

    def svg(self) -> str:
        state, rules = self.state, self.state.rules
        headline, stock = state._headline().capitalize(), state._board.stock_size
        near = state.seat if isinstance(state, PlayerView) else 0
        others = [self.hand((near + step) % rules.players) for step in range(1, rules.players)]
        rows = [
            self.label(f"{headline}. Stock {stock}, target {rules.target}", size=16),
            flow(others, _INNER, 20),
            self.table(),
            *self.piles(),
            flow([self.hand(near), self.scores()], _INNER, 20),
            *self.move_lines(),
        ]
        width, height, svg = panel(column(rows, 12), _MARGIN, _RIM, _WIDTH)
        title, description = (
            escaped(_named(text, self.names, rules.partnerships)) for text in (headline, str(state))
        )
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" role="img" font-family="{_FONTS}">'
            f"<title>Cassino: {title}</title><desc>{description}</desc>{svg}</svg>"
        )

    def label(self, text: str, colour: str = WHITE, size: int = 13) -> Shape:
        text = _named(text, self.short_names, self.state.rules.partnerships)
        return label(text, _INNER, colour, size)

    def faces(self, cards: Iterable[Card]) -> list[Shape]:
        return [face(card, card in self.lit) for card in cards]

    def hand(self, seat: int) -> Shape:
        state = self.state
        who = f"Seat {seat}"
        cards = self.faces(cards_in(state._hands[seat]))
        if isinstance(state, PlayerView) and seat == state.seat:
            who += " (you)"
        elif isinstance(state, View):
            cards = [back()] * state.hand_sizes[seat]
        elif self.made_up.mask & state._hands[seat]:
            who += " (a guess)"
        moving = seat == state.to_move and not state.deal_over
        who += ", dealer" * (seat == state.dealer) + ", to move" * moving
        heading = self.label(who, GOLD if moving else WHITE)
        is_fanned = state.rules.hand_size > _LARGEST_HAND_SPREAD_OUT and bool(cards)
        return column([heading, fan(cards) if is_fanned else flow(cards or [gap()], _INNER, 5)], 4)

    def table(self) -> Shape:
        loose, builds = self.state.loose, self.state.builds
        rows = []
        if loose or not builds:
            rows.append(flow(self.faces(loose) or [gap()], _ON_TABLE, 7))
        if builds:
            rows.append(flow([self.build(build) for build in builds], _ON_TABLE, 8))
        return panel(column(rows, 12), _MARGIN, _FELT, _INNER)

    def build(self, build: TableBuild) -> Shape:
        groups = [fan(self.faces(sorted(group, reverse=True))) for group in build.groups]
        heading = self.label(f"Build {build.value}, seat {build.owner}", size=12)
        return panel(column([heading, flow(groups, _ON_TABLE - 14, 7)], 4), 7, _SHADE)

    def piles(self) -> list[Shape]:
        """A row of the piles, if they lie face up."""
        piles = [self.pile(*each) for each in enumerate(self.state.ordered_piles or ())]
        return [flow(piles, _INNER, 12)] if piles else []

    def pile(self, side: int, from_top: Sequence[Card]) -> Shape:
        shown = from_top[:_SHOWN_OF_A_PILE]
        part = f", top {len(shown)} of {len(from_top)}" * (len(shown) < len(from_top))
        heading = self.label(f"Pile of {self.side(side).lower()}{part}", PALE, 12)
        cards = fan(self.faces(reversed(shown))) if shown else gap()
        return panel(column([heading, cards], 4), 7, _SHADE)

    def side(self, side: int) -> str:
        return f"{'Side' if self.state.rules.partnerships else 'Seat'} {side}"

    def scores(self) -> Shape:
        state = self.state
        lines = []
        for side, pile in enumerate(state.piles):
            text = f"score {state.scores[side]}, pile {len(pile)}, sweeps {state.sweeps[side]}"
            colour = GOLD if side == state.winner else PALE
            lines.append(self.label(f"{self.side(side)}: {text}", colour))
        if any(state.carried):
            text = "Carried: {} for most cards, {} for most spades".format(*state.carried)
            lines.append(self.label(text, PALE))
        return column(lines, 4)

    def move_lines(self) -> list[Shape]:
        words = [] if self.move is None else f"Move: {self.move}".split()
        return [
            self.label(" ".join(words[start : start + _WORDS_IN_A_LINE]), GOLD, 15)
            for start in range(0, len(words), _WORDS_IN_A_LINE)
        ]
