PYTHON ?= python3
BIN := .venv/bin
NEEDS := install.py pyproject.toml constraints.txt

.PHONY: run test quick install
run: install
	$(BIN)/agreeviz

test: .venv/for-tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest --numprocesses 2 --dist loadfile

# For everyday work: no browser, TeX, real treebanks or slow tests.
quick: .venv/for-tests
	$(BIN)/pytest --quick -m "not slow" --numprocesses 2 --ignore tests/browser -rfE

install: .venv/installed

.venv/installed: $(NEEDS)
	$(PYTHON) install.py
	touch $@

.venv/for-tests: $(NEEDS)
	$(PYTHON) install.py --dev
	touch $@ .venv/installed
