PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test quick install
run: install
	$(BIN)/agreeviz

test: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest --numprocesses 2 --dist loadfile

# For everyday work: no browser, no TeX and no real treebanks.
quick: install
	$(BIN)/pytest --quick --numprocesses 2 --ignore tests/browser -rfE

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "agreeviz needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --constraint constraints.txt --editable '.[dev]'
	touch $@
