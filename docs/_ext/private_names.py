"""Warn of each private name that a page shows, so that a build with `-W` fails."""

import re

from docutils import nodes
from sphinx.util import logging

import cassino

# These pages tell contributors about the source.
ABOUT_THE_SOURCE = {"architecture", "house-rule"}
# Python's own `__call__` and Jupyter's `_repr_svg_` are public.
PRIVATE = re.compile(r"\b(?!__[a-z]+__\b|_repr_svg_\b)_\w+")
CONSTANT = re.compile(r"[A-Z][A-Z_]+")


def private_names(doctree):
    for text in doctree.findall(nodes.Text):
        yield from PRIVATE.findall(text)
        is_default = "default_value" in text.parent.get("classes", ())
        if is_default and CONSTANT.fullmatch(text) and text not in cassino.__all__:
            yield str(text)


def check_page(app, doctree, page):
    if page not in ABOUT_THE_SOURCE:
        for name in sorted(set(private_names(doctree))):
            logging.getLogger(__name__).warning("shows the private name %s", name, location=page)


def setup(app):
    app.connect("doctree-resolved", check_page)
    return {"parallel_read_safe": True}
