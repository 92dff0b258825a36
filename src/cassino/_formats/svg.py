"""A picture of a state or a view."""

from collections.abc import Iterable

from .._engine.position import Position, as_position
from .._engine.state import GameState
from .._engine.view import PlayerView
from .._model.arguments import wrong_type
from .._model.builds import TableBuild
from .._model.cards import Card
from .._model.cardset import NO_CARDS, CardSet, cards_in
from .._model.moves import KINDS, Move
from .svg_shapes import GOLD, PALE, WHITE, Shape, back, column, face, fan, flow, gap, label, panel

_WIDTH, _MARGIN = 700, 14
_INNER = _WIDTH - 2 * _MARGIN
_ON_TABLE = _INNER - 2 * _MARGIN
_WORDS_IN_A_LINE = 22
_RIM, _FELT, _SHADE = "#17492f", "#257049", "#1b5638"


def to_svg(state: GameState | PlayerView, *, move: Move | None = None) -> str:
    """Draw the hands, the table and the scores. A notebook does this for any state or view.

    :param state: A state, which shows every hand; or a view, which shows the backs of the others.
    :param move: A move to name in the picture. Those of its cards that are in sight are
        highlighted, so it may be the next move or the last one. It is not checked.
    :returns: An SVG document in ASCII, which can also stand inside HTML.
    :raises TypeError: If ``state`` is neither a state nor a view, or ``move`` is not a move.

    >>> to_svg(position(["9H 5H", "9S 2C"], "4C"), move=Build("5H", "4C", 9))
    '<svg ...</svg>'
    """
    return draw(as_position(state), move)


def draw(state: Position, move: Move | None = None) -> str:
    if not (move is None or isinstance(move, KINDS)):
        raise wrong_type("move", "a Trail, a Capture or a Build", move)
    lit = NO_CARDS if move is None else move.targets | move.card
    headline = state._headline().capitalize()
    players = state.rules.players
    near = state.seat if isinstance(state, PlayerView) else 0
    others = [_hand(state, (near + step) % players, lit) for step in range(1, players)]
    rows = [
        label(f"{headline}. Stock {state._board.stock_size}, target {state.rules.target}", size=16),
        flow(others, _INNER, 20),
        _table(state, lit),
        flow([_hand(state, near, lit), _scores(state)], _INNER, 20),
    ]
    if move is not None:
        words = f"Move: {move}".split()
        for start in range(0, len(words), _WORDS_IN_A_LINE):
            rows.append(label(" ".join(words[start : start + _WORDS_IN_A_LINE]), GOLD, 15))
    width, height, svg = panel(column(rows, 12), _MARGIN, _RIM, _WIDTH)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="Helvetica, Arial, sans-serif">'
        f"<title>Cassino: {headline}</title><desc>{state}</desc>{svg}</svg>"
    )


def _faces(cards: Iterable[Card], lit: CardSet) -> list[Shape]:
    return [face(card, card in lit) for card in cards]


def _hand(state: Position, seat: int, lit: CardSet) -> Shape:
    name = f"Seat {seat}"
    cards = _faces(cards_in(state._hands[seat]), lit)
    if isinstance(state, PlayerView):
        if seat == state.seat:
            name += " (you)"
        else:
            cards = [back()] * state.hand_sizes[seat]
    moving = seat == state.to_move and not state.deal_over
    name += ", dealer" * (seat == state.dealer) + ", to move" * moving
    return column([label(name, GOLD if moving else WHITE), flow(cards or [gap()], _INNER, 5)], 4)


def _table(state: Position, lit: CardSet) -> Shape:
    rows = []
    if state.loose or not state.builds:
        rows.append(flow(_faces(state.loose, lit) or [gap()], _ON_TABLE, 7))
    if state.builds:
        rows.append(flow([_build(build, lit) for build in state.builds], _ON_TABLE, 8))
    return panel(column(rows, 12), _MARGIN, _FELT, _INNER)


def _build(build: TableBuild, lit: CardSet) -> Shape:
    groups = [fan(_faces(sorted(group, reverse=True), lit)) for group in build.groups]
    name = label(f"Build {build.value}, seat {build.owner}", size=12)
    return panel(column([name, flow(groups, _ON_TABLE - 14, 7)], 4), 7, _SHADE)


def _scores(state: Position) -> Shape:
    lines = []
    for side, pile in enumerate(state.piles):
        who = (
            f"Side {side} (seats {side}, {side + 2})"
            if state.rules.partnerships
            else f"Seat {side}"
        )
        text = f"{who}: score {state.scores[side]}, pile {len(pile)}, sweeps {state.sweeps[side]}"
        lines.append(label(text, GOLD if side == state.winner else PALE))
    return column(lines, 4)
