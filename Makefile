PYTHON ?= python3
BIN := .venv/bin
MODEL ?= distilbert/distilgpt2
ALLURE := .tools/node_modules/.bin/allure

.PHONY: demo report test test-all lint benchmark replicate

demo: .venv/.installed
	rm -rf allure-results allure-report demo-results.json
	$(BIN)/pytest modeltests/ --model=$(MODEL) --alluredir=allure-results --results=demo-results.json -q -rN || test $$? -eq 1
	@$(BIN)/python scripts/only_linguistic_failures.py demo-results.json
	@if command -v npm >/dev/null; then $(MAKE) --no-print-directory report; \
	else echo "To see the report, install Node.js (https://nodejs.org) and run: make report"; fi

report: $(ALLURE)
	rm -rf allure-report
	ALLURE_NO_ANALYTICS=true $(ALLURE) allure2 allure-results --single-file -o allure-report
	@echo "Open allure-report/index.html"

test: .venv/.installed-dev
	$(BIN)/pytest -m "not slow and not reference" -n auto --maxprocesses 4

test-all: .venv/.installed-dev
	$(BIN)/pytest

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark: .venv/.installed-peers
	$(BIN)/python -m benchmarks.peers

replicate: .venv/.installed-dev
	$(BIN)/python -m replication $(STUDIES)

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install -q -c constraints.txt -e .
	touch $@

.venv/.installed-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install -q -c constraints.txt -e '.[$*]'
	touch $@

$(ALLURE):
	npm install --silent --no-audit --no-fund --prefix .tools allure@3.18
