"""Chapter 14: stealing. A stolen card is a target like any other, of a capture or a build."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from .._model.board import Board
from .._model.cards import Card, Mask, cards_in, mask_of
from .._model.description import needs_base
from .._model.language import msg, plural_msg, sentences
from .._model.refusals import Reason, refusal
from .._model.values import HIGH_ACE, ValuedCard, ValueSet
from .._sums.partitions import (
    ACE_GAIN,
    NO_ITEMS,
    Apart,
    Groups,
    Item,
    PartitionQuery,
    has_total,
    items_of,
    with_any_of,
    worths_of,
)
from .._sums.splitting import split_apart
from .table import MovePattern, does_not_add_up, groups_of


def patterns(board: Board, plain: Sequence[MovePattern], totals: ValueSet) -> list[MovePattern]:
    """Clause 14.2: each capture or build of the table's cards may also take runs from the piles."""
    piles = _open_piles(board)
    return [
        MovePattern(pattern.kind, pattern.card, _with_stolen(board, pattern.targets, stolen))
        for pattern in (plain if piles else ())
        if pattern.targets.shape is not Groups.ONE  # which leaves no group for a base
        for stolen in _runs(board, piles, pattern.targets, totals)
    ]


def _open_piles(board: Board) -> list[tuple[Card, ...]]:
    """Clause 14.2: the piles that the mover may steal from, which are the other sides'."""
    own = board.side_of(board.to_move)
    return [pile for side, pile in enumerate(board.ordered_piles) if pile and side != own]


def _runs(
    board: Board, piles: Sequence[Sequence[Card]], query: PartitionQuery, totals: ValueSet
) -> Iterator[tuple[ValuedCard, ...]]:
    """Each way to take a run from some of the piles, as far as the table might make up groups."""
    value = query.value
    totals = with_any_of(totals | NO_ITEMS, worths_of(query.start, query.high_aces))
    from_aces = 4 * ACE_GAIN if query.high_aces and value > HIGH_ACE else 0
    found: list[tuple[ValuedCard, ...]] = [()]
    fillers = None
    for pile in piles:
        for stolen in found[:]:
            for card in pile:
                top = board.valuation.cards[card.index]
                if not any(has_total(totals, value - each) for each in top.table_values):
                    break
                if stolen:
                    fillers = fillers or _fillers(board, query)
                    gaps = [value - c.worth for c in (*stolen, top) if value not in c.table_values]
                    if len(gaps) > len(fillers) or sum(gaps) > sum(fillers) + from_aces:
                        break
                stolen += (top,)
                found.append(stolen)
                yield stolen


def _fillers(board: Board, query: PartitionQuery) -> list[int]:
    """The worths of all that could share a group with a pile card."""
    items = *items_of(board.loose), *query.extras, Item(query.start, 0)
    return [item.worth for item in items if 0 < item.worth < query.value]


def _with_stolen(
    board: Board, query: PartitionQuery, stolen: Sequence[ValuedCard]
) -> PartitionQuery:
    """Clauses 14.3 and 14.4: the query, with these cards stolen too.

    What it has `taken` so far is builds, which are a base.
    """
    value, start, taken = query.value, query.start, query.taken
    apart = tuple([card.worth for card in stolen])
    if any(build._cards & taken and build.value != value for build in board.builds):
        start, apart = 0, (start, *apart)  # the group that raises
    cards = sum([card.mask for card in stolen])
    shape = Apart(apart, needs_free_group=not taken)
    others = query.extras, query.compulsory, shape, query.not_at
    return PartitionQuery(value, query.high_aces, start, taken | cards, *others)


def stolen_among(board: Board, targets: Mask) -> Mask:
    """Clause 14.2: the targets that lie in piles, if they are runs from the top of the others'."""
    stolen = targets & sum(board.piles)
    if not stolen:
        return 0
    if strays := cards_in(targets & ~board.face_up):
        message = plural_msg(
            "{cards} is not on the table or in a pile.",
            "{cards} are not on the table or in a pile.",
            len(strays),
            cards=strays,
        )
        raise refusal(Reason.NOT_ON_TABLE, message, strays.mask)
    if own := stolen & board.piles[board.side_of(board.to_move)]:
        message = msg("You cannot steal {cards} from your own pile.", cards=cards_in(own))
        raise refusal(Reason.OWN_PILE, message, own)
    for pile in _open_piles(board):
        _check_run(pile, stolen)
    if stolen == targets:
        message = msg("A steal needs a base on the table, and you have chosen only pile cards.")
        raise refusal(Reason.NO_BASE, message, stolen)
    return stolen


def _check_run(pile: Sequence[Card], stolen: Mask) -> None:
    wanted = cards_in(stolen)
    if deepest := next((card for card in reversed(pile) if card in wanted), None):
        above = takewhile(lambda card: card is not deepest, pile)
        if cover := [card for card in above if card not in wanted]:
            said = {"card": deepest, "cards": " ".join(map(str, cover))}
            message = msg(
                "{card} is covered by {cards}: a pile is stolen from the top down.", **said
            )
            raise refusal(Reason.COVERED, message, mask_of(cover))


def groups(
    board: Board,
    loose: Mask,
    others: Sequence[Item],
    stolen: Mask,
    value: int,
    *,
    has_base: bool,
    raising: Item | None = None,
    taker: Card | None = None,
) -> tuple[Mask, ...]:
    """Clauses 14.3 and 14.4: the groups of a move that steals, if it is legal.

    `has_base` says that the move takes a build, which is a base.
    """
    items, pile_cards = [*items_of(loose), *others], items_of(stolen)
    raised = [] if raising is None else [raising]
    high_aces = board.valuation.high_aces
    base = 0 if has_base else board.table
    if found := split_apart(items, pile_cards + raised, value, high_aces, base):
        return found

    if groups_of(board.valuation, loose | stolen, [*others, *raised], value) is None:
        cards = loose | stolen | sum(item.cards for item in (*others, *raised))
        raise does_not_add_up(board.valuation, cards, value, taker)
    if not split_apart(items + raised, pile_cards, value, high_aces):
        message = msg(
            "Each group of {value} may have only one pile card, but here one has two.", value=value
        )
        raise refusal(Reason.PILE_CARDS_TOGETHER, message, stolen, value)
    if raised:
        message = msg("A pile card cannot help to raise a build: it needs a group of its own.")
        raise refusal(Reason.RAISES_WITH_PILE_CARD, message, stolen, value)
    cannot = msg("You cannot steal {cards} like this.", cards=cards_in(stolen))
    message = sentences(cannot, needs_base(board.rules.building))
    raise refusal(Reason.NO_BASE, message, stolen, value)


def lift(board: Board, stolen: Mask) -> None:
    """Clause 14.6: take the stolen cards off their piles."""
    board.ordered_piles = tuple(
        [
            in_order[(pile & stolen).bit_count() :]
            for pile, in_order in zip(board.piles, board.ordered_piles, strict=True)
        ]
    )
    board.piles = tuple([pile & ~stolen for pile in board.piles])


def stack(board: Board, seat: int, taken: Mask, played: Mask = 0) -> None:
    """Clause 14.1: what is taken goes on the pile highest first, and the played card on top."""
    piles, side = [*board.ordered_piles], board.side_of(seat)
    piles[side] = (*cards_in(played), *cards_in(taken), *piles[side])
    board.ordered_piles = tuple(piles)
