PYTHON ?= python3
VENV ?= .venv
BIND ?= 127.0.0.1:8000
BIN = $(VENV)/bin
PYTEST = $(BIN)/python -m pytest --dist worksteal

# The tests start the site dozens of times, and it should be compiled only once.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-all lint format bench screenshots requirements browser

run: $(VENV)/site-installed
	$(BIN)/afterglow serve --bind $(BIND)

# Many tests wait for a game's own pace, so there can be more of them at once than cores.
test: browser
	$(PYTEST) -n 4 -m "not slow"

# Duels run against a clock, so they do not share the machine with the tests that load it.
test-all: test
	$(PYTEST) -n 3 -m slow --ignore tests/system
	$(PYTEST) -n 2 -m slow tests/system
	$(PYTEST) -n 3 tests/api --database postgres

lint: $(VENV)/tools-installed node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx biome ci --error-on-warnings
	npx tsc

format: $(VENV)/tools-installed node_modules/.package-lock.json
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .
	npx biome check --write

bench: browser
	$(BIN)/python -m benchmarks $(ONLY)

screenshots: browser
	$(BIN)/python -m tests.browser.gallery build/screenshots

# Needs uv. Run it after changing the dependencies in pyproject.toml.
requirements:
	uv pip compile --quiet --universal --no-header --no-annotate pyproject.toml -o requirements.txt
	uv pip compile --quiet --universal --no-header --no-annotate pyproject.toml --extra dev \
		--constraint requirements.txt -o requirements-dev.txt

browser: $(VENV)/tools-installed node_modules/.package-lock.json
	@$(BIN)/python -m tests.support.chromium

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Afterglow needs Python 3.11 or later. Install it, or name it: make PYTHON=python3.12"; exit 1; }
	@$(PYTHON) -m venv $(VENV) || \
		{ echo "Python's venv module is missing. On Debian or Ubuntu: sudo apt install python3-venv"; exit 1; }

$(VENV)/site-installed: requirements.txt pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements.txt -e .
	touch $@

$(VENV)/tools-installed: requirements-dev.txt $(VENV)/site-installed
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements-dev.txt
	touch $@

node_modules/.package-lock.json: package-lock.json
	@command -v npm >/dev/null || \
		{ echo "The tests need Node.js 20 or later. On Debian or Ubuntu: sudo apt install npm"; exit 1; }
	npm ci --no-audit --no-fund
