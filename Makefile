PYTHON ?= python3
BIN := .venv/bin
PARALLEL := --numprocesses 2 --dist loadfile --no-loadscope-reorder

.PHONY: demo test test-current lint bench peers

demo: .venv/run.stamp
	@$(BIN)/graphbrain demo

test: .venv/dev.stamp
	$(BIN)/pytest $(PARALLEL)

test-current: .venv/dev.stamp
	$(BIN)/python tests/current_neo4j.py $(PARALLEL) $(ARGS)

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/run.stamp
	$(BIN)/python -m benchmarks.speed

peers: .venv-peers/stamp
	.venv-peers/bin/python -m benchmarks.peers --data "$(or $(DATA),$(error Give DATA=DIR, which holds locomo/))" $(ARGS)

.venv/run.stamp: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("graphbrain needs Python 3.11 or later: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[serve]'
	@touch $@

.venv/dev.stamp: .venv/run.stamp
	$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@

.venv-peers/stamp: pyproject.toml benchmarks/peers/requirements.txt
	$(PYTHON) -m venv .venv-peers
	.venv-peers/bin/pip install --quiet --editable '.[local]' --requirement benchmarks/peers/requirements.txt
	@touch $@
