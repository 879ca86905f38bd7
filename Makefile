# Needs Python 3.11 to 3.14, on macOS or on Linux with glibc. Each target installs what it lacks into .venv.

PYTHON ?= python3
# Most tests wait on other processes, so more workers than cores pays.
WORKERS ?= 4

# Tests start hundreds of proxies, each of which would compile the source anew.
unexport PYTHONDONTWRITEBYTECODE

BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
RUNTIME := .venv/runtime.installed
DEV := .venv/dev.installed
PEERS := .tools/peers/installed
# The code of the commands that refuse to run on Windows.
UNIX_ONLY := onceward/(drills/|cli/(serve/|run/|demo|drill|shared/addresses))

.PHONY: help demo test test-slow soak bench docs lint
.NOTPARALLEL:

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "make %-10s %s\n", $$1, $$2}' Makefile

demo: $(RUNTIME) ## Watch a retry charge twice, and then once
	@$(BIN)/onceward demo

test: $(DEV) ## Run the tests
	$(BIN)/pytest -n $(WORKERS) --dist loadscope --no-loadscope-reorder

test-slow: $(DEV) ## Run the storms, kill matrices and installs, and the rules on real processes
	$(BIN)/pytest -n $(WORKERS) --dist worksteal -m slow --fresh-interpreters

soak: $(DEV) ## Run the simulation on seed after seed, or with WRITES, real processes; takes SEED and MINUTES
	$(BIN)/python -m $(strip $(if $(WRITES),tests.soak --writes=$(WRITES),tests.simulation.soak) \
	  $(SEED:%=--seed=%) $(MINUTES:%=--minutes=%))

bench: $(DEV) $(PEERS) ## Measure speed and memory; takes ONLY, ROUNDS, SECONDS, SCALE and UPDATE=1
	@$(BIN)/python -m benchmarks $(strip $(ONLY:%=--only=%) $(ROUNDS:%=--rounds=%) $(SECONDS:%=--seconds=%) \
	  $(SCALE:%=--scale=%) $(if $(filter 1,$(UPDATE)),--update))

docs: $(DEV) ## Generate the manual's reference from the source
	$(BIN)/python -m tests.docs.generate

lint: $(DEV) ## Check style, types and the direction of imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform darwin --cache-dir .mypy_cache/darwin
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32 --exclude '$(UNIX_ONLY)' --follow-imports silent
	$(BIN)/lint-imports

$(RUNTIME): requirements.txt pyproject.toml | $(BIN)/pip
	@echo "Installing Onceward into .venv"
	@$(INSTALL) --requirement requirements.txt
	@touch $@

$(DEV): requirements-dev.txt requirements.txt pyproject.toml | $(BIN)/pip
	@echo "Installing Onceward and its test tools into .venv"
	@$(INSTALL) --requirement requirements-dev.txt
	@touch $@ $(RUNTIME)

$(PEERS): benchmarks/requirements.txt requirements.txt | $(BIN)/pip
	@echo "Installing the benchmark's peers into $(@D)"
	@$(BIN)/python -m venv $(@D)
	@$(@D)/bin/python -m pip install --quiet --disable-pip-version-check --requirement $<
	@touch $@

# Says why this system cannot install the dependencies, which pip would report only as a missing version.
define CHECK_SYSTEM
import platform, sys, sysconfig
version = sys.version_info[:2]
image = " the image: see docs/how-to/deployment.md."
another = " Name another with: make $(MAKECMDGOALS) PYTHON=python3.13"
if sys.platform in ("win32", "cygwin", "msys"):
    sys.exit("On Windows, `pip install .` gives `onceward mcp`. For `serve` and these targets use WSL 2, or" + image)
if sys.platform == "linux" and platform.libc_ver()[0] != "glibc":
    sys.exit("Onceward needs glibc: cel-expr-python has no wheel for musl, which Alpine has. Use" + image)
if not (3, 11) <= version <= (3, 14):
    why = ", for which cel-expr-python has no wheel." if version > (3, 14) else "."
    sys.exit("Onceward needs Python 3.11 to 3.14, but $(PYTHON) is %d.%d" % version + why + another)
if sysconfig.get_config_var("Py_GIL_DISABLED"):
    sys.exit("$(PYTHON) is a free-threaded build, for which cel-expr-python has no wheel." + another)
endef

# Named for pip, which comes last: a failed `venv` leaves a python behind.
$(BIN)/pip: export CHECK_SYSTEM := $(CHECK_SYSTEM)
$(BIN)/pip:
	@$(PYTHON) -V >/dev/null 2>&1 || { echo "Onceward needs Python 3.11 to 3.14, but $(PYTHON) is missing." \
	  "Name another with: make $(MAKECMDGOALS) PYTHON=python3.13" >&2; exit 1; }
	@$(PYTHON) -c "$$CHECK_SYSTEM"
	@$(PYTHON) -m venv .venv
