"""Why a line of a scorecard is not what the cards alone would give, in words for players."""

from collections.abc import Sequence

import attrs

from .._model.description import bonus_sentence, sweeps_stop
from .._model.history import Scorecard
from .._model.language import Message, msg, plural_msg, sentences
from .._model.points import Scoring
from .._model.rules import Rules
from .._model.switches import EXACT_PRIZES, Finish, Ties
from . import scoring
from .scoring import DealTotals


def score_notes(
    rules: Rules, taken: DealTotals, points: Sequence[Scorecard]
) -> list[dict[str, Message]]:
    """The notes of each side of a finished deal, by the name of the line."""
    prizes, (carried_cards, carried_spades) = rules.scoring, taken.carried
    plain = rules if rules.finish is Finish.HIGHEST else rules.replace(finish=Finish.HIGHEST)
    in_full, found = scoring.scorecards(plain, taken), []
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


def _majority(
    prizes: Scoring, counts: Sequence[int], side: int, prize: int, carried: int
) -> Message | None:
    leaders, points = scoring.leaders(counts), prize + carried
    if side not in leaders or not points:
        return None
    if len(leaders) == 1:
        if not carried:
            return None
        return plural_msg(
            "This includes {count} point carried over from a tie.",
            "This includes {count} points carried over from a tie.",
            carried,
        )
    said = {"sides": len(leaders), "points": points}
    if prizes.ties is Ties.CARRY:
        return msg("A tie, so the prize of {points} is carried to any next deal.", **said)
    if prizes.ties is not Ties.SPLIT or not counts[side]:
        return msg("A tie scores for nobody.")
    if points % len(leaders):
        return msg("A tie, so {sides} sides share the prize of {points}, rounded down.", **said)
    return msg("A tie, so {sides} sides share the prize of {points}.", **said)


def _sweeps(prizes: Scoring, taken: DealTotals, side: int) -> Message | None:
    made = taken.sweeps[side]
    if made and not prizes.sweep:
        return msg("Sweeps score nothing in this game.")
    if made and scoring.sweeps_have_stopped(prizes, taken.scores_before):
        return sweeps_stop(prizes.sweeps_until or 0)
    if cancelled := made - scoring.sweeps_that_score(prizes, taken, secured=False)[side]:
        # Translators: {sweeps} is a number, as are {points} and {sides} in the other notes.
        return msg("Sweeps cancel out, and every side made at least {sweeps}.", sweeps=cancelled)
    return None


def _bonuses(rules: Rules, taken: DealTotals, side: int, *, only_secured: bool) -> Message:
    won = (b for b in rules.scoring.bonuses if scoring.wins_bonus(b, taken, side, only_secured))
    # Translators: More bonuses. To secure points is to be sure of them in mid-deal.
    cut_short = msg("The game ended before more were secured.") if only_secured else None
    return sentences(*(bonus_sentence(bonus, rules.pack) for bonus in won), cut_short)


def _withheld(rules: Rules, score_before: int) -> Message:
    if not scoring.needs_one_prize(rules, score_before):
        return msg("The game ended before this was secured.")
    said = {"short": (short := rules.target - score_before), "target": rules.target}
    return {
        # Translators: The side began the deal {short} points below the score that wins.
        "most_cards": msg("{short} short of {target}, only most cards can score.", **said),
        "big_cassino": msg("{short} short of {target}, only Big Cassino can score.", **said),
        "most_spades": msg("{short} short of {target}, only most spades can score.", **said),
    }[EXACT_PRIZES[short]]
