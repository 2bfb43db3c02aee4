PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
PYTEST := $(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadgroup

# The tests start many processes, and without bytecode each would compile the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-all test-checked fuzz lint lint-js docs benchmark editor

demo: $(VENV)/installed-test
	$(BIN)/tilewright play safari --seed 7
	$(BIN)/tilewright compare safari examples/house-rules/hand-of-three.yaml --games 200

test: $(VENV)/installed-test
	$(PYTEST) -m "not slow"

test-all: $(VENV)/installed-test
	$(PYTEST)

# Most example house rules reach no kernel that these do not, and `make fuzz` plays them all.
test-checked: $(VENV)/installed-test
	TILEWRIGHT_CHECKED=1 $(PYTEST) -k "not test_every_r or classic or safari or auction or cover or hand-of-three" \
		tests/native/test_agreement.py tests/native/test_faults.py tests/language/test_lifting.py \
		tests/training/test_trainer.py::test_what_it_cannot_see_does_not_sway_it

fuzz: $(VENV)/installed-test
	TILEWRIGHT_CHECKED=1 $(PYTEST) tests/native/test_agreement.py --hypothesis-profile fresh

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

lint-js: node_modules/installed
	npm run --silent lint

docs: $(VENV)/installed-test
	$(BIN)/python docs/generate.py

editor: node_modules/installed
	npm run --silent editor

benchmark: $(VENV)/installed-test
	$(BIN)/python benchmarks/run.py $(if $(BASELINE),--baseline "$(BASELINE)")
	$(BIN)/python benchmarks/trained.py
	$(BIN)/python benchmarks/expansions.py

node_modules/installed: package.json
	npm install --no-package-lock --no-audit --no-fund --ignore-scripts
	@touch $@

$(VENV)/pyvenv.cfg:
	@$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11) and 'Python 3.11 or later is needed: try make PYTHON=python3.11')"
	$(PYTHON) -m venv $(VENV) || { rm -rf $(VENV); exit 1; }

$(VENV)/installed-%: $(VENV)/pyvenv.cfg pyproject.toml
	$(PIP) --editable ".[$*]"
	@touch $@
