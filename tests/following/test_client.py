"""The example client, against its mock server."""

import random

import pytest

import cassino
from cassino import CLASSIC, DRAW, Finish
from cassino.bots import Easy, random_move
from examples import client

RULES = {
    **{name: cassino.PRESETS[name] for name in ("classic", "partnership", "danish", "laisto")},
    "three": cassino.ROYAL.replace(players=3, target=11),
    "five": CLASSIC.replace(players=5, target=1),  # with a short last round
    "south african": cassino.SOUTH_AFRICAN,
    "draw": DRAW.replace(target=11),
    "at once": CLASSIC.replace(finish=Finish.AT_ONCE, target=11),
    "draw, at once": DRAW.replace(finish=Finish.AT_ONCE, target=3),
}


def play(rules, seed):
    """The server's last state, the clients, and each view that a bot was shown."""
    shown = []

    def watched(view, rng):
        shown.append(view)
        return (random_move if view.seat else Easy())(view, rng)

    clients = [client.Client(watched, rules, random.Random(n)) for n in range(rules.players)]
    return client.serve(clients, rules, seed), clients, shown


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_the_clients_see_what_the_server_would_show_them(rules):
    end, clients, shown = play(rules, seed=1)
    assert end.game_over
    assert shown == [cassino.player_view(t.before, t.play.seat) for t in cassino.turns(end)]
    assert [c.view for c in clients] == [cassino.player_view(end, s) for s in range(rules.players)]


def test_a_client_does_not_wait_for_cards_after_a_play_that_wins_at_once():
    end, clients, shown = play(RULES["draw, at once"], seed=1)
    assert shown[-1].cards_due == 1
    assert clients[shown[-1].seat].view.winner == end.winner is not None


def test_the_script_agrees_with_its_server_and_names_the_rules(capsys):
    client.main("swedish")
    server, ours = capsys.readouterr().out.splitlines()
    assert server.replace("server", "client") == ours
    with pytest.raises(SystemExit, match="classic, royal"):
        client.main("poker")
