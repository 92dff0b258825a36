"""A position in one line: the lines of a composed record, with semicolons between them."""

from ..._common import instance
from ..._engine.states.base import as_position
from ..._engine.states.game_state import GameState
from ..._engine.states.views import PlayerView, PublicView
from ..._model.cardset import mask_of
from ..._model.errors import InvalidPositionError, NotationError
from ..._rules.dealing import hand_sizes
from ..limits import LONGEST_POSITION
from .composed import read_composed
from .deals import play_deal
from .heading import read_heading
from .lines import COMPOSING, SETTINGS, by_key, read_lines
from .openings import as_lines, hands_text, listed, public_entries, size_entries, start_entries
from .rules import write_rules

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
    sizes = hand_sizes(board)
    shared = ("to_move", "stock_size", "loose", "builds", "piles", "sweeps", "last_capturer")
    now = board.opening._replace(
        hand_sizes=sizes,
        ordered_piles=board.ordered_piles,
        **{name: getattr(board, name) for name in shared},
    )
    made_up, stock = (state.made_up, state.stock) if isinstance(state, GameState) else ((), ())
    hands = hands_text((hand & ~mask_of(made_up) for hand in state._hands), sizes)
    entries = {"Rules": write_rules(state.rules), "Hands": hands, **public_entries(now)}
    entries |= size_entries(now, board.face_down ^ state._hidden()) | start_entries(now)
    if stock and {*stock}.isdisjoint(made_up):
        entries["Stock"] = listed(stock)

    usual = {"Rules": "classic", "Table": "-", "Stock": "0", "To move": "seat 0", "Rest": "-"}
    plays_last = (now.to_move + sum(sizes) + now.stock_size - 1) % len(sizes)
    usual["Dealer"] = f"seat {plays_last}"
    if len(takers := [side for side, pile in enumerate(now.piles) if pile]) == 1:
        usual["Last capture"] = f"seat {takers[0]}"
    if "?" in hands or (now.stock_size and entries["Stock"].isdecimal()):
        if now.rest_unseen:
            usual["Rest"] = "unseen"
    elif not now.rest_unseen:
        usual["Rest"] = entries["Rest"]
    if "?" not in hands:
        usual["Sizes"] = entries["Sizes"]
    entries = {key: entries[key] for key in (*_ORDER, *entries) if entries[key] != usual.get(key)}
    return "; ".join(as_lines(entries))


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
    by_key(parts)
    settings = [part for part in parts if part.key in (*SETTINGS, "CARRIED")]
    heading = read_heading([], settings)
    try:
        state, later = read_composed(heading, [(p, None) for p in parts if p not in settings])
    except InvalidPositionError as error:
        raise NotationError(str(error)) from error
    state = play_deal(heading, state, later, {})
    return state._without_seed() if heading.seed is None else state
