"""The example narrator, which has no words of its own."""

import gettext
import random
import re

import pytest

import cassino
from cassino.bots import random_move
from examples import narrator
from tests.support import play

NAMES = ["Sur", "Norte"]


def test_it_shows_the_position_and_asks_again_after_a_slip(typing, capsys):
    state = cassino.position(["7S 2D", 2], "7C", cassino.SOUTH_AFRICAN, piles=["", "7H 5S"])
    typing(["paso", "7S x 7C 5S", "7 x 7 7"])
    with cassino.language("es"):
        chosen = narrator.ask(cassino.player_view(state, 0), NAMES)
    output = capsys.readouterr().out
    assert chosen == cassino.Capture("7S", "7C 7H")
    for part in ("En la mesa: 7C", "Montón de Norte: 7H 5S", "'paso'", "5S está debajo de 7H"):
        assert part in output


def test_it_tells_the_end_of_a_game():
    rules = cassino.CLASSIC.replace(target=1)
    state = cassino.position(["9H", ""], "9S", rules, piles=["TD", "2S 3C 4C"], last_capturer=1)
    state = play(state, "9H x 9S")
    with cassino.language("sv"):
        assert narrator.tell(state, ["{Syd}", "Nord"]).splitlines() == [
            "{Syd} tog 9S med 9H. Det blev en tabbe.",
            "",
            "{Syd}",
            "  Kort              0  Det blev lika, så ingen får poäng.",
            "  Spader            0  Det blev lika, så ingen får poäng.",
            "  Storan            2",
            "  Tabbar            1",
            "  Summa             3",
            "Nord",
            "  Kort              0  Det blev lika, så ingen får poäng.",
            "  Spader            0  Det blev lika, så ingen får poäng.",
            "  Lillan            1",
            "  Summa             1",
            "3 – 1",
            "Giv 1 är slut. {Syd} har vunnit.",
        ]


def test_a_whole_game_with_slips_shows_only_the_librarys_words(monkeypatch, typing, capsys):
    class Wordless(gettext.NullTranslations):
        def gettext(self, message):
            return "·"

        def ngettext(self, singular, plural, count):
            return "·"

    ask, rng, language = narrator.ask, random.Random(1), cassino.language

    def slip_first(view, names):
        typing(["?", str(min(view.unseen or view.piles[0])), str(random_move(view, rng))])
        return ask(view, names)

    monkeypatch.setattr(narrator, "ask", slip_first)
    monkeypatch.setattr(cassino, "language", lambda code: language(Wordless()))
    narrator.main("--south_african")
    output = capsys.readouterr().out
    assert output.count("> ") >= 3 * 20
    assert not re.search("[a-z]{2}", output)


@pytest.mark.parametrize(
    ("words", "part"),
    [
        ([], "Jugador 0 (tú)"),
        (["Sur", "Norte"], "Juega Sur."),
        (["--danish", "Oeste", "Este", "Sur"], "Hay 3 jugadores."),
        (["--language", "fi", "--partnership"], "Pelaaja 0 ja Pelaaja 2"),
        (["Syd", "--language=sv_SE", "Nord"], "Syd står på tur."),
    ],
)
def test_the_script_takes_a_language_rules_and_names(words, part, typing, capsys):
    typing([])
    narrator.main(*words)
    assert part in capsys.readouterr().out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["Sur"], "from 2 to 6"),
        (["--poker"], "--poker"),
        (["--partnership", "Sur", "Norte"], "players=4"),
        (["--language", "de"], "no language 'de'"),
    ],
)
def test_the_script_names_a_mistake(words, cause, capsys):
    with pytest.raises(SystemExit):
        narrator.main(*words)
    assert cause in capsys.readouterr().err.splitlines()[-1]
