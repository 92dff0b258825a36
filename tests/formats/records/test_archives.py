"""Files of many games, and what a record knows of its own gaps."""

import io
import pickle
from itertools import chain, islice, repeat

import pytest

import cassino
from cassino import CardSet, NotationError, player_view, read_records, scan_records, write_record
from tests.support import play

from ..games import VERSION_1

STATE = play(cassino.new_game(seed=3), "9C x 2C 7C", "8S x 8H")
GOOD = write_record(STATE, tags={"Event": "Cup"})
LINES = GOOD.count("\n")


def outcomes(source):
    """For each game its state, or else the line of its fault."""
    for game in scan_records(source):
        try:
            yield game.read().state
        except NotationError as error:
            yield error.line


@pytest.mark.parametrize(
    "source",
    [
        str,
        io.StringIO,
        str.splitlines,
        lambda text: io.StringIO("\ufeff" + text.replace("\n", "\r\n"), newline=""),
        lambda text: iter(text.splitlines(keepends=True)),
    ],
)
def test_text_and_lines_are_scanned_alike(source):
    text = f"{GOOD}\n\n# mine\nEnd of the season\n{GOOD}-----\n"
    first, second = scan_records(source(text))
    assert (first.line, second.line) == (1, LINES + 3)
    assert second.text == f"# mine\nEnd of the season\n{GOOD}"
    assert first.tags == second.tags == {"Event": "Cup"}
    assert [*read_records(source(text))] == [first.read(), second.read()]


@pytest.mark.parametrize(
    ("old", "new", "faults"),
    [
        ("8S x", "8D x", [13]),
        ("End: 2 plays", "", [13]),
        ("Cassino record 5", "Cassino recrod 5", [3]),
        ("record 5", "record 99", [1]),
        ("classic", "scopa", [3]),
        ("Deal 1 from seed", "", [7]),
        ("Seat 1", "End\nSeat 1", [None, 14]),
    ],
)
def test_a_damaged_game_spoils_neither_its_neighbours_nor_its_tags(old, new, faults):
    text = GOOD + GOOD.replace(old, new) + GOOD
    first, *damaged, last = outcomes(text)
    assert first == last == STATE
    assert [found - LINES if isinstance(found, int) else None for found in damaged] == faults
    assert [*scan_records(text)][1].tags["Event"] == "Cup"


def test_typed_players_are_listed_as_they_are_read():
    text = "Cassino record 1\nPlayers: A, B and C\nRules: players=3\nSeed: 1\nDeal 1\nEnd"
    assert next(scan_records(text)).tags == {"Players": "A / B / C"}


def test_an_endless_source_is_read_as_far_as_it_is_asked():
    endless = chain.from_iterable(repeat(GOOD.splitlines()))
    assert [game.line for game in islice(scan_records(endless), 2)] == [1, LINES + 1]
    overlong = next(scan_records(chain(["Cassino record 1"], repeat("#" * 100_000))))
    with pytest.raises(NotationError, match=r"Line 1: A record has at most 3,000,000 characters"):
        overlong.read()


def test_the_limit_is_for_each_game():
    padded = [GOOD.replace("Seed", f"{'#' * size}\nSeed") for size in (2_000_000, 3_000_000)]
    assert [*outcomes([*padded, padded[0]])] == [STATE, LINES + 2, STATE]


def test_a_games_text_is_a_value():
    first, second = scan_records(GOOD * 2)
    assert len({first, second, pickle.loads(pickle.dumps(second))}) == 2
    with pytest.raises(AttributeError):
        first.line = 2


@pytest.mark.parametrize("source", [GOOD.encode(), io.BytesIO(GOOD.encode()), VERSION_1, None])
def test_what_is_not_text_is_the_wrong_type(source):
    with pytest.raises(TypeError, match="must be"):
        next(scan_records(source))


def made_up(lines):
    return next(read_records(f"Cassino record 2\n{lines}\nEnd")).made_up


def test_the_cards_that_are_made_up():
    notes = "Deal 1\nTable: 4C 9D KS 2H\n5H + 4C = 9\nHands: 2C ? / ?"
    assert made_up(notes) == CardSet(cassino.DECK) - "4C 9D KS 2H 5H 2C"
    view = player_view(STATE, 1)
    assert next(read_records(write_record(view))).made_up == view.unseen
    composed = cassino.position(["9H 5H", "9S 2C"], "4C")
    assert (
        next(read_records(write_record(player_view(composed, 0)))).made_up == CardSet()
    )  # it can tell them


def test_no_card_is_made_up_where_the_text_places_all():
    assert next(read_records(GOOD)).made_up == made_up("Seed: 1\nDeal 1") == CardSet()
    assert not made_up("Deal 1 composed\nHands: 9H / 2C\nRest: unseen\nStock: 0")
    finished = (VERSION_1 / "real_cards.txt").read_text("utf-8").partition("deal 2")[0]
    assert not next(read_records(f"{finished}End")).made_up


def test_many_games_are_read_one_by_one_up_to_a_damaged_one():
    good = write_record(STATE)
    records = read_records(f"Friday\n{good}-----\nGame 2\n{good}{good.replace('8S x', '8D x')}")
    assert [next(records).state, next(records).state] == [STATE, STATE]
    with pytest.raises(NotationError, match="You do not hold 8D") as caught:
        next(records)
    assert caught.value.line == 3 + 2 * good.count("\n") + 12
    assert list(read_records(" \n# nothing yet")) == []
    with pytest.raises(NotationError, match="For several games, use read_records"):
        cassino.read_record(good + good)
    with pytest.raises(NotationError, match=r"Line 12: .* Was it cut short"):
        list(read_records(good.replace("End", "#") + good))


def test_the_limits_hold_for_many_games():
    good = write_record(STATE)
    with pytest.raises(NotationError, match="at most 1000 deals"):
        list(read_records(good + good.replace("End", "Deal\n" * 1000 + "End")))
    with pytest.raises(NotationError, match="at most 1000 tags and titles"):
        list(read_records(good + good.replace("Seed", "Friday\n" * 1001 + "Seed")))


def test_a_caller_may_give_the_seed_that_a_record_lacks():
    (notes,) = scan_records(write_record(player_view(STATE, 1)))
    first, second = (notes.read(seed=seed).state for seed in (1, 2))
    assert notes.read(seed=1).state == first != second
    assert "Seed: 1\n" in write_record(first)
    (shared,), (whole,) = scan_records(GOOD.replace("Seed: 3", "")), scan_records(GOOD)
    assert (shared.read(seed=1).state, write_record(whole.read(seed=1))) == (STATE, GOOD)
