"""The points, as the page shows them. All of this is public."""

import cassino

from .protocol import Message

SPADES = cassino.CardSet(card for card in cassino.DECK if card.suit is cassino.Suit.SPADES)

Position = cassino.GameState | cassino.PlayerView


def categories(scoring: cassino.Scoring) -> dict[str, str]:
    """The label of each line of a scorecard that can score."""
    prizes = {
        "cards": scoring.most_cards,
        "spades": scoring.most_spades or scoring.each_spade or scoring.jack_of_spades,
        "big_cassino": scoring.big_cassino,
        "little_cassino": scoring.little_cassino,
        "aces": scoring.ace,
        "sweeps": scoring.sweep,
        "last_capture": scoring.last_capture,
        "bonuses": scoring.bonuses,
    }
    return {line: label for line, label in cassino.Scorecard.labels().items() if prizes.get(line)}


def figures(state: Position) -> list[int]:
    """Each side's score, with the deal so far."""
    if state.deal_over:
        return list(state.scores)
    return [state.scores[side] + points.total for side, points in enumerate(_so_far(state))]


def sweeps_that_score(state: Position) -> list[int]:
    each = state.rules.scoring.sweep
    return [points.sweeps // each if each else 0 for points in cassino.score(state)]


def scorecard(state: cassino.GameState) -> list[Message]:
    """Each side's points in the last finished deal or, until there is one, in the deal so far."""
    deal = state.deals[-1] if state.deals else state
    points = state.deals[-1].scorecards if state.deals else _so_far(state)
    reasons = cassino.explain_score(state) if state.deals else ({}, {})
    return [
        {
            "points": cassino.to_dict(points[side]),
            "reasons": reasons[side],
            "counts": _counts(state.rules.scoring, pile, deal.sweeps[side]),
        }
        for side, pile in enumerate(deal.piles)
    ]


def _so_far(state: Position) -> tuple[cassino.Scorecard, ...]:
    """The points that are secured or, where piles can be robbed and none are, as things stand."""
    return cassino.score(state, secured=not state.rules.stealing)


def _counts(scoring: cassino.Scoring, pile: cassino.CardSet, sweeps: int) -> dict[str, str]:
    """What a side has to show for the lines that count something."""
    spades = _counted(len(pile & SPADES), "spade")
    if scoring.jack_of_spades and cassino.Card.parse("JS") in pile:
        spades += f" + {scoring.jack_of_spades} for the jack"
    return {
        "cards": _counted(len(pile), "card"),
        "spades": spades,
        "sweeps": _counted(sweeps, "sweep"),
    }


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
