"""A game as text. docs/records.md is the specification."""

import json
from collections.abc import Iterable, Iterator, Mapping

from ..._common import instance, whole_number, wrong_type
from ..._engine.state import GameState, as_position
from ..._engine.views import PlayerView, PublicView
from ..._model.board import Board
from ..._model.cards import quote
from ..._model.errors import InvalidPositionError, NotationError
from ..._rules.dealing import first_dealer, seat_after
from .. import LONGEST_RECORD, MAX_TAGS, RECORD_VERSION, refuse_overlong
from .accounts import Account, accounts_of
from .openings import as_lines, each, is_composed, start_entries
from .record import Record
from .rules_line import write_rules
from .tags import PLAYERS, players_tag

_Comments = Mapping[tuple[int, int], str]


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
    :param tags: One line of text for each name, in place of a record's own. ``Players`` is the
        seats' names, with a space, a slash and a space between.
    :param comments: Text for any ``(deal, play)``, in place of a record's own. Both count from 1,
        and play 0 is before the deal's first.
    :returns: Lines that :func:`read_records` reads in every later release. They are ASCII, but for
        the tags and comments, which come back just as they are.
    :raises NotationError: If a tag has several lines, if ``Players`` has not one name for each
        seat, if a comment is on no play, or if the record would be too long to read.
    :raises InvalidPositionError: If the game has over 1000 deals.

    >>> print(write_record(apply(new_game(seed=1, deck=DECK), Trail("AS"))))
    Cassino record 4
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
    remarks = _checked(comments, counts)

    entries = {"Rules": write_rules(rules)}
    if isinstance(state, GameState) and (seed := state._given_seed()) is not None:
        entries["Seed"] = str(seed)
    if seat is not None:
        entries["View"] = f"seat {seat}"
    entries |= start_entries(ends[0].opening)
    if ends[0].opening.dealer == first_dealer(rules) and not is_composed(ends[0]):
        del entries["Dealer"]

    lines = [f"Cassino record {RECORD_VERSION}", *_tag_lines(tags, rules.players)]
    lines += as_lines(entries)
    scores = [*(end.opening.scores for end in ends[1:]), state.scores if state.deal_over else ()]
    for end, account, score in zip(ends, accounts_of(state), scores, strict=True):
        lines += _deal_lines(end, account, remarks)
        lines += [f"Score: {each(score)}"] if score else []
    text = "\n".join([*lines, "", f"End: {sum(counts)} play{'s' * (sum(counts) != 1)}", ""])
    if len(text) > LONGEST_RECORD:
        raise NotationError(f"A record has at most {LONGEST_RECORD:,} characters.")
    return text


def _items(given: object, name: str) -> Iterable[tuple[object, object]]:
    if given is not None and not isinstance(given, Mapping):
        raise wrong_type(name, "a mapping", given)
    return () if given is None else given.items()


def _tag_lines(tags: object, players: int) -> Iterator[str]:
    """A name in quotes can be taken for nothing else."""
    for count, (key, value) in enumerate(_items(tags, "tags"), 1):
        name, text = instance(key, str, "a tag's name"), instance(value, str, "a tag")
        if count > MAX_TAGS:
            raise NotationError(f"A record has at most {MAX_TAGS} tags.")
        if text.splitlines() not in ([], [text]):
            raise NotationError(f"The tag {quote(name)} must be one line of text.")
        if name == PLAYERS and players_tag(text, players) != text:
            raise NotationError(f"Put ' / ' between the names in {quote(text)}.")
        yield f"{_in_quotes(name)}: {_in_quotes(text)}"


def _comment_text(text: str) -> str:
    """In quotes only if a part of it could be lost, or taken for a remark or for quotes."""
    is_plain = text.isprintable() and text == text.strip().lstrip('"') != "" and "#" not in text
    return text if is_plain else _in_quotes(text)


def _in_quotes(text: str) -> str:
    escaped = json.dumps(text, ensure_ascii=False)
    escaped = "".join(c if c.isprintable() else json.dumps(c)[1:-1] for c in escaped)
    if json.loads(escaped) != text:
        raise NotationError(f"{quote(text)} is not valid Unicode.")
    return escaped


def _checked(comments: object, counts: list[int]) -> _Comments:
    checked = {}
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
        checked[deal, play] = instance(text, str, "a comment")
    return checked


def _deal_lines(end: Board, account: Account, comments: _Comments) -> Iterator[str]:
    earlier, dealer = end.earlier_deals, end.opening.dealer
    yield f"\nDeal {len(earlier) + 1}{account.kind}"
    if earlier and dealer != seat_after(end.rules, earlier[-1]._opening.dealer):
        yield f"Dealer: seat {dealer}"
    yield from account.opening
    for made, board in enumerate(end.chain()):
        hands = [account.hands[made]] if made in account.hands else []
        comment = comments.get((len(earlier) + 1, made))
        parts = () if comment is None else comment.split("\n")
        said = [f"Comment: {_comment_text(part)}" for part in parts]
        yield from (str(board.last_play()), *said, *hands) if made else (*hands, *said)
