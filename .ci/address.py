"""Refuse to publish unless the README's links will resolve. On PyPI they cannot be mended later."""

import re
import sys
from pathlib import Path
from urllib.parse import urlsplit

READ_THE_DOCS = re.compile(r"(.*\.)?(readthedocs(-hosted)?|rtfd)\.(io|org|com)")

settings = Path("pyproject.toml").read_text(encoding="utf-8")
if not (found := re.search(r"""(?m)^Documentation *= *["'](https?://\S+?)/?["']""", settings)):
    sys.exit("Set Documentation under [project.urls] in pyproject.toml before publishing.")
address = urlsplit(found[1])
if address.path.endswith(".html") or address.query or address.fragment:
    sys.exit(f"Documentation must be the manual's folder, and {found[1]} is a page.")
if READ_THE_DOCS.fullmatch(address.netloc) and not re.fullmatch(
    r"/[a-z]{2}([-_]\w+)?/[^/]+", address.path
):
    sys.exit(f"Documentation needs its language and version, such as /en/stable: {found[1]}")
