"""`to_dict`, which turns values into plain JSON data."""

import enum
from typing import Any, TypeAlias

import attrs

from ..._common import wrong_type
from ..._engine.selection import Refusal, Selection
from ..._engine.shuffle import shuffled_deck
from ..._engine.state import GameState, Position
from ..._engine.views import PlayerView, PublicView, View
from ..._model.builds import TableBuild
from ..._model.cards import DECK, Card, CardSet, Mask, indices
from ..._model.history import Deal, Opening, OrderedPiles, Play, Scorecard
from ..._model.language import in_english
from ..._model.moves import KINDS, Build, Capture, Move, Trail
from ..._model.points import Bonus, Scoring
from ..._model.rules import Rules
from .. import refuse_overlong
from .fields import VERSION

Json: TypeAlias = dict[str, object]
Saveable: TypeAlias = (
    GameState
    | PlayerView
    | PublicView
    | Rules
    | Scoring
    | Move
    | Selection
    | Card
    | CardSet
    | TableBuild
    | Play
    | Deal
    | Scorecard
)

TYPE_NAMES: dict[type, str] = {
    GameState: "state",
    PlayerView: "view",
    PublicView: "public_view",
    Rules: "rules",
    Scoring: "scoring",
    Trail: "trail",
    Capture: "capture",
    Build: "build",
    Selection: "selection",
    Card: "card",
    CardSet: "card_set",
    TableBuild: "table_build",
    Play: "play",
    Deal: "deal",
    Scorecard: "scorecard",
}
_TEXTS = tuple(map(str, DECK))


def to_dict(value: Saveable) -> dict[str, Any]:
    """Turn a value into plain data for ``json.dumps``, tagged with its type and a version.

    A state's data shows every hidden card, and the deals to come. Send a player only that seat's
    view, and a spectator a public one.

    :param value: A state, a view, rules, a move or a selection; or what those hold: a scoring,
        card, card set, table build, play, deal or scorecard.
    :returns: New dictionaries and lists, which :func:`from_dict` reads in every later release.
    :raises InvalidPositionError: If a game has over 1000 deals.
    :raises TypeError: If the value is anything else.

    >>> to_dict(Capture("9H", "4S 5D"))
    {'type': 'capture', 'version': 4, 'card': '9H', 'targets': ['4S', '5D']}
    """
    if type(value) not in TYPE_NAMES:
        raise wrong_type(
            "value", "a state, a view, rules, a move, a selection or a part of one", value
        )
    return {"type": TYPE_NAMES[type(value)], "version": VERSION, **_fields(value)}


def _fields(value: Saveable) -> Json:
    match value:
        case GameState():
            return _state(value)
        case PlayerView():
            own = {"hand": _cards(value.hand.mask), "made_up": _cards(value.made_up.mask)}
            return {"seat": value.seat, "side": value.side, **own, **_view(value)}
        case PublicView():
            return _view(value)
        case Rules() | Scoring():
            return settings_data(value)
        case Trail() | Capture() | Build():
            return _move(value)
        case Selection():
            return _selection(value)
        case Card():
            return {"card": str(value)}
        case CardSet():
            return {"cards": _cards(value.mask)}
        case TableBuild():
            return _build(value)
        case Play():
            return _play_in_full(value)
        case Deal():
            return _deal(value) | {"log": [_play_in_full(play) for play in value.log]}
        case Scorecard():
            return _scorecard(value)


def settings_data(settings: Rules | Scoring | Bonus) -> dict[str, object]:
    """Every field of the rules, so that a client in another language need know no default."""
    fields = attrs.asdict(settings, recurse=False)
    return {name: _setting(value) for name, value in fields.items()}


def _setting(value: object) -> object:
    match value:
        case Scoring() | Bonus():
            return settings_data(value)
        case tuple() | CardSet():
            return [*map(_setting, value)]
        case Card():
            return str(value)
        case enum.Enum():
            return value.value
    return value


def _cards(mask: Mask) -> list[str]:
    return [_TEXTS[index] for index in indices(mask)]


def _move(move: Move) -> Json:
    """A move's data. It is tagged even inside other data, so that a client can send it back."""
    data: Json = {
        "type": TYPE_NAMES[type(move)],
        "version": VERSION,
        "card": _TEXTS[move.card.index],
        "targets": [] if isinstance(move, Trail) else _cards(move.targets.mask),
    }
    if isinstance(move, Build):
        data["value"] = move.value
    return data


def _play(play: Play) -> Json:
    return {"seat": play.seat, "move": _move(play.move), "sweep": play.sweep}


def _play_in_full(play: Play) -> Json:
    """A play by itself, with the details that a state or a view would work out from its game."""
    return _play(play) | {
        "groups": [_cards(group) for group in play._groups],
        "old_builds": [_build(build) for build in play.old_builds],
        "new_build": play.new_build and _build(play.new_build),
        "stolen": _cards(play.stolen.mask),
    }


def _build(build: TableBuild) -> Json:
    return {
        "value": build.value,
        "owner": build.owner,
        "cards": _cards(build._cards),
        "groups": [_cards(group) for group in build._groups],
        "is_multiple": build.is_multiple,
    }


def _scorecard(scorecard: Scorecard) -> Json:
    return {**attrs.asdict(scorecard, recurse=False), "total": scorecard.total}


def opening_data(opening: Opening) -> Json:
    return {
        "dealer": opening.dealer,
        "to_move": opening.to_move,
        "scores": list(opening.scores),
        "hand_sizes": list(opening.hand_sizes),
        "stock_size": opening.stock_size,
        "loose": _cards(opening.loose),
        "builds": [_build(build) for build in opening.builds],
        "piles": [_cards(pile) for pile in opening.piles],
        "sweeps": list(opening.sweeps),
        "last_capturer": opening.last_capturer,
        "rest_unseen": opening.rest_unseen,
        "rest_made_up": opening.rest_made_up,
        "carried": list(opening.carried),
        **_ordered_piles(opening.ordered_piles),
    }


def _ordered_piles(piles: OrderedPiles) -> Json:
    return {"ordered_piles": [list(map(str, pile)) for pile in piles]} if piles else {}


def _deal(deal: Deal) -> Json:
    return {
        "opening": opening_data(deal._opening),
        "log": [_play(play) for play in deal.log],
        "piles": [_cards(pile.mask) for pile in deal.piles],
        "sweeps": list(deal.sweeps),
        "leftovers": _cards(deal.leftovers.mask),
        "last_capturer": deal.last_capturer,
        "scorecards": [_scorecard(scorecard) for scorecard in deal.scorecards],
    }


def _public(state: Position) -> Json:
    """The fields that a state and its views share."""
    refuse_overlong(state)
    return {
        "loose": _cards(state._board.loose),
        "builds": [_build(build) for build in state.builds],
        "piles": [_cards(pile) for pile in state._board.piles],
        **_ordered_piles(state._board.ordered_piles),
        "carried": list(state.carried),
        "sweeps": list(state.sweeps),
        "scores": list(state.scores),
        "dealer": state.dealer,
        "to_move": state.to_move,
        "last_capturer": state.last_capturer,
        "deal_number": state.deal_number,
        "round_number": state.round_number,
        "round_count": state.round_count,
        "deal_over": state.deal_over,
        "game_over": state.game_over,
        "winner": state.winner,
        "rules": settings_data(state.rules),
        "opening": opening_data(state._board.opening),
        "log": [_play(play) for play in state.log],
        "deals": [_deal(deal) for deal in state.deals],
    }


def _state(state: GameState) -> Json:
    seed, decks, pack = state._provenance.seed, state._decks(), state.rules.pack
    # The seed's own decks are left out, so that a damaged seed shows in the cards.
    given = [
        None if deck.cards == shuffled_deck(seed, number, pack) else list(map(str, deck.cards))
        for number, deck in enumerate(decks, 1)
    ]
    return {
        "hands": [_cards(hand) for hand in state._hands],
        "stock": list(map(str, state.stock)),
        "seed": str(seed),
        "seed_made_up": state._given_seed() is None,
        "decks": given,
        "made_up": _cards(decks[-1].made_up_after(state._board.plays_made)),
        "guesses": [_guesses(deck.made_up) for deck in decks],
        **_public(state),
    }


def _guesses(made_up: tuple[Mask, ...]) -> Json:
    """For each card that was ever made up, the last number of plays after which it still was."""
    return {card: plays for plays, cards in enumerate(made_up) for card in _cards(cards)}


def _view(view: View) -> Json:
    return {
        "hand_sizes": list(view.hand_sizes),
        "stock_size": view.stock_size,
        "unseen": _cards(view._unseen),
        **_public(view),
    }


def _selection(selection: Selection) -> Json:
    return {
        "card": str(selection.card),
        "targets": _cards(selection.targets.mask),
        "moves": [_move(move) for move in selection.moves],
        "addable": _cards(selection.addable.mask),
        "why_not": {
            TYPE_NAMES[kind]: why and _refusal(why)
            for kind, why in zip(KINDS, selection._refusals, strict=True)
        },
    }


def _refusal(why: Refusal) -> Json:
    details: Json = {"cards": _cards(why.cards.mask), "value": why.value}
    return {"reason": why.reason.value, "message": in_english(why.message), **details}
