"""Writing a game as text. docs/records.md is the specification."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from ..._common import instance, whole_number, wrong_type
from ..._engine.play import apply
from ..._engine.provenance import DealDeck, Provenance, Sighting
from ..._engine.setup import open_deal
from ..._engine.shuffle import shuffled_deck
from ..._engine.state import GameState, Position, as_position
from ..._engine.views import PlayerView, PublicView
from ..._model.board import Board
from ..._model.cards import Card, Mask, cards_in, mask_of, quote
from ..._model.errors import InvalidPositionError, NotationError
from ..._rules.dealing import deal_out, first_dealer, hand_sizes, is_dealt, seat_after
from .. import LONGEST_RECORD, MAX_TAGS, RECORD_VERSION, refuse_overlong
from .deals import filled
from .header import PLAYERS, players_tag
from .lexer import CURLED, WIDTH
from .position_line import (
    Entries,
    cards_text,
    each,
    hands_text,
    is_rest_open,
    listed,
    public_entries,
    start_entries,
)
from .reading import Record
from .rules_line import write_rules

_Comments = dict[int, str]  # of one deal, by the number of plays made

# A cache of the finished deals of the game that was written last, so that saving after every play
# costs only the current deal. It maps a deal's last board to its deck, seed and comments, and text.
_written: list[dict[Board, tuple[object, str]]] = [{}]


class _DealHeader(NamedTuple):
    """What a record tells of a deal's cards: its deck, the notes of it, or a marked guess."""

    kind: str  # what follows the deal's number: "", " from seed" or " composed"
    opening: list[str]  # the lines before the first play
    hands: dict[int, str]  # the Hands lines, by the number of plays made


def write_record(
    state: GameState | PlayerView | PublicView | Record,
    *,
    tags: Mapping[str, str] | None = None,
    comments: Mapping[tuple[int, int], str] | None = None,
) -> str:
    """Write a whole game, finished or not, as text that a person can read.

    A state's record shows every hidden card, and its seed the deals to come. A view's has only
    what the viewer knows. A made-up card is left out, or is marked as a guess.

    :param state: Any state or view, or a record with its tags, comments and seat.
    :param tags: Facts about the game, such as ``{"Date": "3 May"}``, each one line of text. They
        replace a record's own. ``Players`` has the seats' names, as in ``"North / South"``.
    :param comments: Text for any ``(deal, play)``, in place of a record's own. Both count from 1,
        and play 0 is before the deal's first.
    :returns: Text that :func:`read_records` reads in every later release. Tags and comments come
        back just as they are. All else is ASCII, in lines of up to 72 characters.
    :raises NotationError: If a tag has several lines, if ``Players`` has not one name for each
        seat, if a comment is on no play, or if the record would be too long to read.
    :raises InvalidPositionError: If the game has over 1000 deals.

    >>> print(write_record(apply(new_game(seed=1, deck=DECK), Trail("AS"))))
    Cassino record 5
    Rules: classic
    Seed: 1
    <BLANKLINE>
    Deal 1
    Deck: AC AD AH AS 2C ...
    Table: 3C 3D 3H 3S
    Hands: AC AD AH AS / 2C 2D 2H 2S
    Seat 0: AS
    <BLANKLINE>
    End: 1 play
    """
    seat = state.seat if isinstance(state, (Record, PlayerView)) else None
    if isinstance(state, Record):
        tags = state.tags if tags is None else tags
        comments = state.comments if comments is None else comments
        state = state.state
    refuse_overlong(as_position(state))
    rules, ends = state.rules, state._board.deal_ends()
    counts = [board.plays_made for board in ends]

    entries = {"Rules": write_rules(rules)}
    if isinstance(state, GameState) and (seed := state._given_seed()) is not None:
        entries["Seed"] = str(seed)
    if seat is not None:
        entries["View"] = f"seat {seat}"
    entries |= start_entries(first := ends[0].opening)
    if first.dealer == first_dealer(rules) and is_dealt(rules, first):
        del entries["Dealer"]

    lines = [f"Cassino record {RECORD_VERSION}", *_tag_lines(tags, rules.players), *_lines(entries)]
    scores = [*(end.opening.scores for end in ends[1:]), state.scores if state.deal_over else ()]
    deals = _deal_texts(state, ends, _comments_by_deal(comments, counts))
    for deal, score in zip(deals, scores, strict=True):
        lines += [deal, _folded(f"Score: {each(score)}")] if score else [deal]
    text = "\n".join([*lines, "", f"End: {sum(counts)} play{'s' * (sum(counts) != 1)}", ""])
    if len(text) > LONGEST_RECORD:
        raise NotationError(f"A record has at most {LONGEST_RECORD:,} characters.")
    return text


def _deal_texts(game: Position, ends: list[Board], comments: list[_Comments]) -> list[str]:
    """The text of each deal, without its score."""
    *earlier, last = ends
    if not isinstance(game, GameState):
        headers = [*(_of_notes(end, (), 0) for end in earlier), _of_view(game)]
        return [*map(_deal_text, ends, headers, comments)]
    seed, decks, known, texts = game._given_seed(), game._decks(), _written[0], {}
    for end, deck, said in zip(earlier, decks, comments, strict=False):
        made_from, text = known.get(end, (None, ""))
        if made_from != (deck, seed, said):
            text = _deal_text(end, _of_state(end, deck, 0, seed), said)
        texts[end] = (deck, seed, said), text
    _written[0] = dict(texts)
    header = _of_state(last, decks[-1], game._hidden(), seed)
    return [*(text for _, text in texts.values()), _deal_text(last, header, comments[-1])]


def _deal_text(end: Board, header: _DealHeader, comments: _Comments) -> str:
    earlier, dealer = end.earlier_deals, end.opening.dealer
    lines = [f"\nDeal {len(earlier) + 1}{header.kind}"]
    if earlier and dealer != seat_after(end.rules, earlier[-1]._opening.dealer):
        lines.append(f"Dealer: seat {dealer}")
    lines += header.opening
    for made, board in enumerate(end.chain()):
        hands = [header.hands[made]] if made in header.hands else []
        said = [*map(_comment_line, comments[made].split("\n"))] if made in comments else []
        lines += (_folded(str(board.last_play())), *said, *hands) if made else (*hands, *said)
    return "\n".join(lines)


def _of_view(view: Position) -> _DealHeader:
    """The header of a view's last deal: no deck, and only the hand cards that are not made up."""
    last, made_up = view._board, view._made_up()
    held = [Sighting(last.plays_made, at, hand & ~made_up) for at, hand in enumerate(view._hands)]
    hidden = None if is_rest_open(view) else view._hidden()
    return _of_notes(last, held if last.cards_in_hands else (), hidden)


def _of_state(end: Board, deck: DealDeck, hidden: Mask, seed: int | None) -> _DealHeader:
    """The header of a state's deal.

    That is the deal's original notes, if it has any, no play was added since, and reading them
    again would give the same deck. Otherwise it is the whole deck.
    """
    if deck.notes and deck.notes.plays == end.plays_made:
        sightings, (_, whole_stock) = deck.notes.sightings, deal_out(end.opening, deck.cards)
        # Notes without plays may have named the stock.
        for stock in [()] if end.plays_made else [(), whole_stock]:
            if filled(end, sightings, hidden, seed, stock) == deck:
                return _of_notes(end, sightings, hidden, stock)
    return _of_deck(end, deck, seed)


def _of_notes(
    end: Board, sightings: Iterable[Sighting], hidden: Mask | None, stock: Sequence[Card] = ()
) -> _DealHeader:
    """A header without a deck. `hidden` is the face-down cards in play, or None if not known."""
    seen: dict[int, list[Mask]] = {}
    for plays, seat, cards in sightings:
        seen.setdefault(plays, [0] * end.rules.players)[seat] |= cards
    boards, opening = end.chain(), end.opening
    hands = {made: _hands_line(known, boards[made]) for made, known in seen.items()}
    if is_dealt(end.rules, opening):
        return _DealHeader("", [f"Table: {cards_text(opening.loose)}"], hands)
    entries = public_entries(opening)
    if hidden is None or opening.rest_unseen:
        entries["Rest"] = "unseen"
    else:
        key = "Guessed rest" if opening.rest_made_up else "Rest"
        entries[key] = cards_text(end.face_down ^ hidden)
    entries["Sizes"] = each(opening.hand_sizes)
    entries["Stock"] = listed(stock) if stock else str(opening.stock_size)
    return _DealHeader(" composed", _lines(entries), hands)


def _of_deck(end: Board, deck: DealDeck, seed: int | None) -> _DealHeader:
    """A header with every card of the deal, and with marks on those that are made up."""
    rules, opening, (start, *boards) = end.rules, end.opening, end.chain()
    first = open_deal(start, deck, Provenance(0))
    states = accumulate((board.move for board in boards if board.move), apply, initial=first)
    hands = {
        made: _hands_line((hand & ~deck.made_up_after(made) for hand in now._hands), now._board)
        for made, now in enumerate(states)
        if not made or _is_new_round(now._board)
    }
    marks = [
        f"Made up: {row} until play {play}"
        for play, (before, after) in enumerate(pairwise((*deck.made_up, 0)), 1)
        for row in _rows([*cards_in(before & ~after)], 16)
    ]
    if is_dealt(rules, opening):
        rows = [f"{'Guessed deck' if marks else 'Deck'}: {row}" for row in _rows(deck.cards, 18)]
        number = len(end.earlier_deals) + 1
        from_seed = seed is not None and deck.cards == shuffled_deck(seed, number, rules.pack)
        table = f"Table: {cards_text(opening.loose)}"
        return _DealHeader(" from seed" * from_seed, [*rows, *marks, table], hands)
    entries, guessed = public_entries(opening), deck.made_up_after(0)
    if opening.rest_unseen:
        entries["Rest"] = "unseen"
    elif opening.rest_made_up:
        entries["Guessed rest"] = cards_text(start.face_down ^ first._hidden())
    if first.stock:
        entries["Guessed stock" if guessed & mask_of(first.stock) else "Stock"] = listed(
            first.stock
        )
    if guessed & sum(first._hands):
        entries["Guessed hands"] = hands_text(first._hands, opening.hand_sizes)
        del hands[0]
    return _DealHeader(" composed", [*_lines(entries), *marks], hands)


def _is_new_round(board: Board) -> bool:
    rules = board.rules
    was_dealt = board.previous is not None and board.previous.stock_size > board.stock_size
    is_full = board.cards_in_hands == rules.hand_size * rules.players
    return not rules.draw and board.ending is None and (was_dealt or is_full)


def _hands_line(known: Iterable[Mask], board: Board) -> str:
    return _folded(f"Hands: {hands_text(known, hand_sizes(board))}")


def _rows(cards: Sequence[Card], size: int) -> list[str]:
    return [listed(cards[at : at + size]) for at in range(0, len(cards), size)]


def _lines(entries: Entries) -> list[str]:
    return [_folded(f"{key}: {text}") for key, text in entries.items()]


def _folded(line: str) -> str:
    """The line within the width: broken after a comma of the rules, or else with a backslash."""
    if len(line) <= WIDTH:
        return line
    if (comma := line.rfind(", ", 0, WIDTH + 1)) > 0:
        return f"{line[: comma + 1]}\n{_folded(' ' + line[comma + 1 :])}"
    cut = max(line.rfind(sign, 20, WIDTH - 1) for sign in " +|") + 1 or WIDTH - 1  # or in a number
    cut -= line[cut] == " "  # which would be lost in the indentation
    return f"{line[:cut]}\\\n{_folded('  ' + line[cut:])}"


def _items(given: object, name: str) -> Iterable[tuple[object, object]]:
    if given is not None and not isinstance(given, Mapping):
        raise wrong_type(name, "a mapping", given)
    return () if given is None else given.items()


def _tag_lines(tags: object, players: int) -> Iterator[str]:
    """The tags, checked. They are in quotes, so that they can be taken for nothing else."""
    for count, (key, value) in enumerate(_items(tags, "tags"), 1):
        name, text = instance(key, str, "a tag's name"), instance(value, str, "a tag")
        if count > MAX_TAGS:
            raise NotationError(f"A record has at most {MAX_TAGS} tags.")
        if text.splitlines() not in ([], [text]):
            raise NotationError(f"The tag {quote(name)} must be one line of text.")
        if name == PLAYERS and players_tag(text, players) != text:
            raise NotationError(f"Put ' / ' between the names in {quote(text)}.")
        yield f"{_in_quotes(name)}: {_in_quotes(text)}"


def _comment_line(text: str) -> str:
    """One line of a comment: in quotes if it is long, or if a part of it could be misread."""
    is_plain = (
        text.isprintable() and text == text.strip().lstrip(CURLED + '"') != "" and "#" not in text
    )
    line = f"Comment: {text}"
    return line if is_plain and len(line) <= WIDTH else f"Comment: {_in_quotes(text)}"


def _in_quotes(text: str) -> str:
    escaped = json.dumps(text, ensure_ascii=False)
    escaped = "".join(c if c.isprintable() else json.dumps(c)[1:-1] for c in escaped)
    if json.loads(escaped) != text:
        raise NotationError(f"{quote(text)} is not valid Unicode.")
    return escaped


def _comments_by_deal(comments: object, counts: list[int]) -> list[_Comments]:
    """Each deal's comments, checked against its number of plays."""
    checked: list[_Comments] = [{} for _ in counts]
    for key, text in _items(comments, "comments"):
        if not (isinstance(key, tuple) and len(key) == 2):
            raise wrong_type("a comment's key", "a pair (deal, play)", key)
        deal = whole_number(key[0], "a comment's deal", error=InvalidPositionError)
        play = whole_number(key[1], "its play", error=InvalidPositionError)
        if not (1 <= deal <= len(counts) and 0 <= play <= counts[deal - 1]):
            raise NotationError(
                f"A comment is on play {play} of deal {deal}, but the game has no such play. "
                "Both count from 1, and play 0 is before the first."
            )
        checked[deal - 1][play] = instance(text, str, "a comment")
    return checked
