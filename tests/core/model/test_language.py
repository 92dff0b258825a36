"""What the library says to players: the catalogues, and the blocks that choose among them."""

import ast
import asyncio
import gettext
import io
import json
import os
import pickle
import random
import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from string import Formatter
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cassino
from cassino import Build, Capture, Scorecard, Tally, Trail, language, position, testing
from tests.support import play, refusal, share_of_examples

PACKAGE = Path(cassino.__file__).parent
SHIPPED = [code for code in cassino.LANGUAGES if code != "en"]
TOTAL = {"en": "Total", "da": "I alt", "fi": "Yhteensä", "nb": "Sum", "sv": "Summa"}


def total():
    return Scorecard.labels()["total"]


# The catalogues


@cache
def source_messages():
    """The forms of each message in the source, found without Babel so that it can miss none."""
    found = set()
    for path in PACKAGE.rglob("*.py"):
        if "msg(" in (source := path.read_text("utf-8")):
            for node in ast.walk(ast.parse(source)):
                if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
                    forms = {"msg": 1, "plural_msg": 2}.get(node.func.id, 0)
                    found.add(tuple(map(ast.literal_eval, node.args[:forms])))
    return frozenset(found - {()})


def catalogue_file(code, suffix):
    return PACKAGE / "locale" / code / "LC_MESSAGES" / f"cassino.{suffix}"


def read_catalogue(code):
    pofile = pytest.importorskip("babel.messages.pofile")
    return pofile.read_po(io.BytesIO(catalogue_file(code, "po").read_bytes()), abort_invalid=True)


def compiled(catalogue):
    file = io.BytesIO()
    pytest.importorskip("babel.messages.mofile").write_mo(file, catalogue)
    return file.getvalue()


def as_forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def places(text):
    return {tuple(place) for _, *place in Formatter().parse(text) if place[0] is not None}


def contents(mo):
    """What a compiled catalogue says, apart from the dates and tools in its header."""
    catalogue = pytest.importorskip("babel.messages.mofile").read_mo(io.BytesIO(mo))
    texts = {as_forms(entry.id): as_forms(entry.string) for entry in catalogue if entry.id}
    return texts, catalogue.plural_forms


def faults(catalogue, mo):
    entries = {as_forms(entry.id): entry for entry in catalogue if entry.id}
    for english in source_messages() - entries.keys():
        yield "missing", english
    for english in {*entries, *map(as_forms, catalogue.obsolete)} - source_messages():
        yield "obsolete", english
    for english, entry in entries.items():
        forms = as_forms(entry.string)
        if not all(forms) or len(forms) != (catalogue.num_plurals if entry.pluralizable else 1):
            yield "untranslated", english
        elif any(places(form) != places(english[-1]) for form in forms):
            yield "places", english
        elif entry.fuzzy:
            yield "fuzzy", english
    if contents(mo) != contents(compiled(catalogue)):
        yield "not compiled", ()


@pytest.mark.parametrize("code", SHIPPED)
def test_a_catalogue_matches_the_source_and_is_compiled(code):
    found = [*faults(read_catalogue(code), catalogue_file(code, "mo").read_bytes())]
    assert not found, "Run make messages, translate what is new or fuzzy, and run it again."


HOLD, DEALT = "You do not hold {card}.", "Each player gets {count} card."


@pytest.mark.parametrize(
    ("fault", "damage"),
    [
        ("missing", lambda po: po.delete(HOLD)),
        ("obsolete", lambda po: po.add("No such message.", "Inget.")),
        ("obsolete", lambda po: po.obsolete.update({"No such message.": po[HOLD]})),
        ("untranslated", lambda po: setattr(po[HOLD], "string", "")),
        ("untranslated", lambda po: setattr(po[DEALT], "string", ("{count}", ""))),
        ("places", lambda po: setattr(po[HOLD], "string", "Du har inte {kort}.")),
        ("places", lambda po: setattr(po[HOLD], "string", "Du har inte {card!r}.")),
        ("places", lambda po: setattr(po[DEALT], "string", ("{count}", "Flera."))),
        ("fuzzy", lambda po: po[HOLD].flags.add("fuzzy")),
    ],
)
def test_a_damaged_catalogue_is_found_out(fault, damage):
    catalogue = read_catalogue("sv")
    damage(catalogue)
    assert [kind for kind, _ in faults(catalogue, compiled(catalogue))] == [fault]


def test_a_correction_that_was_not_compiled_is_found_out():
    catalogue = read_catalogue("sv")
    before = compiled(catalogue)
    catalogue[HOLD].string = "Du saknar {card}."
    assert [*faults(catalogue, before)] == [("not compiled", ())]


def test_the_languages_are_those_that_have_a_catalogue():
    assert sorted(path.parts[-3] for path in PACKAGE.glob("locale/*/*/*.mo")) == sorted(SHIPPED)


# All that is translated, and all that is not


class Wordless(gettext.NullTranslations):
    """A language without letters, in which any word has bypassed the catalogue."""

    def gettext(self, message):
        assert (message,) in source_messages()
        return re.sub(r"(\{\w+\})|[A-Za-z]", lambda found: found[1] or "·", message)

    def ngettext(self, singular, plural, count):
        assert (singular, plural) in source_messages()
        return f"{count}"


def words(text):
    """The words of a text, which leaves out cards and the x of a capture."""
    return set(re.findall(r"\b[^\W\d][a-zß-ÿ]+\b", text))


@cache
def vocabulary(code):
    if code not in SHIPPED:
        return set()
    catalogue = gettext.translation("cassino", PACKAGE / "locale", [code])
    catalogue.add_fallback(Wordless())
    texts = [catalogue.gettext(*forms) for forms in source_messages() if len(forms) == 1]
    plurals = [forms for forms in source_messages() if len(forms) == 2]
    texts += [catalogue.ngettext(*forms, count) for forms in plurals for count in (1, 2)]
    return words(re.sub(r"\{\w+\}", "", " ".join(texts)))


def typed_texts(state, rng):
    """What players might type: moves of any cards, some with a part left out or mistyped."""
    table = [*state.loose, *(card for build in state.builds for card in build.cards)]
    table += [card for pile in state.ordered_piles or () for card in pile[:2]]
    yield from ("", "?", "H9", "9H x ?", "9H x 4C 4C", "9H x 13", "A + A = A", "9" * 1001)
    for card in [*sorted(state.hands[state.to_move])[:2], rng.choice(cassino.DECK)]:
        yield str(card)
        for size in (1, 2, 3):
            targets = " ".join(map(str, rng.sample(table or cassino.DECK, min(len(table), size))))
            for text in (f"{card} x {targets}", f"{card} + {targets} = {rng.randint(1, 16)}"):
                yield from (text, re.sub("[CDHS]", "", text), text.partition("=")[0])


def all_that_is_said(state, rng):
    view = cassino.player_view(state, state.to_move)
    other = cassino.player_view(state, (state.to_move + 1) % state.rules.players)
    yield state.rules.describe()
    yield from Scorecard.labels().values()
    yield from (made.describe() for made in state.log)
    for number in range(1, len(state.deals) + 1):
        yield from (note for side in cassino.explain_score(state, number) for note in side.values())
    for shown in (state, view, cassino.public_view(state), cassino.sample_state(view, rng)):
        yield from ElementTree.fromstring(cassino.to_svg(shown, move=Trail("9H"))).itertext()
    for card in state.hands[state.to_move]:
        choice = cassino.select(view, card, sorted(state.loose)[:2])
        yield from (str(choice.why_not(kind) or "") for kind in (None, Trail, Capture, Build))
    attempts = (
        cassino.Card.parse,
        cassino.parse_move,
        lambda text: cassino.parse_move(text, view),
        lambda text: cassino.parse_move(text, other),
        lambda text: cassino.advance(other, text),
    )
    for text in typed_texts(state, rng):
        for attempt in attempts:
            try:
                attempt(text)
            except (cassino.IllegalMoveError, cassino.NotationError) as error:
                yield str(error)
            except cassino.InvalidPositionError:  # a legal play, after which cards are due
                pass


def all_that_is_stored(state):
    view = cassino.player_view(state, state.to_move)
    choices = [cassino.select(view, card, sorted(state.loose)[:2]) for card in view.hand]
    values = [state, view, state.rules, *state.log[-3:], *state.deals, *choices]
    yield from (f"{value} {value!r} {json.dumps(cassino.to_dict(value))}" for value in values)
    yield cassino.write_rules(state.rules)
    yield from map(cassino.write_record, (state, view))
    if not state.deal_over:
        yield from map(cassino.write_position, (state, view))


any_state = testing.states() | testing.states(deal_over=True)


@share_of_examples(0.3)
@given(any_state, st.sampled_from(SHIPPED), st.integers(0, 99))
def test_no_english_is_left(state, shipped, seed):
    for code in (shipped, Wordless()):
        with language(code):
            for text in all_that_is_said(state, random.Random(seed)):
                assert words(text) <= vocabulary(code), text


@share_of_examples(0.2)
@given(any_state, st.sampled_from(SHIPPED))
def test_what_is_stored_is_the_same_in_every_language(state, code):
    in_english = [*all_that_is_stored(state)]
    with language(code):
        assert [*all_that_is_stored(state)] == in_english
        assert cassino.read_record(cassino.write_record(state)) == state


@pytest.mark.parametrize("code", SHIPPED)
def test_the_rules_have_the_same_paragraphs_in_every_language(code):
    for rules in cassino.PRESETS.values():
        with language(code):
            translated = rules.describe()
        assert translated.count("\n") == rules.describe().count("\n")


@pytest.mark.parametrize(
    ("code", "one", "several"),
    [
        ("en", "Each ace scores 1 point.", "Most cards scores 3 points."),
        ("es", "Cada as da 1 punto.", "La mayoría de cartas da 3 puntos."),
        ("fi", "Jokaisesta ässästä saa 1 pisteen.", "(eniten kortteja) saa 3 pistettä."),
    ],
)
def test_plurals(code, one, several):
    with language(code):
        assert one in cassino.CLASSIC.describe()
        assert several in cassino.CLASSIC.describe()


# Text that is made early


def test_a_settlement_speaks_the_language_in_which_it_is_read():
    piles = [Tally(26, 8, "AS AH TD 2S"), Tally(26, 5, "AC AD")]
    with language("fi"):
        made_inside = cassino.settle(piles)
    for done in (cassino.settle(piles), made_inside):
        assert cassino.explain_score(done)[0] == {"cards": "A tie scores for nobody."}
        with language("sv"):
            assert cassino.explain_score(done)[0] == {"cards": "Det blev lika, så ingen får poäng."}


def test_a_selection_speaks_the_language_in_which_it_is_read():
    state = position(["9H 5H", "9S 2C"], "4C")
    with language("fi"):
        made_inside = cassino.select(state, "9H", "4C")
    outside = cassino.select(state, "9H", "4C")
    assert outside == made_inside
    assert hash(outside) == hash(made_inside)
    for choice in (outside, made_inside, pickle.loads(pickle.dumps(made_inside))):
        assert str(choice.why_not(Capture)).startswith("9H cannot take 4C")
        with language("sv"):
            assert str(choice.why_not(Capture)).startswith("9H kan inte ta 4C")


def test_a_selection_from_json_keeps_its_english():
    with language("sv"):
        choice = cassino.select(position(["9H 5H", "9S 2C"], "4C"), "9H", "4C")
        loaded = cassino.from_dict(cassino.to_dict(choice))
        assert loaded == choice
        assert str(loaded.why_not(Capture)).startswith("9H cannot take 4C")


def test_no_cache_keeps_a_language():
    state = play(position(["9H 5H 3D", "7S 2C"], "4C 7[5D+2H]@1"), "3D")

    def said(code):
        with language(code):
            return [*all_that_is_said(state, random.Random(1))]

    before = said("en")
    assert not any(map(words, said(Wordless())))
    assert said("en") == before


# Choosing a language


@pytest.mark.parametrize(
    ("code", "short"),
    [("sv_SE", "sv"), ("sv-FI", "sv"), ("DA", "da"), ("no", "nb"), ("en-GB", "en")],
)
def test_a_code_may_have_a_region(code, short):
    with language("fi"), language(code):
        assert total() == TOTAL[short]


@pytest.mark.parametrize("code", ["de", "", "swedish", "../sv"])
def test_an_unknown_code_is_refused_at_once(code):
    with pytest.raises(cassino.CassinoError, match=r"no language .*There are: en, da, es"):
        language(code)


@pytest.mark.parametrize("code", [None, b"sv", ["sv"]])
def test_a_code_of_the_wrong_type_is_refused(code):
    with pytest.raises(TypeError, match="code"):
        language(code)


def test_blocks_nest_and_end_on_an_exception():
    with language("sv"):
        with pytest.raises(cassino.IllegalMoveError) as caught, language("da"):
            play(position(["9H", "2C"]), "2C")
        assert total() == "Summa"
    assert total() == "Total"
    assert str(caught.value) == "Du har ikke 2C på hånden."
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_threads_do_not_disturb_each_other():
    all_inside = threading.Barrier(len(TOTAL), timeout=60)

    def speak(code):
        with language(code):
            all_inside.wait()
            word = total()
            all_inside.wait()
        return word

    with ThreadPoolExecutor(len(TOTAL)) as pool:
        assert [*pool.map(speak, TOTAL)] == [*TOTAL.values()]


def test_tasks_do_not_disturb_each_other():
    async def speak(code):
        with language(code):
            await asyncio.sleep(0)  # so that every task has entered its block
            return total()

    async def together():
        return await asyncio.gather(*map(speak, TOTAL))

    with ThreadPoolExecutor(1) as pool:  # as the browser's tests may have left a loop running here
        assert pool.submit(asyncio.run, together()).result() == [*TOTAL.values()]


def test_a_catalogue_of_ones_own_falls_back_on_english():
    class Pirate(gettext.NullTranslations):
        def gettext(self, message):
            return {HOLD: "Arr, no {card}!"}.get(message, message)

    with language(Pirate()):
        assert str(refusal(position(["9H", "2C"]), "2C")) == "Arr, no 2C!"
        assert total() == "Total"


def test_a_compiled_catalogue_of_ones_own():
    with catalogue_file("fi", "mo").open("rb") as file, language(gettext.GNUTranslations(file)):
        assert total() == "Yhteensä"


def test_the_environment_chooses_nothing_and_importing_loads_no_catalogue():
    script = """if True:
        import sys
        opened = []
        sys.addaudithook(lambda event, args: event == "open" and opened.append(str(args[0])))
        import cassino

        def report():
            print(cassino.Scorecard.labels()["total"], sum(n.endswith(".mo") for n in opened))

        report()
        with cassino.language("sv"):
            report()
    """
    finnish = dict.fromkeys(["LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"], "fi_FI.UTF-8")
    said = subprocess.check_output([sys.executable, "-c", script], env=os.environ | finnish)
    assert said.split() == [b"Total", b"0", b"Summa", b"1"]


# Plays and scorecards


@pytest.mark.parametrize(
    ("table", "move", "english", "swedish"),
    [
        ("4C", "5H", "Ann trailed 5H.", "Ann lade ut 5H."),
        ("4C 5D KC", "9H x 4C 5D", "Ann took 4C 5D with 9H.", "Ann tog 4C 5D med 9H."),
        ("4C", "5H + 4C = 9", "Ann built 9 from 5H and 4C.", "Ann byggde till 9 med 5H och 4C."),
        (
            "9[5D+4H]@1",
            "9H x 5D 4H",
            "Ann took 4H 5D with 9H. Bo lost a build of 9. That was a sweep.",
            "Ann tog 4H 5D med 9H. Bo förlorade ett bygge på 9. Det blev en tabbe.",
        ),
        (
            "4[3D+AH]@1",
            "5H + 3D AH = 9",
            "Ann raised a build of 4 to 9 with 5H. Bo lost a build of 4.",
            "Ann höjde ett bygge från 4 till 9 med 5H. Bo förlorade ett bygge på 4.",
        ),
        (
            "4C 9[6D+3H]@0",
            "5H + 4C 6D 3H = 9",
            "Ann added 5H to a build of 9. The build also took in 4C.",
            "Ann utökade ett bygge på 9 med 5H. Även 4C lades i bygget.",
        ),
    ],
)
def test_a_play_is_described(table, move, english, swedish):
    made = play(position(["9H 5H", "9S 4S"], table), move).last_play
    assert made.describe(["Ann", "Bo"]) == english
    with language("sv"):
        assert made.describe(iter(["Ann", "Bo"])) == swedish


@pytest.mark.parametrize(
    ("move", "told"),
    [
        ("7S x 7C 7H", "Seat 0 took 7C with 7S. Seat 0 stole 7H. That was a sweep."),
        ("2D + 7C 7H 5S = 7", "Seat 0 built 7 from 2D and 7C. Seat 0 stole 5S 7H."),
    ],
)
def test_a_steal_is_described(move, told):
    state = position(["7S 2D", 2], "7C", cassino.SOUTH_AFRICAN, piles=["", "7H 5S"])
    assert play(state, move).last_play.describe() == told


def test_a_partner_does_not_lose_a_build_that_stays_theirs():
    rules = cassino.PARTNERSHIP.replace(add_for_partner=True)
    state = position(["5H 2C", "KS KH", "9S 2D", "QS QH"], "4C 9[6D+3H]@2", rules)
    told = play(state, "5H + 4C 6D 3H = 9").last_play.describe(["Ann", "Bo", "Cy", "Di"])
    assert told == "Ann added 5H to a build of 9. The build also took in 4C."


@pytest.mark.parametrize("code", cassino.LANGUAGES)
@pytest.mark.parametrize("name", ["{card}", "{", "100%s %(x)d", "Total"])
def test_names_stay_text(code, name):
    state = play(position(["9H 5H", "9S 4S"], "4C"), "5H")
    with language(code):
        told = state.last_play.describe([name, "Bo"])
        assert told == state.last_play.describe(["Ann", "Bo"]).replace("Ann", name)
        assert name in cassino.to_svg(state, names=["Ann", name]).partition("</title>")[0]


def test_bad_names_are_refused():
    made = play(position(["9H", "9S"], "9[5D+4H]@1"), "9H x 5D 4H").last_play
    with pytest.raises(cassino.InvalidPositionError, match="seat 1 has none"):
        made.describe(["Ann"])
    for names in ("AB", {"Ann", "Bo"}, [1, 2]):
        with pytest.raises(TypeError, match="names"):
            made.describe(names)


@pytest.mark.parametrize("code", cassino.LANGUAGES)
def test_every_line_of_a_scorecard_has_a_title_of_its_own(code):
    card = Scorecard(1, 2, 4, 8, 16, 32, 64, 128)
    with language(code):
        *lines, last = labels = Scorecard.labels()
    assert sum(getattr(card, line) for line in lines) == getattr(card, last) == 255
    assert len({*labels.values()}) == len(labels)
