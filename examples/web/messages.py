"""What the server tells a browser. Of a game, that is never more than one seat's view."""

import cassino

from .game import BOTS, HOST, Game, Options
from .protocol import Message, Refusal

SPADES = cassino.CardSet(card for card in cassino.DECK if card.suit is cassino.Suit.SPADES)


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
        message["view"] = _view(view)
        message["last_deal"] = _result(view.deals[-1]) if view.deals else None
    return message


def _view(view: cassino.PlayerView) -> Message:
    """As much of a view as the page needs.

    `cassino.to_dict(view)` would give nothing away, but it grows with the game, and it names
    cards that are hidden now: `unseen` does, and so do the earlier `deals`.
    """
    return {
        "seat": view.seat,
        "hand": list(map(str, view.hand)),
        "hand_sizes": view.hand_sizes,
        "stock_size": view.stock_size,
        "loose": list(map(str, view.loose)),
        "builds": list(map(cassino.to_dict, view.builds)),
        "pile_sizes": list(map(len, view.piles)),
        "sweeps": view.sweeps,
        "scores": view.scores,
        "dealer": view.dealer,
        "to_move": view.to_move,
        "last_capturer": view.last_capturer,
        "deal_number": view.deal_number,
        "round_number": view.round_number,
        "round_count": view.round_count,
        "deal_over": view.deal_over,
        "game_over": view.game_over,
        "winner": view.winner,
        "log": list(map(cassino.to_dict, view.log)),
    }


def _result(deal: cassino.Deal) -> list[Message]:
    """Each side's points, and the counts behind them, without the name of any card."""
    return [
        {
            "points": cassino.to_dict(scorecard),
            "counts": {
                "cards": len(pile),
                "spades": len(pile & SPADES),
                "sweeps": sweeps,
            },
        }
        for scorecard, pile, sweeps in zip(deal.scorecards, deal.piles, deal.sweeps, strict=True)
    ]
