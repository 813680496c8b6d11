PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
DEMO := FLAKETRIAGE_DB=build/demo.db $(BIN)/flaketriage

.PHONY: demo test lint bench bench-repro samples docs fuzz clean

# The sample history has fixed dates, so the window ends where it does.
demo: $(VENV)/.installed
	@rm -f build/demo.db*
	$(DEMO) ingest sample_logs
	$(DEMO) report --repo example/orchard --since 30d --until 2026-11-30 --all
	$(DEMO) report --repo example/orchard --since 30d --until 2026-11-30 --format html > build/report.html
	@echo "The same as a page: $(CURDIR)/build/report.html"

test: $(VENV)/.installed-dev
	$(BIN)/pytest --numprocesses auto

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

# LOGS is a folder of real job logs to time the parser on. ONLY picks rows by name.
LOGS ?= tests/samples
bench: $(VENV)/.installed-dev
	$(BIN)/pip install --quiet redherring==0.3.0
	$(BIN)/python -m benchmarks $(LOGS) $(ONLY)

# The races have an environment of their own, without flaketriage. A seed's effect depends on these versions.
BUDGET ?= 30
bench-repro: $(VENV)/.installed
	$(PYTHON) -m venv build/races
	build/races/bin/pip install --quiet pytest==9.2.0 pytest-randomly==5.1.0 pytest-xdist==3.9.0 psutil==7.2.2
	$(BIN)/python -m benchmarks.reproducing build/races/bin/python $(BUDGET)

# Writes the index of triggers, and the expected result beside each sample. ADD=path/to/job.log TO=runner adds one first.
samples: $(VENV)/.installed-dev
	$(if $(ADD),mkdir -p tests/samples/$(or $(TO),other) && cp $(ADD) tests/samples/$(or $(TO),other)/)
	$(BIN)/python -m tests.triggers
	$(BIN)/python -m tests.expected

docs: $(VENV)/.installed-dev
	$(BIN)/python -m tests.reference

SECONDS ?= 120
fuzz: $(VENV)/.installed-dev
	$(BIN)/pip install --quiet atheris
	for target in log xml url time; do $(BIN)/python -m tests.fuzz $$target $(SECONDS) || exit 1; done

clean:
	rm -rf $(VENV) build dist

$(VENV)/.installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --disable-pip-version-check -e .
	@touch $@

$(VENV)/.installed-dev: $(VENV)/.installed
	$(BIN)/pip install --quiet --disable-pip-version-check -e '.[dev]'
	@touch $@
