"""What the server tells a browser. Of a game, that is never more than one seat's view."""

import cassino

from .game import BOTS, HOST, Game, Options
from .protocol import Message, Refusal

# A view gives nothing away, but some of it names cards that are hidden now: `unseen` does, and
# so do the earlier `deals`. Listing what is sent also keeps out whatever a later release adds.
VIEW_FIELDS = (
    "seat",
    "hand",
    "hand_sizes",
    "stock_size",
    "loose",
    "builds",
    "piles",
    "sweeps",
    "scores",
    "dealer",
    "to_move",
    "last_capturer",
    "deal_number",
    "round_number",
    "round_count",
    "deal_over",
    "game_over",
    "winner",
    "log",
)


def welcome(token: str, pause: float) -> Message:
    """The first message. A browser that already has a token keeps its own."""
    return {"type": "welcome", "token": token, "bots": list(BOTS), "pause": pause}


def ok(request_id: int, answer: Message) -> Message:
    return {"type": "ok", "id": request_id, **answer}


def refused(request_id: int | None, refusal: Refusal) -> Message:
    return {"type": "refused", "id": request_id, "code": refusal.code, "message": str(refusal)}


def matched(game_id: str) -> Message:
    return {"type": "matched", "table": game_id}


def invitation(game: Game) -> Message:
    return {"host": game.players[HOST].name, "options": Options.of(game.state.rules)._asdict()}


def table(game: Game, seat: int, present: set[int]) -> Message:
    """The whole picture for one seat, so that a browser never depends on an earlier message."""
    message: Message = {
        "type": "table",
        "table": game.id,
        "is_host": seat == HOST,
        "players": [
            {"name": player.name, "present": player.key is None or number in present}
            for number, player in enumerate(game.players)
        ],
        "options": Options.of(game.state.rules)._asdict(),
        "how_to_play": game.state.rules.describe(),
        "view": None,
        "last_deal": None,
    }
    # Or a host could look at the cards before choosing whether to send the invitation.
    if game.started:
        view = cassino.player_view(game.state, seat)
        data = cassino.to_dict(view)
        message["view"] = {field: data[field] for field in VIEW_FIELDS}
        message["last_deal"] = _result(view.deals[-1]) if view.deals else None
    return message


def _result(deal: cassino.Deal) -> list[Message]:
    """Each side's points, and the counts behind them, without the name of any card."""
    return [
        {
            "points": cassino.to_dict(scorecard),
            "counts": {
                "cards": len(pile),
                "spades": sum(card.suit is cassino.Suit.SPADES for card in pile),
                "sweeps": sweeps,
            },
        }
        for scorecard, pile, sweeps in zip(deal.scorecards, deal.piles, deal.sweeps, strict=True)
    ]
