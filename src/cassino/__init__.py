"""The rules of the card game Cassino: immutable states, legal moves, variants and scoring."""

from importlib import import_module
from typing import TYPE_CHECKING

from ._common import __version__ as __version__
from ._engine.legal import check_move, groups, heaviest_capture, legal_moves
from ._engine.movelist import LegalMoves
from ._engine.play import apply
from ._engine.setup import new_game, next_deal, position
from ._engine.state import GameState
from ._engine.typed_moves import parse_move
from ._engine.views import PlayerView, PublicView, player_view, public_view, sample_state
from ._model.builds import TableBuild
from ._model.cards import DECK, Card, CardLike, CardSet, CardsLike, Rank, Suit
from ._model.errors import (
    CassinoError,
    InvalidPositionError,
    InvalidRulesError,
    NotationError,
    TooManyMovesError,
)
from ._model.history import Deal, Play, Scorecard
from ._model.language import LANGUAGES, language
from ._model.moves import Build, Capture, Move, Trail
from ._model.points import Bonus, Scoring
from ._model.presets import (
    CLASSIC,
    DANISH,
    DOMINICAN,
    DRAW,
    FINNISH,
    LAISTO,
    NORWEGIAN,
    PARTNERSHIP,
    PRESETS,
    ROYAL,
    SIMPLE,
    SOUTH_AFRICAN,
    SPADE,
    SWEDISH,
)
from ._model.refusals import IllegalMoveError, Reason
from ._model.rules import Rules
from ._model.switches import FaceCapture, Finish, MustCapture, Pack, Ties
from ._model.values import CardValues

# What a game can be played without loads on first use, which saves a third of the import's time.
if TYPE_CHECKING:
    from ._engine.following import advance, new_view, next_view
    from ._engine.movements import Movement, Place, movements
    from ._engine.real_cards import Settlement, Tally, score_piles, settle
    from ._engine.replay import Turn, replay, turns
    from ._engine.score import explain_score, score
    from ._engine.selection import Selection, select
    from ._formats.json.loading import from_dict
    from ._formats.json.saving import to_dict
    from ._formats.records.position_line import read_position, write_position
    from ._formats.records.reading import (
        Record,
        RecordText,
        read_record,
        read_records,
        scan_records,
    )
    from ._formats.records.rules_line import parse_rules, write_rules
    from ._formats.records.writing import write_record
    from ._formats.svg import to_svg
else:
    _ON_DEMAND = {
        "_engine.following": ("advance", "new_view", "next_view"),
        "_engine.movements": ("Movement", "Place", "movements"),
        "_engine.real_cards": ("Settlement", "Tally", "score_piles", "settle"),
        "_engine.replay": ("Turn", "replay", "turns"),
        "_engine.selection": ("Selection", "select"),
        "_engine.score": ("explain_score", "score"),
        "_formats.json.loading": ("from_dict",),
        "_formats.json.saving": ("to_dict",),
        "_formats.records.position_line": ("read_position", "write_position"),
        "_formats.records.reading": (
            "Record",
            "RecordText",
            "read_record",
            "read_records",
            "scan_records",
        ),
        "_formats.records.rules_line": ("parse_rules", "write_rules"),
        "_formats.records.writing": ("write_record",),
        "_formats.svg": ("to_svg",),
    }

    def __getattr__(name: str) -> object:
        for module, names in _ON_DEMAND.items():
            if name in names:
                globals()[name] = getattr(import_module(f".{module}", __name__), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "CLASSIC",
    "DANISH",
    "DECK",
    "DOMINICAN",
    "DRAW",
    "FINNISH",
    "LAISTO",
    "LANGUAGES",
    "NORWEGIAN",
    "PARTNERSHIP",
    "PRESETS",
    "ROYAL",
    "SIMPLE",
    "SOUTH_AFRICAN",
    "SPADE",
    "SWEDISH",
    "Bonus",
    "Build",
    "Capture",
    "Card",
    "CardLike",
    "CardSet",
    "CardValues",
    "CardsLike",
    "CassinoError",
    "Deal",
    "FaceCapture",
    "Finish",
    "GameState",
    "IllegalMoveError",
    "InvalidPositionError",
    "InvalidRulesError",
    "LegalMoves",
    "Move",
    "Movement",
    "MustCapture",
    "NotationError",
    "Pack",
    "Place",
    "Play",
    "PlayerView",
    "PublicView",
    "Rank",
    "Reason",
    "Record",
    "RecordText",
    "Rules",
    "Scorecard",
    "Scoring",
    "Selection",
    "Settlement",
    "Suit",
    "TableBuild",
    "Tally",
    "Ties",
    "TooManyMovesError",
    "Trail",
    "Turn",
    "advance",
    "apply",
    "check_move",
    "explain_score",
    "from_dict",
    "groups",
    "heaviest_capture",
    "language",
    "legal_moves",
    "movements",
    "new_game",
    "new_view",
    "next_deal",
    "next_view",
    "parse_move",
    "parse_rules",
    "player_view",
    "position",
    "public_view",
    "read_position",
    "read_record",
    "read_records",
    "replay",
    "sample_state",
    "scan_records",
    "score",
    "score_piles",
    "select",
    "settle",
    "to_dict",
    "to_svg",
    "turns",
    "write_position",
    "write_record",
    "write_rules",
]
