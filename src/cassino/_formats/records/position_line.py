"""A position as text: the lines that open a composed deal, and the same in one line."""

import re
from collections.abc import Iterable, Sequence
from functools import partial

from ..._common import instance
from ..._engine.provenance import Provenance
from ..._engine.setup import Setup, composed_state, sole_capturer
from ..._engine.shuffle import as_seed
from ..._engine.state import GameState, Position, as_position
from ..._engine.views import PlayerView, PublicView
from ..._model.board import Board
from ..._model.cards import Card, Mask, cards_in, mask_of, quote
from ..._model.errors import InvalidPositionError, NotationError
from ..._model.history import NOTHING_CARRIED, Opening
from ..._model.notation import WrittenBuild, read_table
from ..._model.presets import CLASSIC
from ..._rules.dealing import hand_sizes, plays_last, refuse_outside_pack
from .. import LONGEST_POSITION
from .header import Header, read_settings, spelt_out
from .lexer import (
    COMPOSING,
    SETTINGS,
    LinesByKey,
    distinct_cards,
    read_hands,
    read_line,
    read_numbers,
    unpunctuated,
)
from .rules_line import read_rules, write_rules

Entries = dict[str, str]  # the text of each line, by its keyword

_VERSION = 4  # a position line names no version, so it is always read as this version of a record
_ORDER = ("Rules", "Table", "Hands", "Sizes", "Stock")  # the parts that are written first
_KEYS = frozenset((*SETTINGS, *COMPOSING, "CARRIED", "TABLE", "HANDS")) - {"VIEW"}
# Any of those keywords, in any case and spacing: "Table", "to  move".
_KEY = rf"(?i:{'|'.join(sorted(_KEYS))})\b".replace(" ", r"\s+")


def write_position(state: GameState | PlayerView | PublicView) -> str:
    """Write a position as one line that a person can read and type, without its history.

    :param state: A state or a view. The line has a ``?`` or a count in place of the cards that a
        view cannot see, and of those that are :attr:`~GameState.made_up`.
    :returns: A line of ASCII for :func:`read_position`, with only what is not the default.
    :raises InvalidPositionError: If the deal is over.

    >>> state = position(["9H 5H", "9S 2C"], "4C 9[5D+4H]@1", ROYAL)
    >>> write_position(state)
    'Rules: royal; Table: 4C 9[5D+4H]@1; Hands: 5H 9H / 2C 9S'
    >>> write_position(player_view(new_game(seed=3), 0))
    'Table: 2C 7C 8H JC; Hands: 4C 5D 9C QD / ?; Sizes: 4 / 4; Stock: 40'
    """
    board = as_position(state)._board
    if board.ending is not None:
        raise InvalidPositionError("The deal is over, so there is no position. Write its record.")
    made_up, sizes = state._made_up(), hand_sizes(board)
    stock = state.stock if isinstance(state, GameState) else ()
    stock = () if made_up and made_up & mask_of(stock) else stock
    hands = hands_text([hand & ~made_up for hand in state._hands], sizes)
    entries = dict.fromkeys(_ORDER, "") | public_entries(board)
    entries |= {"Rules": write_rules(board.rules), "Hands": hands}
    entries["Sizes"] = each(sizes) if "?" in hands else ""
    entries["Stock"] = listed(stock) if stock else str(board.stock_size)
    is_open = "?" in hands or len(stock) < board.stock_size
    if is_rest_open(state):
        entries["Rest"] = "" if is_open else "unseen"
    elif is_open and (out_of_play := board.face_down ^ state._hidden()):
        entries["Rest"] = cards_text(out_of_play)
    entries |= start_entries(board.opening)

    usual = {"Rules": "classic", "Table": "-", "Stock": "0", "To move": "seat 0"}
    usual["Dealer"] = f"seat {plays_last(board.to_move, sizes, board.stock_size)}"
    usual["Last capture"] = f"seat {sole_capturer(board.piles)}"
    return "; ".join(
        [f"{k}: {text}" for k, text in entries.items() if text not in ("", usual.get(k))]
    )


def is_rest_open(state: Position) -> bool:
    """Whether it is unknown, or so far only a guess, which cards are out of play."""
    return state._board.opening.rest_unseen or state._is_rest_made_up()


def start_entries(opening: Opening) -> Entries:
    """The lines for the dealer, and for any scores and carried points from before the deal."""
    entries = {"Dealer": f"seat {opening.dealer}"}
    for key, points in (("Score", opening.scores), ("Carried", opening.carried)):
        if any(points):
            entries[key] = each(points)
    return entries


def public_entries(board: Board | Opening) -> Entries:
    """The lines for the table, the piles, the sweeps, the last capture and the seat to move."""
    table = " ".join(map(str, (cards_in(board.loose), *board.builds)))
    entries = {"Table": table.strip() or "-"}
    if any(board.piles):
        piles = map(listed, board.ordered_piles) if board.ordered_piles else None
        entries["Piles"] = " / ".join(piles or map(cards_text, board.piles))
    if any(board.sweeps):
        entries["Sweeps"] = each(board.sweeps)
    if board.last_capturer is not None:
        entries["Last capture"] = f"seat {board.last_capturer}"
    elif any(board.piles):
        entries["Last capture"] = "nobody"
    entries["To move"] = f"seat {board.to_move}"
    return entries


def hands_text(known: Iterable[Mask], sizes: Sequence[int]) -> str:
    """Each seat's known cards, with a ? if it holds more."""
    return " / ".join(
        [
            f"{cards_in(hand)} ?".lstrip() if hand.bit_count() < size else cards_text(hand)
            for hand, size in zip(known, sizes, strict=True)
        ]
    )


def cards_text(cards: Mask) -> str:
    return str(cards_in(cards)) or "-"


def listed(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards)) or "-"


def each(numbers: Iterable[int]) -> str:
    """The text of a number for each seat or side, such as "7 / 4"."""
    return " / ".join(map(str, numbers))


def read_position(text: str, *, seed: int | None = None) -> GameState:
    """Read a line that :func:`write_position` wrote or a person typed.

    :param text: The lines of a :doc:`puzzle's record </records>`, in any order, with semicolons
        between them. It may be wrapped over several lines, or stand in backticks or a code fence.
    :param seed: Fixes the cards that the line leaves open, and later deals. By default it is the
        line's own ``Seed``. Without either, those cards are dealt afresh each time.
    :returns: The state, checked as :func:`position` checks. Cards that the line leaves open are its
        :attr:`~GameState.made_up`.
    :raises NotationError: If the line cannot be read, or its position is impossible.

    >>> state = read_position("Table: 4C 9D; Hands: 9H 5H / ?; Sizes: 2 / 2")
    >>> state.hands[0], state.made_up == state.hands[1]
    (CardSet('5H 9H'), True)
    """
    if len(instance(text, str, "text")) > LONGEST_POSITION:
        raise NotationError(f"A position has at most {LONGEST_POSITION:,} characters.")
    given = LinesByKey(filter(None, [read_line(0, part, _VERSION) for part in _parts(text)]))
    for part in given.values():
        if part.key not in _KEYS:
            raise part.error("This is no part of a position, such as 'Table: 4C; Hands: 9H / 2C'.")
    rules = CLASSIC
    if ruled := given.get("RULES"):
        rules = spelt_out(ruled).read(partial(read_rules, needs_plus=False))
    header = read_settings(Header(_VERSION, rules, ()), given)
    seed = header.seed if seed is None else seed
    provenance = Provenance(as_seed(seed), has_given_seed=seed is not None)
    try:
        state = composed_state(read_setup(header, given), provenance)
    except InvalidPositionError as error:
        raise NotationError(str(error)) from error
    return state._without_seed() if seed is None else state


def _parts(text: str) -> list[str]:
    """Split a line at its semicolons, after undoing what a chat or an e-mail may have added."""
    if not text.isprintable() or "#" in text:
        # Drop the "> " of a quoted reply and code fences, and then hashtags: "#puzzle Table: 4C".
        text = re.sub(r"(?m)^[ >]*(?:(?:```|~~~)[a-z]*$)?", "", "\n".join(text.splitlines()))
        text = re.sub(rf"(?<!\S)(?:#(?!{_KEY})\w+\s+)+(?=`*{_KEY})", "", text)
        for remark in re.findall("#[^;\n]*", text):
            if re.search(rf"\b{_KEY}|=", remark):
                raise NotationError(f"The remark {quote(remark)} would hide a part. Delete the #.")
        # A line break ends a part only before a keyword, and "table size=2" goes on with the rules.
        text = re.sub(r",\s*\n(?=[\w -]+=)", ", ", re.sub("#[^;\n]*", "", text))
        text = re.sub(rf"\n(?=[^\w\n;]*{_KEY})", ";", text).replace("\n", " ")
    return text.split(";")


def read_setup(header: Header, given: LinesByKey) -> Setup:
    """The position that the lines give, not yet checked."""
    rules, read = header.rules, given.read
    hands = read("HANDS", lambda text: read_hands(text, rules.players))
    sizes = read("SIZES", lambda text: read_numbers(text, rules.players))
    loose, builds = read("TABLE", _read_table) or ([], [])
    is_whole = hands is not None and all(whole for _, whole in hands)
    if sizes is None and not is_whole:
        raise NotationError(
            "Name every card of every hand in a Hands line. Or else give numbers of cards, "
            "as in 'Sizes: 2 / 2' and 'Stock: 16'."
        )
    hands = hands or [([], False)] * rules.players
    for (cards, whole), size in zip(hands, sizes or (), strict=False):
        if len(cards) > size or (whole and len(cards) < size):
            raise given["SIZES"].error("These are not the sizes of the hands.")
    stock, stock_size = read("STOCK", _read_stock) or ([], 0)
    piles = read("PILES", lambda text: _read_piles(text, rules.side_count))
    piles = piles or [[]] * rules.side_count
    nothing = (0,) * rules.side_count
    rest = read("REST", lambda text: None if text == "UNSEEN" else distinct_cards(text))
    is_open = not is_whole or len(stock) < stock_size
    setup = Setup(
        rules=rules,
        hands=[cards for cards, _ in hands],
        hand_sizes=sizes or tuple([len(cards) for cards, _ in hands]),
        stock=stock,
        stock_size=stock_size,
        loose=loose,
        builds=builds,
        piles=piles,
        sweeps=read("SWEEPS", lambda text: read_numbers(text, rules.side_count)) or nothing,
        last_capturer=_last_capturer(header, given, piles),
        to_move=read("TO MOVE", header.read_seat) or 0,
        dealer=header.dealer,
        scores=header.scores or nothing,
        carried=header.carried or NOTHING_CARRIED,
        rest_unseen=rest is None and ("REST" in given or is_open),
        out_of_play=mask_of(rest or ()),
    )
    if rest is not None:
        given["REST"].read(lambda _: _check_rest(setup))
    return setup


def _read_stock(text: str) -> tuple[list[Card], int]:
    if len(text) < 4 and text.isascii() and text.isdigit():
        return [], int(text)
    return (cards := distinct_cards(text)), len(cards)


def _read_table(text: str) -> tuple[list[Card], list[WrittenBuild]]:
    return read_table(unpunctuated(text)) if "[" in text else (distinct_cards(text), [])


def _read_piles(text: str, sides: int) -> list[list[Card]]:
    if "?" in text:
        raise NotationError("Name every card of each pile.")
    return [cards for cards, _ in read_hands(text, sides, "piles")]


def _last_capturer(header: Header, given: LinesByKey, piles: list[list[Card]]) -> int | None:
    if line := given.get("LAST CAPTURE"):
        return None if line.text == "NOBODY" else line.read(header.read_seat)
    if header.version < 4:  # where the default was nobody
        return None
    if any(piles) and sole_capturer(piles) is None:
        raise given["PILES"].error(
            "Several sides have piles, so say who captured last and would get the cards left on "
            "the table, as in 'Last capture: seat 0'."
        )
    return sole_capturer(piles)


def _check_rest(setup: Setup) -> None:
    """Refuse a list of the cards out of play that is not all that is left over."""
    unnamed, rest = setup.rules.pack.cards.mask & ~mask_of(setup.named()), setup.out_of_play
    if not setup.to_draw and rest != unnamed:
        raise NotationError(f"The cards left over are {cards_in(unnamed) or 'none'}.")
    refuse_outside_pack(setup.rules, rest)
    if in_play := rest & ~unnamed:
        raise NotationError(f"{cards_in(in_play)} cannot be both in play and out of it.")
    if 0 <= (left := unnamed.bit_count() - setup.to_draw) != rest.bit_count():
        raise NotationError(f"{left} cards are left over, not {rest.bit_count()}.")
