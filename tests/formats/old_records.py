"""What the records of several earlier releases have in common."""

import cassino

TAGS = {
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


def assert_saved_again(records):
    again = [*cassino.read_records("".join(map(cassino.write_record, records)))]
    assert again == records != []
    for old, new in zip(records, again, strict=True):
        assert (new.state.log, new.state.deals) == (old.state.log, old.state.deals)


def assert_awkward_words_and_no_last_capture(records):
    game, view, *puzzles = records
    assert game.tags == view.tags == TAGS
    assert game.comments == {(1, 1): "- foo: bar", (1, 3): "**4C**"}
    assert (game.state.rules, view.seat, len(view.state.log)) == (cassino.CLASSIC, 1, 3)
    assert [puzzle.state.last_capturer for puzzle in puzzles] == [None, None]
