# `make demo` and `make test` set up all they need. The programs they install are named as they go.

PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint bench generated prolog chromium

demo: .venv/.installed prolog
	$(BIN)/minerador demo

test: lint prolog chromium
	$(BIN)/pytest -q -n auto

lint: .venv/.installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# benchmarks/speed.py explains SITES, HEAVY and BASELINE.
bench: .venv/.installed-dev
	$(BIN)/pip install --quiet --constraint constraints.txt scrapy
	$(BIN)/python benchmarks/speed.py $(if $(SITES),--sites "$(SITES)") $(if $(HEAVY),--heavy "$(HEAVY)") \
		$(if $(BASELINE),--baseline "$(BASELINE)")

generated: .venv/.installed
	$(BIN)/python -m minerador.record.schemas

prolog: | $(BIN)/python
	@sh scripts/install-program.sh swipl

chromium:
	@sh scripts/install-program.sh chromium

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Minerador needs Python 3.11 or later: make PYTHON=...")'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[web]'
	@$(BIN)/python -m compileall -q minerador
	@touch $@

.venv/.installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	@$(BIN)/python -m compileall -q minerador
	@touch $@ .venv/.installed
