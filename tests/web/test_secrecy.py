"""No message ever gives away a card that its reader cannot see."""

import json
import random
import re

import pytest

import cassino
from examples.web import messages

from .client import two_friends
from .harness import ANN, BOB

SEED = 918273645546372819
CARD = re.compile(r"\b(?:10|[2-9TJQKA])(?:[CDHS]\b|[♣♦♥♠])")


def named_cards(texts):
    readable = (json.dumps(json.loads(text), ensure_ascii=False) for text in texts)
    return {cassino.Card.parse(name) for text in readable for name in CARD.findall(text)}


def hidden_from(state, seat):
    return {*state.hands[1 - seat], *state.stock}


def without_reasons(text, state):
    """A reason may list the cards that a rule asks for, but follows from the view alone."""
    message = json.loads(text)
    if isinstance(message, dict) and (selection := message.get("selection")):
        view = cassino.player_view(state, state.to_move)
        assert selection == messages.selection(
            cassino.select(view, selection["card"], selection["targets"])
        )
        del selection["why_not"], selection["why_no_move"]
    return json.dumps(message)


def pry(player, state, rng):
    """Name a hidden card in each way that a request can."""
    seat = player.view["seat"]
    if not (hidden := sorted(hidden_from(state, seat))):
        return
    card, own = str(rng.choice(hidden)), str(min(state.hands[seat], default="AS"))
    moves = [cassino.Trail(card), cassino.Capture(own, card), cassino.Build(own, card, 9)]
    garbled = {**cassino.to_dict(moves[1]), "targets": [card, card, f"{card} ?"]}
    answers = [
        player.ask(type="select", card=card, targets=[]),
        player.ask(type="select", card=own, targets=[card]),
        player.ask(type="select", card=f"{card} ?", targets=[]),
        player.ask(type=card),
        *(player.play(move) for move in [*map(cassino.to_dict, moves), garbled]),
    ]
    assert {answer["code"] for answer in answers} == {"unseen_card", "malformed"}


@pytest.mark.parametrize(
    "rules",
    [cassino.CLASSIC, cassino.ROYAL.replace(draw=True), cassino.SOUTH_AFRICAN.replace(target=12)],
    ids=["classic", "royal draw", "south african"],
)
def test_a_whole_game_names_no_unseen_card(own_server, connect, rules):
    """The test plays the same game beside the server, and so knows where every card is."""
    rng = random.Random(1)
    state = cassino.new_game(rules, seed=SEED)
    table = own_server.stage(state)
    own_server.start()
    players = [connect(own_server, token).sit(table) for token in (ANN, BOB)]

    def check_messages():
        for seat, player in enumerate(players):
            player.catch_up()
            heard = [without_reasons(text, state) for text in player.heard]
            assert not named_cards(heard) & hidden_from(state, seat)
            assert str(SEED) not in "".join(player.heard)
            assert player.view["hand"] == list(map(str, state.hands[seat]))
            player.heard.clear()

    def check_notes(player):
        """They name the cards of earlier deals, which say nothing of this one."""
        notes = player.do(type="record")["record"]
        this_deal = json.dumps(notes.partition(f"\nDeal {state.deal_number}")[2])
        assert named_cards([this_deal]) >= state.hands[player.view["seat"]]
        assert str(SEED) not in notes
        player.heard[-1] = this_deal

    for player in players:
        player.games()
    assert named_cards(players[0].heard) == state.hands[0] | state.loose
    while not state.game_over:
        if state.deal_over:
            players[0].do(type="deal", after=state.deal_number)
            state = cassino.next_deal(state)
        else:
            if len(state.log) % 5 == 0:
                for player in players:
                    pry(player, state, rng)
                    check_notes(player)
            move = players[state.to_move].choose(rng)
            check_messages()
            players[state.to_move].play(move)
            state = cassino.apply(state, cassino.from_dict(move))
        check_messages()

    assert state.deal_number > 1
    assert players[1].view["winner"] == state.winner
    totals = [side["points"]["total"] for side in players[1].table["scorecard"]]
    assert totals == [scorecard.total for scorecard in cassino.score(state)]


def test_a_refusal_does_not_tell_the_other_hand_from_the_stock(server, connect):
    host, guest, _ = two_friends(connect, server)
    unseen = cassino.CardSet(cassino.DECK) - guest.view["hand"] - guest.view["loose"]
    answers = [guest.play(cassino.to_dict(cassino.Trail(card))) for card in unseen]
    assert len({(answer["code"], answer["message"]) for answer in answers}) == 1
    assert host.catch_up().turn == [1, 0]


def test_a_third_visitor_gets_no_seat_and_sees_nothing(server, connect):
    host, guest, table = two_friends(connect, server)
    visitor = connect(server)
    assert visitor.open(table)["code"] == visitor.join(table)["code"] == "table_full"
    assert visitor.ask(type="play", turn=[1, 0], move=host.trail())["code"] == "no_seat"
    host.play(host.trail())
    assert visitor.catch_up().table is None
    assert not named_cards(visitor.heard)
    assert host.token not in "".join(guest.catch_up().heard + visitor.heard)


def test_a_bot_s_seat_cannot_be_taken(server, connect):
    table = connect(server).create("Easy")["table"]
    assert connect(server).join(table, "Easy")["code"] == "table_full"


def test_tokens_differ_and_are_not_stored(server, connect):
    host, guest, table = two_friends(connect, server)
    assert len({host.token, guest.token, table}) == 3
    stored = b"".join(path.read_bytes() for path in server.database.parent.glob("games.*"))
    assert table.encode() in stored
    assert host.token.encode() not in stored
