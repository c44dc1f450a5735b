PYTHON ?= python$(shell cat .python-version)
VENV ?= .venv
BIN = $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
DATA ?= ../shared/data

.PHONY: demo test lint docs benchmark

demo: $(VENV)/installed
	$(BIN)/tweetspacy run corpora/sample.csv --db demo.db --report demo.html

test: $(VENV)/installed-dev
	$(BIN)/pytest -n auto --maxprocesses 4 --dist loadfile

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

docs: $(VENV)/installed
	$(BIN)/python docs/commands.py > docs/commands.md

benchmark: $(VENV)/installed
	$(BIN)/pip install -q -e ".[benchmark]"
	$(BIN)/python benchmarks/speed/all.py $(DATA)

$(VENV)/installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install -q -e .
	touch $@

$(VENV)/installed-dev: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install -q -e ".[dev]"
	touch $@ $(VENV)/installed
