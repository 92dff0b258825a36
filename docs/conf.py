"""Sphinx settings."""

import cassino

project = "cassino"
author = "the cassino authors"
copyright = f"2026, {author}"
release = cassino.__version__

extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx_copybutton"]
html_theme = "furo"
exclude_patterns = ["_build"]
myst_heading_anchors = 3
