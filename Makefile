PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest --numprocesses logical --maxprocesses 8 --dist loadgroup

.PHONY: run pocket pocket-preview test quick-test lint bench printables tools

run: .venv/installed
	$(BIN)/companion $(ARGS)

pocket: .venv/installed node_modules/.package-lock.json
	$(BIN)/python -m companion.pocket.build

pocket-preview: pocket
	$(BIN)/python -m companion.pocket.preview $(ARGS)

test: lint tools pocket
	POCKET_BUILT=dist/pocket $(PYTEST) $(ARGS)

quick-test: .venv/dev-installed
	$(PYTEST) --ignore tests/browser --ignore tests/hosting --ignore tests/web/test_bad_input.py $(ARGS)

lint: .venv/dev-installed node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint --lint --quiet templates tests
	npx biome check --error-on-warnings
	npx tsc
	npx tsc --project companion/pocket/worker

bench: .venv/dev-installed node_modules/.package-lock.json tools
	$(BIN)/python -m tests.bench $(ARGS)

printables: .venv/dev-installed
	$(BIN)/python printables/rebuild.py

tools:
	@sh .ci/tools

.venv/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed.")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/installed: pyproject.toml .venv/pyvenv.cfg
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/dev-installed: pyproject.toml .venv/pyvenv.cfg
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ .venv/installed

node_modules/.package-lock.json: package-lock.json
	@sh .ci/tools node
	npm ci
