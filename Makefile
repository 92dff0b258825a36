PYTHON ?= python3
PORT ?= 8000
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install -q -c constraints.txt
INSTALL_OPENSPIEL = $(INSTALL) --only-binary open-spiel --group spiel 2>/dev/null \
	|| echo "No wheel of OpenSpiel could be installed here, so its adapter is left out."
CATALOGUES := -D cassino -d src/cassino/locale

.PHONY: demo test test-slow web bench lint types docs messages coverage dist clean

demo: $(VENV)/.base
	$(BIN)/cassino demo

test: $(VENV)/.test
	$(BIN)/pytest -n auto -m "not slow"

test-slow: $(VENV)/.dev
	$(BIN)/pytest -n auto -m slow

web: $(VENV)/.web
	$(BIN)/python -m examples.web --port $(PORT)

bench: $(VENV)/.bench
	$(BIN)/python -m benchmarks.calls

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports

types: $(VENV)/.dev
	$(BIN)/mypy

docs: $(VENV)/.docs
	$(BIN)/sphinx-build -E -n -W --keep-going -q docs docs/_build/html

# Babel would skip the folders that start with "_", and stamp each catalogue with the time.
messages: $(VENV)/.messages
	mkdir -p build
	$(BIN)/pybabel -q extract src -o build/cassino.pot --ignore-dirs=__pycache__ --add-location=file \
		--no-default-keywords -k msg -k plural_msg:1,2 -c Translators: --project=cassino
	$(BIN)/pybabel -q update $(CATALOGUES) -i build/cassino.pot --ignore-obsolete --ignore-pot-creation-date
	$(BIN)/pybabel compile $(CATALOGUES) --statistics

coverage: $(VENV)/.dev
	$(BIN)/coverage run -m pytest -q -m "not slow" --hypothesis-profile=brief tests/core tests/formats
	$(BIN)/coverage report

dist: $(VENV)/.dist
	rm -rf dist
	$(BIN)/python -m build
	$(BIN)/twine check --strict dist/*

clean:
	rm -rf $(VENV) dist docs/_build

# Dependency groups need pip 25.1.
$(VENV)/.base: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 10) and "This needs Python 3.10 or later. Name one: make PYTHON=python3.13 ...")'
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install -q "pip>=25.1"
	$(INSTALL) -e .
	touch $@

$(addprefix $(VENV)/.,test web bench docs messages dist dev): $(VENV)/.%: $(VENV)/.base
	$(INSTALL) --group $*
	$(if $(filter $*,test bench docs dev),$(INSTALL_OPENSPIEL))
	touch $@
