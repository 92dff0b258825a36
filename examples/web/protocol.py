"""What a browser may ask. Nothing beyond this file sees data that has not been checked here."""

import json
import re
import unicodedata
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, get_args

import cassino

from .game import BOTS, Turn
from .options import PRESETS, Options

MAX_MESSAGE_SIZE = 4096
MAX_NAME_LENGTH = 20
FRIEND = "friend"
INVITATION, GAME, REMATCH, RESULT = STAGES = "invitation", "game", "rematch", "result"
# Marks of direction come unseen with a pasted name, and some would turn the text that follows it.
DIRECTION_MARKS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")

Message = dict[str, Any]
T = TypeVar("T")


class Refusal(Exception):
    """A request that is turned down: a code for the page, and a sentence for the player.

    The sentence never quotes the request, which could name any card.
    """

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code

    @classmethod
    def server_error(cls) -> "Refusal":
        return cls("server_error", "The server could not do that. Please try again.")


class Create(NamedTuple):
    """Start a game against a bot, or a friend to be invited.

    With the same `nonce`, a repeat of the request gets the same table.
    """

    token: str
    name: str
    opponent: str
    options: Options
    nonce: str


class Seek(NamedTuple):
    """Look for an opponent, and promise to `confirm` a match that is proposed."""

    token: str
    name: str
    options: Options


class Confirm(NamedTuple):
    """Agree to the match that has been proposed."""

    table: str


class Games(NamedTuple):
    """Ask for one's list of games, and to be told of each change to it."""

    token: str


class Quit(NamedTuple):
    """Withdraw an invitation, give up a game, decline a rematch, or take a result off one's list.

    It says `what` the player means to end, and is refused if the table is at another stage.
    """

    token: str
    table: str
    what: str


class Open(NamedTuple):
    """Return to one's seat at a table, or look at the invitation to it."""

    token: str
    table: str


class Join(NamedTuple):
    """Accept an invitation."""

    token: str
    name: str
    table: str


class Leave(NamedTuple):
    """Get up from the table, or stop waiting for one."""


class Select(NamedTuple):
    """Ask what can be done with a hand card and some table cards."""

    card: cassino.Card
    targets: cassino.CardSet


class Play(NamedTuple):
    """Make a move. The turn that it is meant for tells a repeat from a new move."""

    turn: Turn
    move: cassino.Move


class Deal(NamedTuple):
    """Deal again, after the deal of this number."""

    after: int


class Hint(NamedTuple):
    """Ask for a good move, in a game against a bot."""


class Rematch(NamedTuple):
    """Offer another game after this one, or accept the offer."""


class Seen(NamedTuple):
    """Say that the player has been shown how the game ended."""


class Record(NamedTuple):
    """Ask for the game as a record. While it goes on, that is the player's own notes."""


class Describe(NamedTuple):
    """Ask how to play with these options."""

    options: Options


class Ping(NamedTuple):
    """Ask for an answer, to learn whether the connection still works."""


AboutTables = Create | Seek | Confirm | Games | Open | Join | Leave | Quit
AtTheTable = Select | Play | Deal | Hint | Rematch | Seen | Record
Request = AboutTables | AtTheTable | Describe | Ping

REQUESTS: dict[str, type[Request]] = {kind.__name__.lower(): kind for kind in get_args(Request)}


def read_envelope(text: str | None) -> tuple[int, Message]:
    """The request's `id`, which its answer repeats, and the message as a whole."""
    try:
        message = _exactly(dict, json.loads(text or ""))
        return _count(message.get("id")), message
    except (ValueError, RecursionError):
        raise Refusal("malformed", "A message is a JSON object with a number as its id.") from None


def read_request(message: Message) -> Request:
    name = message.get("type")
    if not isinstance(name, str) or name not in REQUESTS:
        raise Refusal("malformed", f"A message's type is one of: {', '.join(REQUESTS)}.")
    values: dict[str, Any] = {}
    for field in REQUESTS[name]._fields:
        read, expected = _FIELDS[field]
        try:
            values[field] = read(message.get(field))
        except (ValueError, TypeError):
            raise Refusal("malformed", f"The {field} must be {expected}.") from None
    return REQUESTS[name](**values)


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def _exactly(kind: type[T], value: Any) -> T:
    if type(value) is not kind:
        raise ValueError
    return value


def _count(value: object) -> int:
    count = _exactly(int, value)
    _require(0 <= count < 2**53)
    return count


def _secret(value: object) -> str:
    secret = _exactly(str, value)
    _require(re.fullmatch("[0-9a-f]{32}", secret))
    return secret


def _name(value: object) -> str:
    name = " ".join(DIRECTION_MARKS.sub("", _exactly(str, value)).split())
    _require(len(name) <= MAX_NAME_LENGTH)
    _require(all(unicodedata.category(letter) not in ("Cc", "Cs") for letter in name))
    return name


def _options(value: object) -> Options:
    options = Options(**_exactly(dict, value))
    *switches, preset = options
    _require(preset in PRESETS and all(type(on) is bool for on in switches))
    return options


def _move(value: object) -> cassino.Move:
    # With the type given, a whole game is refused before it is read and replayed.
    move: cassino.Move = cassino.from_dict(_exactly(dict, value), cassino.Move)
    return move


class _Field(NamedTuple):
    read: Callable[[Any], object]
    expected: str


def _one_of(*words: str) -> _Field:
    return _Field(lambda value: words[words.index(value)], f"one of: {', '.join(words)}")


_SECRET = _Field(_secret, "32 hexadecimal digits")
_FIELDS = {
    "token": _SECRET,
    "table": _SECRET,
    "nonce": _SECRET,
    "what": _one_of(*STAGES),
    "name": _Field(_name, f"plain text of at most {MAX_NAME_LENGTH} characters"),
    "opponent": _one_of(*BOTS, FRIEND),
    "options": _Field(
        _options,
        f"true or false for any of: {', '.join(Options._fields[:-1])}; "
        f"and as the preset one of: {', '.join(PRESETS)}",
    ),
    "card": _Field(lambda value: cassino.Card.parse(_exactly(str, value)), "a card"),
    "targets": _Field(lambda value: cassino.CardSet(_exactly(list, value)), "a list of cards"),
    "turn": _Field(
        lambda value: Turn(*map(_count, _exactly(list, value))), "a pair of deal and play numbers"
    ),
    "move": _Field(_move, "one of a selection's moves"),
    "after": _Field(_count, "the number of the finished deal"),
}
