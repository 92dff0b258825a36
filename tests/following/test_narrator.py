"""The example narrator, which speaks Spanish."""

import random
import re

import pytest

import cassino
from cassino import IllegalMoveError, NotationError, Reason
from cassino.bots import Easy, play_game, random_move
from examples import narrator
from tests.support import play, refusal

NAMES = ["Sur", "Norte"]
ENGLISH = re.compile(r"\b(the|you|is|of|to|not|cannot|seat|card|build|none)\b", re.IGNORECASE)


@pytest.mark.parametrize(
    ("table", "move", "told"),
    [
        ("4C", "5H", "Sur deja 5♥."),
        ("4C 5D 9D KC", "9H x 4C 5D 9D", "Sur toma 9♦ y 4♣+5♦ con 9♥."),
        ("4C", "5H + 4C = 9", "Sur forma 9 con 5♥ (4♣+5♥)."),
        (
            "9[5D+4H]@1",
            "9H x 5D 4H",
            "Sur toma 4♥+5♦ con 9♥, y se lleva la formación de 9 de Norte. ¡Mesa limpia!",
        ),
        (
            "4[3D+AH]@1",
            "5H + 3D AH = 9",
            "Sur forma 9 con 5♥ (A♥+3♦+5♥) y sube la formación de 4 de Norte.",
        ),
        (
            "4C 9[6D+3H]@0",
            "5H + 4C 6D 3H = 9",
            "Sur forma 9 con 5♥ (3♥+6♦ y 4♣+5♥) y amplía su formación de 9.",
        ),
    ],
)
def test_it_tells_a_play(table, move, told):
    state = play(cassino.position(["9H 5H", "9S 4S"], table), move)
    assert narrator.tell(state.last_play, NAMES) == told


@pytest.mark.parametrize(
    ("move", "told"),
    [
        ("7S x 7C 7H", "Sur toma 7♣ y 7♥ con 7♠. ¡Roba 7♥! ¡Mesa limpia!"),
        ("2D + 7C 7H 5S = 7", "Sur forma 7 con 2♦ (7♣, 7♥ y 2♦+5♠). ¡Roba 5♠ y 7♥!"),
    ],
)
def test_it_shows_the_piles_and_tells_a_steal(move, told, typing, capsys):
    state = cassino.position(["7S 2D", 2], "7C", cassino.SOUTH_AFRICAN, piles=["", "7H 5S"])
    typing(["7S x 7C 5S", move])
    chosen = narrator.ask(cassino.player_view(state, 0), NAMES)
    output = capsys.readouterr().out
    assert "Montón de Norte, desde arriba: 7♥ y 5♠." in output
    assert "elige también 7♥" in output
    assert narrator.tell(cassino.apply(state, chosen).last_play, NAMES) == told


def test_it_tells_a_finished_game_by_the_names_given():
    names = ["{Sur}", "Este", "Norte", "Oeste"]
    end = play_game([Easy(), random_move] * 2, cassino.PARTNERSHIP.replace(target=1), seed=1)
    *plays, last = narrator.story(end, names)
    assert [line.split()[0] for line in plays] == names * 12
    assert last == (
        f"Fin de la mano. {{Sur}} y Norte: {end.scores[0]}; Este y Oeste: {end.scores[1]}. "
        "¡Victoria de {Sur} y Norte!"
    )


def test_every_reason_has_words_of_its_own():
    errors = [IllegalMoveError("You cannot.", reason, cards="9H", value=9) for reason in Reason]
    told = {narrator.refuse(error) for error in errors}
    assert narrator.REFUSALS.keys() == set(Reason)
    assert len(told) == len(Reason)
    assert not any(map(ENGLISH.search, told))


def test_a_refusal_names_its_cards_and_value():
    state = cassino.position(["9H 5H", "9S 2C"], "9D 9[6D+3H]@0")
    told = narrator.refuse(refusal(state, "9H x 9D"))
    assert told == "Debes guardar 9♣, 9♦, 9♥ o 9♠ para tu formación de 9."
    vague = cassino.select(cassino.position(["9H 5H", 2], "8S"), "9H", "8S").why_not(cassino.Build)
    assert narrator.refuse(vague) == "Con 8♠ y 9♥ no salen grupos de un mismo valor."


@pytest.mark.parametrize("preset", ["classic", "danish", "laisto", "dominican", "south_african"])
def test_no_sentence_wants_a_detail_that_the_error_lacks(preset):
    rng, rules = random.Random(0), cassino.PRESETS[preset].replace(target=1)
    for state, _, _ in cassino.turns(play_game([random_move] * 2, rules, seed=3)):
        table = [*state.loose, *(card for build in state.builds for card in build.cards)]
        table += [card for pile in state.ordered_piles or () for card in pile[:2]]
        for card in [*state.hands[state.to_move], rng.choice(cassino.DECK)]:
            choice = cassino.select(state, card, rng.sample(table, min(len(table), 2)))
            for kind in (cassino.Trail, cassino.Capture, cassino.Build):
                if error := choice.why_not(kind):
                    told = narrator.refuse(error)
                    assert "nada" not in told
                    assert "mismo valor" not in told or error.reason is Reason.DOES_NOT_ADD_UP


def test_text_that_cannot_be_read():
    def told(read, *arguments):
        with pytest.raises(NotationError) as caught:
            read(*arguments)
        return narrator.refuse(caught.value)

    state = cassino.position(["9H 9D", 2], "4C")
    assert told(cassino.parse_move, "9", state) == "Indica el palo: ¿9♦ o 9♥?"
    assert told(cassino.parse_move, "paso", state).startswith("No lo entiendo. Escribe 7H")
    record = "Cassino record 1\nSeed: 1\nDeal 1\npaso\nEnd"
    assert told(cassino.read_record, record).startswith("Línea 4: No lo entiendo.")


def test_a_whole_game_with_slips_shows_no_english(monkeypatch, typing, capsys):
    ask, rng = narrator.ask, random.Random(1)

    def slip_first(view, names):
        typing(["paso", str(min(view.unseen or view.piles[0])), str(random_move(view, rng))])
        return ask(view, names)

    monkeypatch.setattr(narrator, "ask", slip_first)
    state = cassino.new_game(cassino.CLASSIC.replace(target=1), seed=1)
    end = narrator.play_against_bots(state, NAMES)
    output = capsys.readouterr().out
    assert not ENGLISH.search(output)
    assert output.count("No tienes") == output.count("No lo entiendo") == 24 * end.deal_number
    assert all(line in output for line in narrator.story(end, NAMES))


def test_the_script_takes_names_and_rules(typing, capsys):
    typing([])
    narrator.main("--danish", "Oeste", "Este", "Sur")
    assert capsys.readouterr().out.endswith("Oeste, ¿qué juegas? \n\nAdiós.\n")
    for words in (["Sur"], ["--poker"], ["--partnership", "Sur", "Norte"]):
        with pytest.raises(SystemExit, match="Da de 2 a 6 nombres"):
            narrator.main(*words)
