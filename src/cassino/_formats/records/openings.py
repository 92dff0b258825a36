"""Writing what a position is, in the lines that records and position lines share."""

from collections.abc import Iterable, Sequence

from ..._model.board import Board
from ..._model.cards import Card, Mask, cards_in
from ..._model.history import Opening
from ..._rules.dealing import is_dealt

Entries = dict[str, str]  # the text of each line, by its keyword


def is_composed(board: Board) -> bool:
    """Whether no deck could have opened its deal."""
    return not is_dealt(board.rules, board.opening)


def start_entries(opening: Opening) -> Entries:
    """Those that come before the first deal."""
    entries = {"Dealer": f"seat {opening.dealer}"}
    for key, points in (("Score", opening.scores), ("Carried", opening.carried)):
        if any(points):
            entries[key] = each(points)
    return entries


def public_entries(opening: Opening) -> Entries:
    """What everybody sees."""
    entries = {"Table": listed((*cards_in(opening.loose), *opening.builds))}
    if any(opening.piles):
        entries["Piles"] = each(map(listed, opening.ordered_piles or map(cards_in, opening.piles)))
    if any(opening.sweeps):
        entries["Sweeps"] = each(opening.sweeps)
    if opening.last_capturer is not None:
        entries["Last capture"] = f"seat {opening.last_capturer}"
    elif any(opening.piles):
        entries["Last capture"] = "nobody"
    entries["To move"] = f"seat {opening.to_move}"
    return entries | ({"Rest": "unseen"} if opening.rest_unseen else {})


def size_entries(opening: Opening, out_of_play: Mask, stock: Sequence[Card]) -> Entries:
    """What is known of the hidden cards. `stock` is empty unless its cards are known."""
    rest = "unseen" if opening.rest_unseen else listed(cards_in(out_of_play))
    in_stock = listed(stock) if stock else str(opening.stock_size)
    return {"Rest": rest, "Sizes": each(opening.hand_sizes), "Stock": in_stock}


def hands_text(known: Iterable[Mask], sizes: Sequence[int]) -> str:
    hands = zip(map(cards_in, known), sizes, strict=True)
    return each(listed([*hand, *"?" * (len(hand) < size)]) for hand, size in hands)


def listed(things: Iterable[object]) -> str:
    return " ".join(map(str, things)) or "-"


def each(things: Iterable[object]) -> str:
    """One for each seat or side."""
    return " / ".join(map(str, things))


def as_lines(entries: Entries) -> list[str]:
    return [f"{key}: {text}" for key, text in entries.items()]
