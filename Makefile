PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt
EXTRAS := chroma,dask,lab,local,mcp,multilingual,otel,postgres,rete,serve,worlds,peers

.PHONY: setup setup-all demo test check test-extras constraints

setup: .venv/core
setup-all: .venv/all

.venv/core: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "cogloop needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(PIP) --editable '.[dev]'
	@touch $@

# llama-cpp-python and durable-rules are compiled, which takes a C++ compiler and some minutes.
.venv/all: .venv/core
	$(PIP) torch
	$(PIP) --editable '.[dev,$(EXTRAS)]'
	@touch $@

demo: setup
	@$(BIN)/cogloop demo

# Many tests start a process, which would compile the package again where Python writes no bytecode.
test: setup
	$(BIN)/python -m compileall -q -j 2 cogloop
	$(BIN)/pytest -q -n 2 --dist worksteal

check: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

test-extras: setup-all
	$(BIN)/pytest -q -m extra

# Pin what is installed now.
constraints:
	$(BIN)/pip list --format=freeze --exclude-editable --exclude pip --exclude setuptools | sed 's/+cpu$$//' > constraints.txt
