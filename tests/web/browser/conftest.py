"""One browser and one server, which all these tests share."""

import json
import os
import re
import shutil

import pytest

from ..conftest import do_without, need

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
FIREFOX = os.environ.get("CASSINO_FIREFOX")  # a Firefox to test in, instead of Chromium
# Only addresses on the loopback are left, so Firefox cannot call home.
OFFLINE_FIREFOX = {"network.dns.disabled": True, "network.trr.mode": 5, "network.proxy.type": 0}


@pytest.fixture(scope="package")
def browser():
    # Not for the whole session: while it lasts, no other test can run an event loop.
    need("playwright")
    from playwright.sync_api import Locator, sync_playwright

    chosen = FIREFOX or os.environ.get("CASSINO_CHROMIUM")
    path = next(filter(None, map(shutil.which, [chosen] if chosen else BROWSERS)), None)
    if path is None:
        do_without("Chromium for the browser tests: put it on PATH, or set CASSINO_CHROMIUM")
    with sync_playwright() as playwright:
        if FIREFOX:
            # This channel drives an ordinary Firefox, over WebDriver BiDi. Its tap does nothing.
            Locator.tap = Locator.click
            browser = playwright.firefox.launch(
                executable_path=path, channel="moz-firefox", firefox_user_prefs=OFFLINE_FIREFOX
            )
        else:
            # With no GPU, Chromium would otherwise imitate one, at a high cost.
            browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        yield browser
        browser.close()


@pytest.fixture(scope="package")
def expect(browser):
    from playwright.sync_api import expect

    from ..harness import PATIENCE

    expect.set_options(timeout=PATIENCE * 1000)
    return expect


@pytest.fixture(scope="package")
def site(browser, tmp_path_factory):
    from ..harness import Server
    from .staged import STAGED

    options = "--pause", "0", "--rate", "1000"
    yield from Server.sharing(tmp_path_factory.mktemp("site"), STAGED, *options)


@pytest.fixture
def visit(browser):
    """Open a page in a browser of its own. It may raise no error, nor fetch from elsewhere."""
    from ..harness import PATIENCE
    from .page import DESKTOP

    contexts, faults = [], []

    def visit(server, link="", token=None, device=DESKTOP, motion="reduce", clock=False):
        stored = [{"name": "cassino.token", "value": json.dumps(token)}]
        storage = {"origins": [{"origin": server.url, "localStorage": stored}]} if token else None
        # Half the scale is a quarter of the pixels to paint, with the same layout.
        settings = {"reduced_motion": motion, "device_scale_factor": 0.5, **device}
        contexts.append(browser.new_context(storage_state=storage, **settings))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Content Security" in line.text and faults.append(line))
        page.on("response", lambda response: response.status >= 400 and faults.append(response))
        if clock:
            page.clock.install()
        page.goto(f"{server.url}/{link}")
        return page

    yield visit
    for context in contexts:
        context.close()
    # Firefox counts a socket that cannot connect as an error of the page, and reports its response.
    assert not [fault for fault in faults if not re.search(" ws://|/ws'", str(fault))]


@pytest.fixture
def sit(site, visit):
    """Open a staged game from one of its seats."""

    def sit(name, seat=0, through=site, **settings):
        table, tokens = site.staged[name]
        return visit(through, f"#{table}", tokens[seat], **settings)

    return sit
