"""Open the page of docs/pyodide.md in Chromium, in the folder that the argument names."""

import os
import re
import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

BROWSERS = ("chromium", "chromium-browser", "google-chrome")

site = Path(sys.argv[1])
manual = Path("docs/pyodide.md").read_text(encoding="utf-8")
(site / "index.html").write_text(re.search("```html\n(.*?)```", manual, re.DOTALL)[1], "utf-8")
chromium = os.environ.get("CASSINO_CHROMIUM") or next(filter(shutil.which, BROWSERS))

with sync_playwright() as playwright:
    page = playwright.chromium.launch(executable_path=shutil.which(chromium)).new_page()
    page.on("pageerror", print)
    # Every request is answered from the folder, so the page cannot lean on a network.
    page.route("**", lambda route: route.fulfill(path=site / route.request.url.split("/", 3)[3]))
    page.goto("http://localhost/index.html")
    caption = page.locator("svg text", has_text=re.compile("^Move: "))
    print("The manual's page shows", caption.text_content(timeout=90_000))
