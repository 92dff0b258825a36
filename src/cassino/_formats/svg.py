"""A picture of a state or a view: what it shows and says, and where.

The layout depends on the rules and on how the deal opened, never on the play. So all the pictures
of one deal have the same size.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import TypeAlias

from .._common import instance, whole_number
from .._engine.arguments import one_for_each
from .._engine.state import GameState, Position, as_position
from .._engine.typed_moves import read_own
from .._engine.views import PlayerView, PublicView, View
from .._model.builds import TableBuild
from .._model.cards import NO_CARDS, Card, cards_in
from .._model.errors import CassinoError
from .._model.history import seat_name
from .._model.language import Message, msg, plural_msg, sentences
from .._model.moves import Move, as_move
from .._model.notation import read_move
from .._model.refusals import IllegalMoveError
from .._rules import scoring
from .svg_shapes import (
    BACK,
    GAP,
    GOLD,
    PALE,
    WHITE,
    Shape,
    column,
    escaped,
    face,
    fan,
    flow,
    flow_within,
    label,
    one_line,
    panel,
    scaled_to_fit,
    shortened,
)

_Totals: TypeAlias = list[tuple[int, ...]]

_WIDTH, _MARGIN, _SPACE = 700, 14, 12
_INNER = _WIDTH - 2 * _MARGIN
_ON_TABLE = _INNER - 2 * _MARGIN
_TABLE_HEIGHT = 148
_MIN_HAND_WIDTH, _MIN_SCORES_WIDTH, _NUMBER_WIDTH, _STOCK_WIDTH = 216, 400, 56, 200
_EMS_IN_A_NAME, _EMS_IN_A_MOVE = 14, 46
_LARGEST_HAND_SPREAD_OUT = 5
_SHOWN_OF_A_PILE, _PILE_WIDTH = 12, 316  # two such fans fit side by side
_RIM, _FELT, _SHADE = "#17492f", "#257049", "#1b5638"
_FONTS = "Helvetica, Arial, Liberation Sans, DejaVu Sans, sans-serif"


def to_svg(
    state: GameState | PlayerView | PublicView,
    *,
    move: Move | str | None = None,
    names: Iterable[str] | None = None,
    height: int | None = None,
) -> str:
    """Draw the hands, the table, the scores and any open piles, as a notebook does.

    The picture's words are in the current :func:`language`.

    :param state: A state, which shows every hand; or a view, which shows the backs of those
        that it cannot see.
    :param move: A move to name in the picture, or its text. Those of its cards that are in sight
        are highlighted. It need not be legal, so it may be the next move or the last one. Only
        the text of a legal next move may leave out suits.
    :param names: A name for each seat, shown in place of its number. Any text is safe. A long
        name is cut short, and a blank one leaves the number.
    :param height: The picture's height in pixels. Spare room goes to the table, and what does not
        fit is scaled down. By default it suits the rules, and is the same all through a deal.
    :returns: An SVG document in ASCII, 700 pixels wide, which can also stand inside HTML.
    :raises TypeError: If ``state`` is neither a state nor a view, ``move`` is not a move, or
        ``names`` is not a list of strings.
    :raises NotationError: If the move's text cannot be read, or could mean several moves.
    :raises InvalidPositionError: If there is not one name for each seat.
    :raises CassinoError: If ``height`` is not from 1 to 10,000.

    >>> state = position(["9H 5H", "9S 2C"], "4C")
    >>> to_svg(state, move="5H + 4C = 9", names=["North", "South"], height=400)
    '<svg ... width="700" height="400" ...North to move...</svg>'
    """
    return draw(as_position(state), move, names, height)


def draw(
    state: Position,
    move: Move | str | None = None,
    names: Iterable[str] | None = None,
    height: int | None = None,
) -> str:
    """As `to_svg`, for any position."""
    players = state.rules.players
    given = one_for_each([""] * players if names is None else names, players, "names", "seat")
    given = [one_line(instance(name, str, "each name")) for name in given]
    if height is not None:
        height = whole_number(height, "height", 1, 10_000, error=CassinoError)
    shown = None if move is None else _read_move(move, state)
    in_full, totals = _Captions(state, shown, given), _totals(state)
    captions = _Captions(state, shown, [shortened(name, _EMS_IN_A_NAME) for name in given])
    width, height, svg = _Picture(state, shown, captions).whole(totals, height)
    description = "\n".join(map(str, in_full.for_screen_readers(totals)))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="{_FONTS}">'
        f"<title>{escaped(str(in_full.headline()))}</title>"
        f"<desc>{escaped(description)}</desc>{svg}</svg>"
    )


def _read_move(move: Move | str, state: Position) -> Move:
    """The move to show. Text is read as a legal next move if it can be, and otherwise as it is."""
    with suppress(IllegalMoveError):
        return read_own(move, state)
    return read_move(move).literally() if isinstance(move, str) else as_move(move)


def _is_hidden(state: Position, seat: int) -> bool:
    return isinstance(state, View) and not (isinstance(state, PlayerView) and seat == state.seat)


def _is_moving(state: Position, seat: int) -> bool:
    return seat == state.to_move and not state.deal_over


def _totals(state: Position) -> _Totals:
    """Each side's cards, spades, sweeps, points in the deal and score in the game."""
    board = state._board
    taken = scoring.deal_totals(board)
    # What the piles hold counts even where it could still be stolen.
    cards = scoring.scorecards(board.rules, taken, secured=True)
    points = [card.total for card in (state.deals[-1].scorecards if state.deal_over else cards)]
    return [*zip(taken.cards, taken.spades, taken.sweeps, points, state.scores, strict=True)]


class _Captions:
    """All that a picture says, with these names for the seats."""

    def __init__(self, state: Position, move: Move | None, names: Sequence[str]) -> None:
        self.state, self.shown_move = state, move
        self.players = [name or seat_name(seat) for seat, name in enumerate(names)]

    def headline(self) -> Message:
        state, deal = self.state, self.state.deal_number
        over = msg("Deal {deal} is over.", deal=deal)
        if state.winner is not None:
            side = self.side(state.winner)
            if state.rules.partnerships:
                # Translators: {partners} is two names, as in "North and South".
                return sentences(over, msg("{partners} have won.", partners=side))
            return sentences(over, msg("{player} has won.", player=side))
        if state.deal_over:
            return over
        rounds = {"round": state.round_number, "rounds": state.round_count}
        return sentences(
            # Translators: A deal uses up the pack. Each round of it starts with new hands.
            msg("Deal {deal}, round {round} of {rounds}.", deal=deal, **rounds),
            # Translators: It is this player's turn.
            msg("{player} to move.", player=self.players[state.to_move]),
        )

    def side(self, side: int) -> Message | str:
        if not self.state.rules.partnerships:
            return self.players[side]
        # Translators: The two players of a partnership.
        return msg("{first} and {second}", first=self.players[side], second=self.players[side + 2])

    def hand(self, seat: int) -> Message | str:
        state, player = self.state, self.players[seat]
        made_up = state.made_up if isinstance(state, (GameState, PlayerView)) else NO_CARDS
        if made_up.mask & state._hands[seat]:
            # Translators: Above a hand whose cards are not known, and were made up.
            player = msg("{player} (a guess)", player=player)
        elif isinstance(state, PlayerView) and seat == state.seat:
            # Translators: Above the hand of the player who is looking.
            player = msg("{player} (you)", player=player)
        if seat == state.dealer and _is_moving(state, seat):
            # Translators: Above the hand of the player who dealt, and whose turn it is. Be short.
            return msg("{player}, dealer, to move", player=player)
        if seat == state.dealer:
            # Translators: Above the hand of the player who dealt. Be short.
            return msg("{player}, dealer", player=player)
        if _is_moving(state, seat):
            # Translators: Above the hand of the player whose turn it is. Be short.
            return msg("{player}, to move", player=player)
        return player

    def build(self, build: TableBuild) -> Message:
        # Translators: Above a build on the table: its value and its owner. "Build" is a noun.
        return msg("Build {value}, {player}", value=build.value, player=self.players[build.owner])

    def pile(self, side: int, size: int) -> Message:
        said = {"player": self.side(side), "shown": _SHOWN_OF_A_PILE, "size": size}
        if size > _SHOWN_OF_A_PILE:
            # Translators: Above the cards that a side has captured, of which the top ones show.
            return msg("Pile of {player}, top {shown} of {size}", **said)
        # Translators: Above the cards that a player, or two partners, have captured.
        return msg("Pile of {player}", **said)

    def columns(self) -> list[Message]:
        """The headings of `_totals`."""
        return [
            msg("Cards"),
            msg("Spades"),
            msg("Sweeps"),
            # Translators: A narrow column's heading: the points won so far in this deal.
            msg("This deal"),
            # Translators: A narrow column's heading: the points in the whole game.
            msg("Score"),
        ]

    def carried(self) -> list[Message]:
        cards, spades = self.state.carried
        said = {"cards": cards, "spades": spades}
        # Translators: Points that were tied in an earlier deal, and can be won in this one.
        line = msg("Carried: {cards} for most cards, {spades} for most spades", **said)
        return [line] if cards or spades else []

    def stock(self) -> Message:
        said = {"stock": self.state._board.stock_size, "target": self.state.rules.target}
        # Translators: How many cards are still to be dealt, and the score that wins the game.
        return msg("Stock {stock}, target {target}", **said)

    def move(self) -> Message | str:
        # Translators: {move} is in the game's notation, such as 9H x 4S 5D.
        return "" if self.shown_move is None else msg("Move: {move}", move=self.shown_move)

    def for_screen_readers(self, totals: _Totals) -> Iterator[Message | str]:
        """What the picture shows, line by line. Its title has the headline."""
        state = self.state
        yield msg("On the table: {cards}", cards=state.loose or "-")
        for build in state.builds:
            yield f"{self.build(build)}: {' | '.join(map(str, build.groups))}"
        for seat, hand in enumerate(state._hands):
            cards: object = cards_in(hand) or "-"
            if isinstance(state, View) and _is_hidden(state, seat):
                size = state.hand_sizes[seat]
                cards = plural_msg("{count} card face down", "{count} cards face down", size)
            yield f"{self.hand(seat)}: {cards}"
        for side, pile in enumerate(state.ordered_piles or ()):
            shown = " ".join(map(str, pile[:_SHOWN_OF_A_PILE]))
            yield f"{self.pile(side, len(pile))}: {shown or '-'}"
        headings = [*map(str, self.columns())]
        for side, numbers in enumerate(totals):
            yield f"{self.side(side)}: {', '.join(map('{} {}'.format, headings, numbers))}"
        yield from filter(None, [*self.carried(), self.stock(), self.move()])


class _Picture:
    """The parts of a picture, from the top down."""

    def __init__(self, state: Position, move: Move | None, captions: _Captions) -> None:
        self.state, self.captions = state, captions
        self.lit = NO_CARDS if move is None else move.targets | move.card
        self.hand_size = max(state.rules.hand_size, *state._board.opening.hand_sizes)
        self.hand_width = max(_MIN_HAND_WIDTH, self.held([BACK] * self.hand_size).width)

    def whole(self, totals: _Totals, height: int | None) -> Shape:
        state, players = self.state, self.state.rules.players
        near = state.seat if isinstance(state, PlayerView) else 0
        in_a_row = min(players - 1, max(1, (_INNER + _SPACE) // (self.hand_width + _SPACE)))
        room = (_INNER + _SPACE) // in_a_row - _SPACE
        others = [self.hand((near + step) % players, room) for step in range(1, players)]
        above = [label(self.captions.headline(), _INNER, WHITE, 16), flow(others, _INNER, _SPACE)]
        own = flow([self.hand(near, self.hand_width), self.scores(totals)], _INNER, _SPACE)
        below = [*self.piles(), own, self.footer()]
        taken = 2 * _MARGIN + sum(row.height + _SPACE for row in (*above, *below))
        table = self.table(max(_TABLE_HEIGHT, (height or 0) - taken))
        rows = column([*above, table, *below], _SPACE).padded(_MARGIN)
        return panel(scaled_to_fit(rows, _WIDTH, height or rows.height), _RIM)

    def faces(self, cards: Iterable[Card]) -> list[Shape]:
        return [face(card, card in self.lit) for card in cards]

    def held(self, cards: Sequence[Shape]) -> Shape:
        """Cards as they lie in a hand: fanned if the hands are large."""
        return fan(cards) if self.hand_size > _LARGEST_HAND_SPREAD_OUT else flow(cards, _INNER, 5)

    def hand(self, seat: int, width: int) -> Shape:
        state = self.state
        cards = self.faces(cards_in(state._hands[seat]))
        if isinstance(state, View) and _is_hidden(state, seat):
            cards = [BACK] * state.hand_sizes[seat]
        colour = GOLD if _is_moving(state, seat) else WHITE
        heading = label(self.captions.hand(seat), width, colour, 13)
        return column([heading, self.held(cards or [GAP])], 4)._replace(width=width)

    def table(self, height: int) -> Shape:
        loose, builds = self.faces(self.state.loose), [*map(self.build, self.state.builds)]
        if builds:  # level with the builds' cards, which lie under a heading
            loose = [Shape(card.width, card.height + 27, card.at(0, 27)) for card in loose]
        laid = flow_within([*loose, *builds] or [GAP], _ON_TABLE, height - 2 * _MARGIN, 7)
        return panel(laid.padded(_MARGIN), _FELT)

    def build(self, build: TableBuild) -> Shape:
        groups = [fan(self.faces(sorted(group, reverse=True))) for group in build.groups]
        heading = label(self.captions.build(build), _ON_TABLE - 14, WHITE, 12)
        return panel(column([heading, flow(groups, _ON_TABLE - 14, 7)], 4).padded(7), _SHADE)

    def piles(self) -> list[Shape]:
        """A row of the piles, if they lie face up."""
        piles = [self.pile(*each) for each in enumerate(self.state.ordered_piles or ())]
        return [flow(piles, _INNER, _SPACE)] if piles else []

    def pile(self, side: int, from_top: Sequence[Card]) -> Shape:
        heading = label(self.captions.pile(side, len(from_top)), _PILE_WIDTH, PALE, 12)
        cards = fan(self.faces(reversed(from_top[:_SHOWN_OF_A_PILE])) or [GAP])
        return panel(column([heading, cards], 4)._replace(width=_PILE_WIDTH).padded(7), _SHADE)

    def scores(self, totals: _Totals) -> Shape:
        """A row of totals for each side: beside the near hand if there is room, or below it."""
        beside = _INNER - self.hand_width - _SPACE
        width = beside if beside >= _MIN_SCORES_WIDTH else _INNER

        def row(name: object, cells: Sequence[object], colour: str, size: int) -> Shape:
            room = width - _NUMBER_WIDTH * len(cells)
            centred = [label(cell, _NUMBER_WIDTH, colour, size, "middle") for cell in cells]
            return flow([label(name, room, colour, size)._replace(width=room), *centred], width, 0)

        rows = [row("", self.captions.columns(), PALE, 11)]
        for side, numbers in enumerate(totals):
            colour = GOLD if side == self.state.winner else WHITE
            rows.append(row(self.captions.side(side), numbers, colour, 13))
        return column([*rows, *(label(c, width, PALE, 12) for c in self.captions.carried())], 4)

    def footer(self) -> Shape:
        room = _INNER - _STOCK_WIDTH
        move = label(shortened(str(self.captions.move()), _EMS_IN_A_MOVE), room, GOLD, 15)
        stock = label(self.captions.stock(), _STOCK_WIDTH, PALE, 13, "end")
        return flow([move._replace(width=room), stock], _INNER, 0)
