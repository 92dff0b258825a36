"""Reading and working the page."""

import re

import cassino

from ..harness import PATIENCE


def phone(width, height):
    return {"viewport": {"width": width, "height": height}, "has_touch": True, "is_mobile": True}


DESKTOP = {"viewport": {"width": 1100, "height": 700}}
PHONE = phone(390, 720)
READY = '#actions[aria-busy="false"]'
MY_TURN = '#hand .piece[aria-disabled="false"]'
SCORECARD = "#scorecard[open]"
LAST_RULE = cassino.CLASSIC.describe().rpartition(": ")[2][1:]


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def row(page, words):
    return page.locator("#game-list li").filter(has_text=words)


def lose_patience(page):
    """Skip the seconds after which a page with a `clock` gives up a silent connection."""
    page.clock.fast_forward(5000)


def shown(words):
    """One of the library's sentences as the page's text has it: each suit is a picture."""
    return re.sub(r"\b([2-9TJQKA])[CDHS]\b", lambda card: card[1].replace("T", "10"), str(words))


def told(state, move, names=("You", "Bob")):
    """The line of the log for this move."""
    play = cassino.apply(state, cassino.parse_move(move, state)).last_play
    return shown(play.describe(names))


def hand(page):
    return page.locator("#hand .piece").evaluate_all("all => all.map(piece => piece.dataset.key)")


def invite(page):
    """From the lobby, make an invitation. Returns its table."""
    button(page, "Invite a friend").click()
    page.get_by_label("Invite link").wait_for()
    return page.get_by_label("Invite link").input_value().partition("#")[2]


# Plays one turn by what the page shows, in one call: a whole game of Playwright's own clicks takes
# minutes on a busy machine. The shorter tests use the real mouse, touch and keyboard.
TAKE_TURN = """async ([ready, myTurn, scorecard]) => {
  const find = (selector) => document.querySelector(selector);
  const until = (selector) => new Promise((resolve) => {
    const check = () => find(selector) && (observer.disconnect(), resolve());
    const observer = new MutationObserver(check);
    observer.observe(document.body, { subtree: true, childList: true, attributes: true });
    check();
  });
  const tap = (element) => (element.click(), until(ready));
  await until(`${myTurn}, ${scorecard}`);
  if (find(scorecard)) return false;
  const cards = [...document.querySelectorAll(myTurn)];
  for (const card of cards) {
    await tap(card);
    while (find(".addable")) await tap(find(".addable"));
    if (find('#actions .primary:not([data-kind="trail"])')) break;
  }
  await tap(find("#actions .primary"));
  return true;
}"""


def take_turn(page):
    """Play a card, unless the deal is over."""
    return page.evaluate(
        f"selectors => Promise.race([({TAKE_TURN})(selectors), "
        f"new Promise((_, reject) => setTimeout(reject, {PATIENCE * 1000}, 'stuck'))])",
        [READY, MY_TURN, SCORECARD],
    )


def read_scorecard(page):
    page.wait_for_selector(SCORECARD)
    figures = "all => all.map(row => [...row.querySelectorAll('td b')].map(b => +b.textContent))"
    categories, (*sums, game) = (
        page.locator(f"#points {part} tr:not(.reason)").evaluate_all(figures)
        for part in ("tbody", "tfoot")
    )
    for rows, total in (categories, sums[0]), (sums, game):
        assert [sum(column) for column in zip(*rows, strict=True)] == total
    return sums[0], game
