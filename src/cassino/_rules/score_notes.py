"""Why a line of a scorecard is not what the cards alone would give, in words for players."""

from collections.abc import Sequence

import attrs

from .._model.description import bonus_words
from .._model.history import Scorecard
from .._model.points import Scoring
from .._model.rules import Rules
from .._model.switches import EXACT_PRIZES, Finish, Ties
from . import scoring
from .scoring import DealTotals

_PRIZE_NAMES = {
    "most_cards": "most cards",
    "big_cassino": "Big Cassino",
    "most_spades": "most spades",
}


def score_notes(
    rules: Rules, taken: DealTotals, points: Sequence[Scorecard]
) -> list[dict[str, str]]:
    """For each side of a finished deal, by the name of the line."""
    prizes, (carried_cards, carried_spades) = rules.scoring, taken.carried
    in_full, found = scoring.scorecards(rules.replace(finish=Finish.HIGHEST), taken), []
    for side, scored in enumerate(points):
        notes = {
            "cards": _majority(prizes, taken.cards, side, prizes.most_cards, carried_cards),
            "spades": _majority(prizes, taken.spades, side, prizes.most_spades, carried_spades),
            "sweeps": _sweeps(prizes, taken, side),
        }
        for line in attrs.fields_dict(Scorecard):  # whatever else is missing, the finish withheld
            if getattr(scored, line) < getattr(in_full[side], line):
                notes[line] = _withheld(rules, taken.scores_before[side])
        if scored.bonuses:
            notes["bonuses"] = _bonuses(rules, taken, side, only_secured="bonuses" in notes)
        found.append({line: note for line, note in notes.items() if note})
    return found


def _majority(prizes: Scoring, counts: Sequence[int], side: int, prize: int, carried: int) -> str:
    leaders, points = scoring.leaders(counts), prize + carried
    if side not in leaders or not points:
        return ""
    if len(leaders) == 1:
        return f"With {carried} carried over from a tie." if carried else ""
    if prizes.ties is Ties.CARRY:
        return f"A tie, so the prize of {points} is carried to any next deal."
    if prizes.ties is Ties.SPLIT and counts[side]:
        rounded = ", rounded down" * bool(points % len(leaders))
        return f"A tie, so {len(leaders)} sides share the prize of {points}{rounded}."
    return "A tie scores for nobody."


def _sweeps(prizes: Scoring, taken: DealTotals, side: int) -> str:
    made = taken.sweeps[side]
    if made and not prizes.sweep:
        return "Sweeps score nothing in this game."
    if made and scoring.sweeps_have_stopped(prizes, taken.scores_before):
        return f"Sweeps score nothing once any side starts a deal on {prizes.sweeps_until} or more."
    if cancelled := made - scoring.sweeps_that_score(prizes, taken, secured=False)[side]:
        return f"Sweeps cancel out, and every side made at least {cancelled}."
    return ""


def _bonuses(rules: Rules, taken: DealTotals, side: int, *, only_secured: bool) -> str:
    won = (b for b in rules.scoring.bonuses if scoring.wins_bonus(b, taken, side, only_secured))
    cut_short = " The game ended before more were secured." * only_secured
    return f"{bonus_words(won, rules.pack)}.{cut_short}"


def _withheld(rules: Rules, score_before: int) -> str:
    if scoring.needs_one_prize(rules, score_before):
        short = rules.target - score_before
        return (
            f"{short} short of {rules.target}, only {_PRIZE_NAMES[EXACT_PRIZES[short]]} can score."
        )
    return "The game ended before this was secured."
