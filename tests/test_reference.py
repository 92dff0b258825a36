"""The manual's build shows true defaults, and fails where a page shows a private name."""

import html
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[1] / "docs"

pytestmark = pytest.mark.slow


def build(folder, page):
    """Build one page with the manual's settings. Returns the process and the page's text."""
    pytest.importorskip("sphinx")
    (folder / "index.rst").write_text(f"Title\n=====\n\n{page}\n", encoding="utf-8")
    options = ["-q", "-W", "--keep-going", "-D", "nitpicky=0", "-c", DOCS, folder, folder / "html"]
    done = subprocess.run(
        [sys.executable, "-m", "sphinx", *options],
        env=os.environ | {"DOCS_OFFLINE": "1"},
        capture_output=True,
        text=True,
    )
    built = (folder / "html" / "index.html").read_text(encoding="utf-8")
    return done, html.unescape(re.sub("<[^>]*>", "", built))


def test_a_generated_constructor_shows_its_declared_defaults(tmp_path):
    done, text = build(tmp_path, ".. autoclass:: cassino.Rules\n\n.. autoclass:: cassino.bots.Hint")
    assert (done.returncode, done.stderr) == (0, "")
    for parameter in ("players: int = 2", "pack: Pack = Pack.FULL", "exact: bool = False"):
        assert parameter in text


def test_a_field_is_described_once_and_cards_go_by_their_alias(tmp_path):
    done, text = build(tmp_path, ".. autoclass:: cassino.Tally")
    assert (done.returncode, done.stderr) == (0, "")
    assert text.count("How many of them are spades.") == 1
    assert "named: CardsLike = ''" in text


def test_a_private_name_fails_the_build(tmp_path):
    page = "See ``cassino._model``, ``__call__`` and ``to_move``.\n\n"
    page += ".. py:function:: deal(players=__attrs_2, cards=NO_CARDS, rules=CLASSIC)"
    done, _ = build(tmp_path, page)
    assert done.returncode
    assert re.findall(r"private name (\w+)", done.stderr) == ["NO_CARDS", "__attrs_2", "_model"]
