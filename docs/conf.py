"""Sphinx settings. With DOCS_OFFLINE set, the build does not look for Python's own manual."""

import importlib.util
import os
import sys
import urllib.request
from pathlib import Path

import cassino

sys.path.insert(0, str(Path(__file__).parent / "_ext"))

project = "cassino"
author = "the cassino authors"
copyright = f"2026, {author}"
release = cassino.__version__

extensions = [
    "myst_parser",
    "sphinx.ext.autodoc",
    "sphinx.ext.intersphinx",
    "sphinx_copybutton",
    "pictures",
    "private_names",
    "public_face",
]
exclude_patterns = ["_build"]
nitpicky = True
# Signatures whose types are imported for type checkers alone, so that Sphinx sees bare names.
nitpick_ignore = [("py:class", name) for name in ("CardsLike", "Move", "TypeForm", "T")]
nitpick_ignore += [("py:class", "cassino.CardsLike")]  # Sphinx 8 links no signature to an alias
myst_enable_extensions = ["deflist"]
myst_heading_anchors = 3

autodoc_default_options = {"members": True}
# Not every Python or platform has the adapters' packages.
autodoc_mock_imports = [
    package
    for package in ("gymnasium", "numpy", "pettingzoo", "pyspiel", "open_spiel")
    if not importlib.util.find_spec(package)
]
autodoc_member_order = "bysource"
autodoc_preserve_defaults = True
python_use_unqualified_type_names = True
python_maximum_signature_line_length = 88
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_title = f"cassino {release}"
html_static_path = ["_static"]
html_css_files = ["manual.css"]
html_theme_options = {
    "light_css_variables": {"color-brand-primary": "#1b6b43", "color-brand-content": "#1b6b43"},
    "dark_css_variables": {"color-brand-primary": "#6fd3a0", "color-brand-content": "#6fd3a0"},
}
copybutton_exclude = ".linenos, .gp, .go"


def _reachable(manual: str) -> bool:
    try:
        urllib.request.urlopen(f"{manual}/objects.inv", timeout=3).close()
    except OSError:
        return False
    return True


_PYTHON = "https://docs.python.org/3"
if not os.environ.get("DOCS_OFFLINE") and _reachable(_PYTHON):
    intersphinx_mapping = {"python": (_PYTHON, None)}
