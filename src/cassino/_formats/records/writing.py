"""A game as text. docs/records.md is the specification."""

from collections.abc import Iterable, Iterator, Mapping

from ..._common import instance, whole_number, wrong_type
from ..._engine.chance.shuffle import shuffled_deck
from ..._engine.play.history import first_opening, replay
from ..._engine.states.base import Position, as_position
from ..._engine.states.game_state import GameState
from ..._engine.states.views import PlayerView
from ..._model.board import Board
from ..._model.cardset import cards_in
from ..._model.errors import InvalidPositionError, NotationError
from ..._rules.dealing import first_dealer, seat_after
from ..limits import LONGEST_RECORD, MOST_TAGS, refuse_overlong
from .naming import write_rules
from .openings import hidden_lines, is_composed, public_lines
from .quoting import write_comment, write_tag

_Comments = Mapping[tuple[int, int], str]


def write_record(
    state: GameState | PlayerView,
    *,
    tags: Mapping[str, str] | None = None,
    comments: Mapping[tuple[int, int], str] | None = None,
) -> str:
    """Write a whole game, finished or not, as text that a person can read.

    A state's record shows every hidden card, and its seed the deals to come. A view's has only
    what that seat knows.

    :param state: Any state or view.
    :param tags: One line of text for each name. ``Players`` is the seats' names, with a space, a
        slash and a space between.
    :param comments: Text for any ``(deal, play)``, both from 1.
    :returns: Lines that :func:`read_records` reads in every later release. They are ASCII, but for
        the tags and comments, which come back just as they are.
    :raises NotationError: If a tag has several lines or is called ``Rules`` or ``Seed``, if
        ``Players`` has not one name for each seat, if a comment is on no play, or if the record
        would be too long to read.
    :raises InvalidPositionError: If the game has over 1000 deals.

    >>> print(write_record(apply(new_game(seed=1, deck=DECK), Trail("AS"))))
    Cassino record 1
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
    refuse_overlong(as_position(state))
    boards = _last_boards(state)
    counts = [len(board.plays()) for board in boards]
    if isinstance(tags, Mapping) and len(tags) > MOST_TAGS:
        raise NotationError(f"A record has at most {MOST_TAGS} tags.")
    tag_lines = [
        write_tag(instance(name, str, "a tag's name"), instance(text, str, "a tag"), state.rules)
        for name, text in _items(tags, "tags")
    ]
    remarks = _checked(comments, counts)
    start = [*_start_lines(state, boards[0])]
    if isinstance(state, GameState):
        body = [f"Seed: {state._origin.seed}", *start, *_state_lines(state, remarks)]
    else:
        body = [f"View: seat {state.seat}", *start, *_view_lines(state, boards, remarks)]

    first = "Cassino record 3"
    end = f"End: {sum(counts)} play{'s' * (sum(counts) != 1)}"
    text = "\n".join([first, *tag_lines, f"Rules: {write_rules(state.rules)}", *body, "", end, ""])
    if len(text) > LONGEST_RECORD:
        raise NotationError(f"A record has at most {LONGEST_RECORD:,} characters.")
    return text


def _items(given: object, name: str) -> Iterable[tuple[object, object]]:
    if given is not None and not isinstance(given, Mapping):
        raise wrong_type(name, "a mapping", given)
    return () if given is None else given.items()


def _checked(comments: object, counts: list[int]) -> _Comments:
    checked = {}
    for key, text in _items(comments, "comments"):
        if not (isinstance(key, tuple) and len(key) == 2):
            raise wrong_type("a comment's key", "a pair (deal, play)", key)
        deal = whole_number(key[0], "a comment's deal", error=InvalidPositionError)
        play = whole_number(key[1], "its play", error=InvalidPositionError)
        if not (1 <= deal <= len(counts) and 1 <= play <= counts[deal - 1]):
            raise NotationError(
                f"A comment is on play {play} of deal {deal}, but the game has no such play. "
                "Both count from 1."
            )
        checked[deal, play] = instance(text, str, "a comment")
    return checked


def _last_boards(game: Position) -> list[Board]:
    """Of each deal."""
    earlier = (deal._log for deal in game._board.earlier_deals)
    return [*(board for board in earlier if isinstance(board, Board)), game._board]


def _start_lines(game: Position, first: Board) -> Iterator[str]:
    opening = first_opening(game)
    if opening.dealer != first_dealer(game.rules) or is_composed(first):
        yield f"Dealer: seat {opening.dealer}"
    if any(opening.scores):
        yield _score_line(opening.scores)
    if any(opening.carried):
        yield "Carried: {} / {}".format(*opening.carried)


def _dealer_lines(board: Board) -> Iterator[str]:
    """If the deal did not simply pass on."""
    dealer, earlier = board.opening.dealer, board.earlier_deals
    if earlier and dealer != seat_after(board.rules, earlier[-1]._opening.dealer):
        yield f"Dealer: seat {dealer}"


def _score_line(scores: tuple[int, ...]) -> str:
    return f"Score: {' / '.join(map(str, scores))}"


def _play_lines(board: Board, number: int, comments: _Comments) -> Iterator[str]:
    yield str(board.last_play())
    if (key := (len(board.earlier_deals) + 1, number)) in comments:
        yield from write_comment(comments[key])


def _state_lines(state: GameState, comments: _Comments) -> Iterator[str]:
    number = 0
    for now in replay(state):
        number = number + 1 if now.last_play else 0
        yield from _play_lines(now._board, number, comments) if number else _opening_lines(now)
        if now.deal_over:
            yield _score_line(now.scores)
        elif not number or _new_round(now):
            yield f"Hands: {' / '.join(str(hand or '-') for hand in now.hands)}"


def _opening_lines(state: GameState) -> Iterator[str]:
    if is_composed(state._board):
        yield "\nDeal 1 composed"
        yield from public_lines(state._board)
        if state.stock:
            yield f"Stock: {' '.join(map(str, state.stock))}"
        return
    seed, deck = state._origin.seed, state._sources()[-1].deck
    from_seed = deck == shuffled_deck(seed, state.deal_number, state.rules.pack)
    yield f"\nDeal {state.deal_number}{' from seed' * from_seed}"
    yield from _dealer_lines(state._board)
    for half in (deck[: len(deck) // 2], deck[len(deck) // 2 :]):
        yield f"Deck: {' '.join(map(str, half))}"
    yield f"Table: {state.loose or '-'}"


def _new_round(state: GameState) -> bool:
    rules, board = state.rules, state._board
    was_dealt = board.previous is not None and board.previous.stock_size > board.stock_size
    return not rules.draw and (was_dealt or {*map(len, state.hands)} == {rules.hand_size})


def _view_lines(view: PlayerView, boards: list[Board], comments: _Comments) -> Iterator[str]:
    for deal, last in enumerate(boards, 1):
        hidden = sum(view._hands) | view._unseen if last is view._board else 0
        if is_composed(last):
            yield "\nDeal 1 composed"
            yield from public_lines(last)
            yield from hidden_lines(last, last.face_down ^ hidden)
        else:
            yield f"\nDeal {deal}"
            yield from _dealer_lines(last)
            yield f"Table: {cards_in(last.opening.loose) or '-'}"
        for number, board in enumerate(last.chain()[1:], 1):
            yield from _play_lines(board, number, comments)
        if last is not view._board:
            yield _score_line(boards[deal].opening.scores)
    if any(view.hand_sizes):
        hands = ["?" if size else "-" for size in view.hand_sizes]
        hands[view.seat] = str(view.hand or "-")
        yield f"Hands: {' / '.join(hands)}"
    if view.deal_over:
        yield _score_line(view.scores)
