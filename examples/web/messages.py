"""What the server tells a browser. Of a game, that is never more than one seat's view."""

import functools
import re
from typing import Literal

import cassino

from . import scores
from .game import BOTS, HOST, Game, Player
from .options import PRESETS, in_words, switches_for, title_of
from .protocol import Message, Refusal
from .settings import Settings


def welcome(token: str, settings: Settings) -> Message:
    """The first message. A browser that already has a token keeps its own."""
    presets = [
        {
            "name": name,
            "title": in_words(name),
            "goal": _goal(rules),
            "switches": switches_for(rules),
        }
        for name, rules in PRESETS.items()
    ]
    return {
        "type": "welcome",
        "token": token,
        "bots": list(BOTS),
        "presets": presets,
        "pause": settings.pause,
        "keep_days": settings.keep_days,
    }


def ok(request_id: int, answer: Message) -> Message:
    return {"type": "ok", "id": request_id, **answer}


def refused(request_id: int | None, refusal: Refusal) -> Message:
    return {"type": "refused", "id": request_id, "code": refusal.code, "message": str(refusal)}


def news(kind: Literal["proposed", "matched", "invitation_closed"], game_id: str) -> Message:
    return {"type": kind, "table": game_id}


def invitation(game: Game) -> Message:
    return {"invitation": {"host": game.players[HOST].name}, **_rules(game.state.rules)}


def listed(game: Message) -> Message:
    return {"type": "listed", "game": game}


def listing(game: Game, seat: int, present: set[int]) -> Message:
    """A game as a line in one player's lobby. With no status, it belongs there no longer."""
    figures = scores.figures(game.state)
    wishes = [player.wants_rematch for player in game.players]
    return {
        "table": game.id,
        "title": _rules(game.state.rules)["rules"]["title"],
        "opponent": game.players[1 - seat].name if game.started else None,
        "opponent_is_there": 1 - seat in present,
        "scores": [figures[seat], figures[1 - seat]],
        "deal": game.state.deal_number,
        "played": game.played,
        "won": game.winner == seat if game.over else None,
        "declined": wishes[seat] is True and False in wishes,
        "status": _status(game, seat) if game.is_listed_for(game.players[seat]) else None,
    }


def selection(selection: cassino.Selection) -> Message:
    nearest = selection.why_not()
    return {**cassino.to_dict(selection), "why_no_move": nearest and str(nearest)}


def record(game: Game, seat: int) -> str:
    """A state's record shows every hand, so until the game is over a player gets their view's."""
    known = game.state if game.over else cassino.player_view(game.state, seat)
    # In the tag, a slash between spaces parts one name from the next.
    names = [re.sub(" */ *", "/", player.name) for player in game.players]
    players = " / ".join(name or f"Seat {number}" for number, name in enumerate(names))
    return cassino.write_record(known, tags={"Players": players})


@functools.lru_cache(maxsize=10_000)  # every move sends all the deal's plays again
def _play(play: cassino.Play) -> Message:
    """A line of the log. The page puts the players' names in the place of "@0" and "@1"."""
    return {
        "seat": play.seat,
        "move": cassino.to_dict(play.move),
        "words": play.describe(["@0", "@1"]),
        "is_feat": play.sweep or bool(play.stolen),
    }


def tables(
    game: Game, present: set[int], absences: dict[int, str], before: cassino.GameState | None
) -> dict[int, Message]:
    """For each seat that is present, the whole picture: no browser needs an earlier message.

    After a move or a new deal, `before` is the state that it was made in.
    """
    state = game.state
    public = {
        "type": "table",
        "table": game.id,
        "players": [
            _player(player, None if seat in present else absences.get(seat, "away"))
            for seat, player in enumerate(game.players)
        ],
        **_rules(state.rules),
        "hints": game.has_bot,
        "given_up": game.given_up,
        "rematch": {
            "wanted": [player.wants_rematch for player in game.players],
            "table": game.rematch_id,
        },
        "scorecard": scores.scorecard(state) if game.started else None,
    }
    views = {seat: cassino.player_view(state, seat) for seat in present}
    return {
        seat: {
            **public,
            "is_host": seat == HOST,
            "end_unseen": game.players[seat].missed_the_end,
            # Or a host could look at the cards before choosing whether to send the invitation.
            "view": _view(view) if game.started else None,
            "movements": _movements(cassino.player_view(before, seat), view) if before else [],
        }
        for seat, view in views.items()
    }


def _player(player: Player, absence: str | None) -> Message:
    shown = {"name": player.name, "present": player.is_bot or not absence}
    if player.gave_up:
        return {**shown, "absence": "gave_up"}
    return shown if shown["present"] else {**shown, "absence": absence}


def _status(game: Game, seat: int) -> str:
    state = game.state
    if not game.started:
        return "invitation"
    if game.rematch_is_on_offer:
        return "your_offer" if game.players[seat].wants_rematch else "their_offer"
    if game.over:
        return "lost" if game.winner != seat else "given_up" if game.given_up else "won"
    if state.deal_over:
        return "your_deal" if seat == HOST else "their_deal"
    return "your_turn" if state.to_move == seat else "their_turn"


@functools.cache
def _rules(rules: cassino.Rules) -> Message:
    """What the page shows of the rules. It only prints these."""
    return {
        "how_to_play": rules.describe(),
        "rules": {
            "title": title_of(rules),
            "target": rules.target,
            "goal": _goal(rules),
            "building": rules.building,
            "categories": scores.categories(rules.scoring),
        },
    }


def _goal(rules: cassino.Rules) -> str:
    lowest = ", lowest wins" if rules.finish is cassino.Finish.LOWEST else ""
    return "one deal" if rules.target == 1 else f"to {rules.target}{lowest}"


def _view(view: cassino.PlayerView) -> Message:
    """As much of a view as the page needs.

    `cassino.to_dict(view)` would give nothing away, but it grows with the game, and it names
    cards that are hidden now: `unseen` does, and so do the earlier `deals`.
    """
    piles = view.ordered_piles
    return {
        "seat": view.seat,
        "hand": list(map(str, view.hand)),
        "hand_sizes": view.hand_sizes,
        "stock_size": view.stock_size,
        "loose": list(map(str, view.loose)),
        "builds": list(map(cassino.to_dict, view.builds)),
        "pile_sizes": list(map(len, view.piles)),
        "ordered_piles": piles and [list(map(str, pile)) for pile in piles],
        "sweeps": scores.sweeps_that_score(view),
        "scores": view.scores,
        "figures": scores.figures(view),
        "dealer": view.dealer,
        "to_move": view.to_move,
        "last_capturer": view.last_capturer,
        "deal_number": view.deal_number,
        "round_number": view.round_number,
        "round_count": view.round_count,
        "deal_over": view.deal_over,
        "game_over": view.game_over,
        "winner": view.winner,
        "log": list(map(_play, view.log)),
        "leftovers": list(map(str, view.deals[-1].leftovers)) if view.deal_over else [],
    }


def _movements(before: cassino.PlayerView, after: cassino.PlayerView) -> list[Message]:
    return [
        {"card": str(card), "source": source, "destination": destination}
        for card, source, destination in cassino.movements(before, after)
        if card is not None
    ]
