"""Records that releases saved, which every later one must open. Never change one: add to them."""

from pathlib import Path

import pytest

import cassino
from cassino import CLASSIC, SOUTH_AFRICAN, Bonus, CardSet, parse_rules, player_view, read_records
from tests.support import play

from ..games import kept_data

SAVED = Path(__file__).parents[1]
DIAMONDS = CardSet(card for card in cassino.DECK if card.suit is cassino.Suit.DIAMONDS)
EVERY_SWITCH = cassino.Rules(
    players=3,
    values=cassino.CardValues.ROYAL,
    faces=cassino.FaceCapture.ONE_OR_THREE,
    draw=True,
    target=30,
    raise_own_build=False,
    raise_with_loose=True,
    builds_in_sums=True,
    merge_equal_builds=True,
    scoring=cassino.Scoring(
        most_cards=2,
        most_spades=2,
        big_cassino=3,
        little_cassino=2,
        ace=2,
        sweep=2,
        last_capture=1,
        each_spade=1,
        jack_of_spades=1,
        sweeps_cancel=True,
        last_round_sweeps=False,
        sweeps_until=12,
    ),
)
AWKWARD_TAGS = {
    "Players": "North / South",
    "Ties": "none",
    "Goal": "11",
    "Stock": "8",
    "To move": "seat 1",
    "Pack": "forty",
    "Hand size": "3",
    "Stealing": "yes",
    "Carried": "3 / 0",
    "Bonuses": "none",
    "Target": "11",
    "Event": "First to 11 wins",
    "Site": "Royal Oak",
    "Result": "draw",
    "Final score": "21-9",
    "End time": "late",
    "Table": "3",
    "Deck": "red",
    "Comment": "7H was bold",
    "Last capture": "North",
    "Made up": "nothing",
    "Round": "3",
}


def load(name):
    return [*read_records((SAVED / name).read_text(encoding="utf-8"))]


@pytest.mark.parametrize(
    "name", sorted(path.relative_to(SAVED).as_posix() for path in SAVED.glob("version_*/*.txt"))
)
def test_each_is_listed_with_its_tags_and_can_be_saved_again(name):
    records = load(name)
    again = [*read_records("".join(map(cassino.write_record, records)))]
    assert again == records != []
    for old, new in zip(records, again, strict=True):
        assert (new.state.log, new.state.deals) == (old.state.log, old.state.deals)
    with (SAVED / name).open(encoding="utf-8") as file:
        assert [game.tags for game in cassino.scan_records(file)] == [r.tags for r in records]


def test_a_finished_game():
    state = load("version_1/finished.txt")[0].state
    assert (state.winner, state.scores, len(state.log)) == (1, (7, 13), 48)
    assert next(cassino.replay(state)) == cassino.new_game(state.rules, seed=7)


def test_a_game_with_every_switch():
    state = load("version_1/every_switch.txt")[0].state
    assert (state.rules, state.deal_number, state.scores) == (EVERY_SWITCH, 2, (10, 6, 16))
    assert (state.hands[0], state.loose) == (CardSet("AH 8C 9C JH"), CardSet("AD 7H"))
    assert cassino.to_dict(state)["seed"] == str(2**128 + 12345)


def test_a_game_with_real_cards():
    state = load("version_1/real_cards.txt")[0].state
    assert (state.deal_number, state.scores) == (2, (5, 6))
    assert (state.hands[0], state.loose) == (CardSet("4D 7S"), CardSet("JS"))


def test_the_presets_keep_their_meaning():
    """Records name their rules by them."""
    names = ["classic", "royal", "draw", "simple", "partnership", "spade", "swedish", "finnish"]
    for name, data in zip(names, kept_data("parts.json"), strict=False):
        assert parse_rules(name) == cassino.from_dict(data)


@pytest.mark.parametrize(
    "name", ["version_2/written_by_1.1.0.txt", "version_3/written_by_1.2.0.txt"]
)
def test_awkward_words_and_puzzles_with_no_last_capture(name):
    game, view, *puzzles = load(name)
    assert game.tags == view.tags == AWKWARD_TAGS
    assert game.comments == {(1, 1): "- foo: bar", (1, 3): "**4C**"}
    assert (game.state.rules, view.seat, len(view.state.log)) == (cassino.CLASSIC, 1, 3)
    assert [puzzle.state.last_capturer for puzzle in puzzles] == [None, None]


def test_an_evening_with_tags_and_comments():
    first, second = load("version_2/evening.txt")
    assert first.state == play(cassino.new_game(seed=3), "9C x 2C 7C", "8S x 8H")
    assert first.tags == {
        "Players": "Zoë / South",
        "Event": "Cup #3",
        "Table": "4C",
        "Target": "fun",
    }
    assert first.comments == {(1, 1): "Two cards.\nAnd # no spade", (1, 2): ""}
    rules = cassino.DANISH.replace(finish=cassino.Finish.AT_ONCE)
    opening = cassino.new_game(rules, seed=5, dealer=0, scores=[19, 18])
    assert (next(cassino.replay(second.state)), second.tags) == (opening, {"Result": "draw"})
    assert (second.state.winner, second.state.hands[1]) == (1, CardSet("3H 8S"))


def test_a_composed_game_and_a_view_of_it():
    opening = cassino.position(
        ["9H 5H", "9S 2C"],
        "4C 9[5D+4H|9D]@1",
        to_move=1,
        dealer=1,
        stock="TH JC 6S TS 5C 8D 2H 4S",
        piles=["AS 2S", "KD KH"],
        sweeps=[1, 0],
        last_capturer=0,
        scores=[3, 8],
    )
    (whole,), (seen,) = load("version_2/composed.txt"), load("version_2/composed_view.txt")
    assert whole.state == play(opening, "9S x 5D 4H 9D")
    assert player_view(seen.state, seen.seat) == player_view(whole.state, 0)


def test_a_half_known_position():
    (record,) = load("version_2/half_known.txt")
    state = cassino.position(["9H 5H", 2], "4C 9D", stock=8, rest_unseen=True)
    assert player_view(record.state, record.seat) == player_view(state, 0)


def test_a_view_of_a_game_with_draw():
    (record,) = load("version_2/view.txt")
    view = player_view(record.state, record.seat)
    assert (view.seat, view.hand, view.loose) == (1, CardSet("4H 5S 8S JC"), CardSet("JH KD KS"))
    assert (view.deal_number, view.scores, view.stock_size) == (2, (3, 6), 35)


def test_five_players_with_carried_points_and_a_named_dealer():
    whole, seen = load("version_3/carried.txt")
    rules = parse_rules("finnish, players=5, ties=carry")
    opening = cassino.new_game(rules, seed=4, scores=[1, 0, 2, 0, 0], carried=(1, 2))
    assert next(cassino.replay(whole.state)) == opening
    assert (whole.state.scores, whole.state.dealer) == ((12, 1, 4, 0, 0), 2)
    assert player_view(seen.state, seen.seat) == player_view(whole.state, 3)


def test_a_classic_game_with_one_dealer():
    (record,) = load("version_3/named_dealer.txt")
    assert (record.state.deal_number, record.state.dealer, record.state.log[0].seat) == (2, 1, 0)


def test_south_african_games_and_views_of_them():
    dealt, seen, puzzle, half_seen = load("version_3/south_african.txt")
    assert next(cassino.replay(dealt.state)) == cassino.new_game(SOUTH_AFRICAN, seed=2)
    assert " ".join(map(str, dealt.state.ordered_piles[1])) == "6H 2H 4D 4C 4H 8S 8D 8H"
    assert player_view(seen.state, 1) == player_view(dealt.state, 1)
    piles = ["TD 4C", "7C 5H AD"]
    opening = cassino.position(
        ["2S 7S", "9C 9D"], "7H", SOUTH_AFRICAN, piles=piles, last_capturer=1
    )
    assert puzzle.state == play(opening, "2S + 5H 7C 7H = 7")
    assert player_view(half_seen.state, 0) == player_view(puzzle.state, 0)


def test_a_familys_rules_with_tags_and_comments():
    (record,) = load("version_4/family.txt")
    bonuses = [Bonus("KH", 2), Bonus("7C 7D 7H 7S", 2), Bonus(DIAMONDS, 1, most=True)]
    rules = CLASSIC.replace(face_builds=True, bonuses=bonuses)
    assert record.state == play(cassino.new_game(rules, seed=3), "9C x 2C 7C", "8S x 8H")
    assert record.tags == {"Players": "Zoë / South", "Target": "fun", "Seed": "#1"}
    assert record.comments == {(1, 0): "A quiet table.", (1, 2): "Two\n# lines"}


def test_notes_and_guesses():
    notes, played_on, drawn, watched = load("version_4/guesses.txt")
    assert notes.made_up == CardSet(cassino.DECK) - "2H 4C 9D KS 5H 2C KD"
    assert [len(state.made_up) for state in cassino.replay(played_on.state)] == [45, 45, 0]
    assert (drawn.state.hands[0], len(drawn.made_up)) == (CardSet("5H 9H"), 10)
    assert (drawn.state.last_capturer, watched.seat, len(watched.made_up)) == (1, None, 46)


def test_positions_in_one_line():
    whole, seen = map(
        cassino.read_position, (SAVED / "version_4/positions.lines").read_text().splitlines()
    )
    rules = CLASSIC.replace(values=cassino.CardValues.CHOICE, multiple_builds=False)
    assert whole == cassino.position(["9H 5H", "9S 2C"], "4C 9[5D+4H]@1", rules, scores=[3, 8])
    assert (seen.hands[0], len(seen.made_up)) == (CardSet("4C 5D 9C QD"), 44)


def test_house_rules_and_a_seed_that_go_on_over_several_lines():
    (record,) = load("version_5/house_rules.txt")
    bonuses = [Bonus("TD", 3), Bonus("KH", 2), Bonus("7C 7D 7H 7S", 2), Bonus("7S", 1, most=True)]
    rules = cassino.ROYAL.replace(
        face_builds=True, raise_own_build=False, bonuses=[*bonuses, Bonus(DIAMONDS, 1, most=True)]
    )
    assert next(cassino.replay(record.state)) == cassino.new_game(rules, seed=2**256)
    assert record.tags == {"Players": "Zoë / South", "Event": 'The "Royal" Cup'}
    assert (record.comments[1, 0], record.comments[1, 1][-10:]) == ("“Quiet”", "broken it.")


def test_a_rest_that_was_only_a_guess():
    firsts = [next(cassino.replay(record.state)) for record in load("version_5/guessed_rest.txt")]
    assert [first.rest_made_up for first in firsts] == [True, True, False, True]
    assert [len(player_view(first, 0).unseen) for first in firsts] == [2, 2, 47, 2]


def test_a_position_with_bonuses():
    state = cassino.read_position((SAVED / "version_5/positions.lines").read_text())
    assert state.rules == CLASSIC.replace(bonuses=[Bonus("TD", 3), Bonus("7S", 1, most=True)])
