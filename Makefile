# Each command sets up what it needs. `make help` lists the commands.
PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(PATH)

# Most installed modules are never imported. So pip compiles none, and Python caches those it uses.
INSTALL := $(BIN)/python -m pip install --quiet --no-compile
unexport PYTHONDONTWRITEBYTECODE
EVERYTHING := --editable ".[envs,files,host,lab,site]" --requirement requirements-dev.txt
PYTEST := $(BIN)/pytest --numprocesses 2 --dist loadgroup

.PHONY: play quick test test-slow test-all test-js checks art
.PHONY: site serve lint format bundle bench api fuzz oldest newest pictures tools engines help

play: .venv/.play ## open the game in JupyterLab; ARGS="--no-browser --port 9000" passes flags
	$(BIN)/labwidget lab $(ARGS)

# Each Python test is in one tier. A test marked `slow` is in the slow tier. Any other is in the
# whole-product tier if it lies in one of these folders, and in the quick tier if it does not.
WHOLE_PRODUCT := tests/browser tests/course tests/site

quick: test-js ## run the unit tests; ARGS="-k undo" passes flags to pytest, here and below
	$(PYTEST) -m "not slow" $(WHOLE_PRODUCT:%=--ignore=%) $(ARGS)
	@echo "Not run: the linters and $(WHOLE_PRODUCT) (make test); slow tests (make test-slow)."

test: checks ## run the unit tests, the linters, and whole games in a browser
	$(PYTEST) -m "not slow" $(ARGS)
	@echo "Not run: the slow tests (make test-slow)."

test-slow: engines node_modules/.installed ## run only what `make test` leaves out
	$(PYTEST) -m slow $(ARGS)

test-all: checks engines ## run every check and test
	$(PYTEST) $(ARGS)

test-js: art ## run only the TypeScript unit tests
	npm test --silent

# The browser may need installing, so that goes on while the linters run.
checks: node_modules/.installed
	$(MAKE) --no-print-directory --jobs 2 tools lint test-js

# The TypeScript sources import files that the bundler generates.
art: node_modules/.installed
	$(BIN)/python -m scripts.bundle build/bundle

site: .venv/.site ## build the static site in build/site; ARGS="--with networkx" passes flags
	$(BIN)/python -m scripts.tools node
	$(BIN)/labwidget site build/site --notebooks notebooks $(ARGS)

serve: build/site/index.html ## show the built site on loopback, at PORT
	$(BIN)/labwidget serve build/site --port $(PORT)

build/site/index.html:
	$(MAKE) site

lint: art ## run the linters and type checkers
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/python -m scripts.private_members
	node_modules/.bin/biome ci --error-on-warnings
	node_modules/.bin/tsc
	node_modules/.bin/tsc --project tests/js
	$(BIN)/python -m scripts.tools workflows

format: node_modules/.installed ## format the code
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	node_modules/.bin/biome check --write

bundle: node_modules/.installed ## rebuild labwidget/static from js/
	$(BIN)/python -m scripts.bundle

bench: tools ## measure speed and size against the targets
	$(BIN)/python -m benchmarks.sliding
	$(BIN)/python -m benchmarks.solver
	$(BIN)/python -m benchmarks.lookahead
	$(BIN)/python -m benchmarks.paper
	$(BIN)/python -m benchmarks.notepad
	$(BIN)/python -m benchmarks.long_games
	$(BIN)/python -m benchmarks.mazes
	$(BIN)/python -m benchmarks.lab
	$(BIN)/python -m benchmarks.code
	$(BIN)/python -m benchmarks.classroom
	$(BIN)/python -m benchmarks.assignment
	$(BIN)/python -m benchmarks.hosting
	$(BIN)/python -m benchmarks.closing
	$(BIN)/python -m benchmarks.site

api: .venv/.dev ## write docs/api.md from the docstrings
	$(BIN)/python -m scripts.api

fuzz: .venv/.dev ## fuzz each parser for half a minute; ARGS="mazes --seconds 600" passes flags
	$(BIN)/python -m tests.fuzz $(ARGS)

oldest newest: engines node_modules/.installed ## run every Python test on the oldest or newest Python and dependencies
	$(BIN)/python -m scripts.versions $@ $(ARGS)

pictures: tools ## take the manual's screenshots, and redraw the notebooks' pictures
	$(BIN)/python -m scripts.pictures

tools: .venv/.dev
	$(BIN)/python -m scripts.tools browser

# Firefox and WebKit, which only the slow tests use.
engines: tools
	$(BIN)/python -m scripts.tools engines

help:
	@sed -n 's/^\([a-z -]*\):.*## /make \1: /p' Makefile

.venv/.made:
	$(PYTHON) -m venv .venv
	touch $@

.venv/.play: pyproject.toml | .venv/.made
	$(INSTALL) --editable ".[files,host,lab]"
	touch $@

.venv/.site: pyproject.toml | .venv/.made
	$(INSTALL) --editable ".[files,host,lab,site]"
	touch $@ .venv/.play

# uv is a minute faster than pip, but ignores pip's mirror settings. If uv fails, pip is used.
.venv/.dev: pyproject.toml requirements-dev.txt | .venv/.made
	$(INSTALL) uv && $(BIN)/uv pip install --quiet --python $(BIN)/python $(EVERYTHING) \
		|| $(INSTALL) $(EVERYTHING)
	touch $@ .venv/.site .venv/.play

node_modules/.installed: .venv/.dev package-lock.json
	$(BIN)/python -m scripts.tools node
	npm ci --ignore-scripts --no-audit --no-fund
	touch $@
