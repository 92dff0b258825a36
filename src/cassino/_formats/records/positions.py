"""A position in one line: the lines of a composed record, with semicolons between them."""

from ..._common import instance
from ..._engine.state import GameState, as_position
from ..._engine.views import PlayerView, PublicView
from ..._model.cards import NO_CARDS, Card
from ..._model.errors import InvalidPositionError, NotationError
from ..._model.history import Opening
from ..._rules.dealing import hand_sizes, plays_last
from .. import LONGEST_POSITION
from .composed import read_composed
from .heading import read_heading
from .lines import COMPOSING, SETTINGS, Given, read_lines
from .openings import Entries, as_lines, hands_text, public_entries, size_entries, start_entries
from .rules_line import write_rules

_ORDER = ("Rules", "Table", "Hands", "Sizes", "Stock")  # of the first parts
_KEYS = {*SETTINGS, *COMPOSING, "CARRIED", "TABLE", "HANDS"} - {"VIEW"}


def write_position(state: GameState | PlayerView | PublicView) -> str:
    """Write a position as one line that a person can read and type, without its history.

    :param state: A state or a view. The line has no card that a view cannot see, and none of a
        state's :attr:`~GameState.made_up`.
    :returns: A line of ASCII for :func:`read_position`, with only what is not the default.
    :raises InvalidPositionError: If the deal is over.

    >>> state = position(["9H 5H", "9S 2C"], "4C 9[5D+4H]@1", ROYAL)
    >>> write_position(state)
    'Rules: royal; Table: 4C 9[5D+4H]@1; Hands: 5H 9H / 2C 9S'
    >>> write_position(player_view(new_game(seed=3), 0))
    'Table: 2C 7C 8H JC; Hands: 4C 5D 9C QD / ?; Sizes: 4 / 4; Stock: 40'
    """
    board = as_position(state)._board
    if state.deal_over:
        raise InvalidPositionError("The deal is over, so there is no position. Write its record.")
    now = board.opening._replace(
        to_move=board.to_move,
        hand_sizes=hand_sizes(board),
        stock_size=board.stock_size,
        loose=board.loose,
        builds=board.builds,
        piles=board.piles,
        sweeps=board.sweeps,
        last_capturer=board.last_capturer,
        ordered_piles=board.ordered_piles,
    )
    out_of_play = board.face_down ^ state._hidden()
    made_up, stock = NO_CARDS, tuple[Card, ...]()
    if isinstance(state, GameState):
        made_up, stock = state.made_up, state.stock
        # Unless notes gave them, the cards out of play may be only those that were not drawn.
        if made_up and not state._decks()[-1].notes and out_of_play:
            now = now._replace(rest_unseen=True)
    known = (hand & ~made_up.mask for hand in state._hands)
    entries = {
        "Rules": write_rules(state.rules),
        "Hands": hands_text(known, now.hand_sizes),
        **public_entries(now),
        **size_entries(now, out_of_play, stock if made_up.isdisjoint(stock) else ()),
        **start_entries(now),
    }
    usual = _defaults(now, entries)
    entries = {key: entries[key] for key in (*_ORDER, *entries) if entries[key] != usual.get(key)}
    return "; ".join(as_lines(entries))


def _defaults(now: Opening, entries: Entries) -> Entries:
    """What the reader takes for granted, given the other entries."""
    usual = {"Rules": "classic", "Table": "-", "Stock": "0", "To move": "seat 0"}
    usual["Dealer"] = f"seat {plays_last(now.to_move, now.hand_sizes, now.stock_size)}"
    if len(takers := [side for side, pile in enumerate(now.piles) if pile]) == 1:
        usual["Last capture"] = f"seat {takers[0]}"
    if "?" not in entries["Hands"]:
        usual["Sizes"] = entries["Sizes"]
    is_open = "?" in entries["Hands"] or (now.stock_size > 0 and entries["Stock"].isdecimal())
    if is_open == now.rest_unseen or entries["Rest"] == "-":
        usual["Rest"] = entries["Rest"]
    return usual


def read_position(text: str) -> GameState:
    """Read a line that :func:`write_position` wrote or a person typed.

    :param text: The lines of a composed record, in any order, with semicolons between them.
    :returns: The state, checked as :func:`position` checks. Cards that the line leaves open are its
        :attr:`~GameState.made_up`.
    :raises NotationError: If the line cannot be read, or its position is impossible.

    >>> state = read_position("Table: 4C 9D; Hands: 9H 5H / ?; Sizes: 2 / 2")
    >>> state.hands[0], state.made_up == state.hands[1]
    (CardSet('5H 9H'), True)
    """
    if len(instance(text, str, "text")) > LONGEST_POSITION:
        raise NotationError(f"A position has at most {LONGEST_POSITION:,} characters.")
    parts = [part._replace(number=0) for part in read_lines(text.replace(";", "\n"))]
    for part in parts:
        if part.key not in _KEYS:
            raise part.error("This is no part of a position, such as 'Table: 4C; Hands: 9H / 2C'.")
    settings = [part for part in Given(parts).values() if part.key in (*SETTINGS, "CARRIED")]
    heading = read_heading([], settings)
    try:
        state = read_composed(heading, parts, [])
    except InvalidPositionError as error:
        raise NotationError(str(error)) from error
    return state._without_seed() if heading.seed is None else state
