# Thin wrappers: with conda or on Windows, run the commands themselves.
PYTHON ?= python3
BIN := .venv/bin
PINS ?= --constraint constraints.txt
READY := .venv/.installed

.PHONY: book audit test lint readme data install notebooks clean

book: $(READY)  ## Run the chapters and build _build/html; ARGS go to `smart book`
	$(BIN)/smart book $(ARGS)

audit: book  ## Check the built site in a browser: accessibility, phone width and scripts
	$(BIN)/pytest tests/book/audit.py

test: $(READY)  ## ARGS go to pytest
	$(BIN)/pytest $(ARGS)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-logo
	$(BIN)/deptry smart_lib
	$(BIN)/mypy

readme: $(READY)  ## Run the README's commands as they are written
	.ci/readme

data: $(READY)  ## Download every public data set, so that no test is skipped for want of one
	$(BIN)/python -m smart_lib.data.downloads

notebooks: $(READY)  ## Regenerate the .ipynb beside each chapter
	$(BIN)/python -m smart_lib.book.twins

install: $(READY)

# torch goes first, so that no other package chooses a build of it. PINS= takes the newest versions.
$(READY): pyproject.toml constraints.txt
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet $(PINS) torch
	$(BIN)/python -m pip install --quiet $(PINS) --editable ".[dev]"
	touch $@

clean:
	rm -rf _build dist
