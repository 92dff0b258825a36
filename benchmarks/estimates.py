"""Whether Master's estimates average to what happens, in deals that it plays against itself.

    python benchmarks/estimates.py --deals 300 --effort 50

Each estimate of a move that is played is set beside the mover's true lead at the end of the deal.
The estimates of one deal share its luck, so the 95% intervals take a deal as one observation.
"""

import argparse
import random
from collections import defaultdict
from math import sqrt

import cassino
from cassino.bots import Master

FIRST_SEED = 2_000_000  # no bot was tuned on the seeds from here on
CLEAR = 3  # points


def estimates_and_leads(master, seed):
    """For each play of a deal: the rows that it counts in, its estimate and the true lead."""
    state, rng, plays = cassino.new_game(seed=seed), random.Random(seed), []
    while not state.deal_over:
        view = cassino.player_view(state, state.to_move)
        [hint] = master.hints(view, rng, count=1)
        plays.append((view, hint.estimate))
        state = cassino.apply(state, hint.move)
    for view, estimate in plays:
        role = "Dealer" if view.seat == view.dealer else "Leader"
        rows = ["All plays", f"{role}, all rounds"]
        if view.round_number == 1:
            rows.append(f"{role}, first round")
        if abs(estimate) > CLEAR:
            rows.append(f"Estimates {'over +' if estimate > 0 else 'under -'}{CLEAR}")
        yield rows, estimate, state.scores[view.seat] - state.scores[1 - view.seat]


def summary(deals):
    """The mean estimate, the mean lead, and the reach of the interval of their difference."""
    plays = [play for deal in deals for play in deal]
    estimate, lead = (sum(column) / len(plays) for column in zip(*plays, strict=True))
    squares = sum(sum(e - r - (estimate - lead) for e, r in deal) ** 2 for deal in deals)
    return estimate, lead, 1.96 * sqrt(squares) / len(plays)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--deals", type=int, default=300)
    parser.add_argument("--effort", type=int, default=50)
    args = parser.parse_args()
    if min(args.deals, args.effort) < 1:
        parser.error("--deals and --effort must be at least 1")
    table = defaultdict(lambda: defaultdict(list))
    for seed in range(FIRST_SEED, FIRST_SEED + args.deals):
        for rows, estimate, lead in estimates_and_leads(Master(effort=args.effort), seed):
            for row in rows:
                table[row][seed].append((estimate, lead))
    print("| Plays | Mean estimate | Mean lead | Difference |\n|---|--:|--:|--:|")
    for row in sorted(table):
        estimate, lead, reach = summary(table[row].values())
        print(f"| {row} | {estimate:+.2f} | {lead:+.2f} | {estimate - lead:+.2f} ± {reach:.2f} |")


if __name__ == "__main__":
    main()
