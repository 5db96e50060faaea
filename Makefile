# Each target installs what it needs and lacks: Debian packages, and Python packages in build/venv.
#
#   make             build/kibitz, optimised
#   make play        a game in the terminal; GAME=durak and ARGS='--bot rules' are passed on
#   make serve       the web table; ARGS='--lan' is passed on
#   make install     the program, the C library and the man page, under PREFIX
#   make wheel       the Python package
#   make wasm        the npm package; `make site` is the web table as static files
#   make mpi         build/kibitz-mpi, for many machines
#   make deps        only the Debian packages that the build needs
#   make test        the C tests (optimised and under the sanitizers), the packages and the pages
#   make lint        formatting, static analysis, compiler warnings and types
#   make format      rewrites the code in the project's format
#   make fuzz        each fuzzer for ten minutes; TARGETS and SECONDS change that
#   make bench       speeds, beside OpenSpiel's
#   make strength    matches against the last release and outside opponents; ARGS is passed on
#   make clean
#
# Each file in mk/ starts with a list of its further targets.
# DEPS=true skips the Debian packages, for tools and libraries that were installed another way.

DEPS = scripts/deps
PYTHON = python3
VENV = build/venv
LIBRARIES = libc6-dev libjansson-dev libutf8proc-dev libedit-dev libcsv-dev libwebsockets-dev \
	libsqlite3-dev libqrencode-dev libssl-dev
JOBS = $(shell getconf _NPROCESSORS_ONLN)
C_FILES = $(shell find $(wildcard src include bindings examples tests bench fuzz) -name '*.[ch]')
# GCC 12's sanitizers can crash at start-up where the kernel randomises addresses widely.
FIXED_ADDRESSES = $(shell setarch -R true 2>/dev/null && echo setarch -R)
PYTEST = $(VENV)/bin/pytest --numprocesses $(JOBS) --dist worksteal
# $(call in_browser,PYTEST COMMAND). Such tests race the page's timers on a busy machine, so any that
# fail get a second run.
in_browser = $(1) -o cache_dir=build/$@ || { [ $$? = 1 ] && $(1) -o cache_dir=build/$@ --last-failed; }

# `test` and `lint` run their parts side by side, so what the parts share is used under a lock.
SIDE_BY_SIDE = $(MAKE) --jobs 3 --output-sync --no-print-directory
PIP_INSTALL = flock $(VENV) $(VENV)/bin/pip install -q --disable-pip-version-check -c constraints.txt
BUILD = flock build cmake --build build --target

# The files in mk/ add their own parts, and the Debian packages that are then installed in one go.
TESTS =
LINTS =
TEST_PACKAGES = gettext
LINT_PACKAGES = clang-format clang-tidy libcmocka-dev
# Files that build/ does not compile: a part of `lint` gives them to $(call tidy) with their flags.
TIDY_ELSEWHERE =

# $(call configure,FOLDER,OPTIONS)
configure = cmake -S . -B $(1) -G Ninja --log-level=WARNING $(2)
# `test` and `lint` share one build.
STRICT = -DKIBITZ_TESTS=ON -DKIBITZ_WERROR=ON
# $(call c_tests,FOLDER,OPTIONS)
define c_tests
$(call configure,$(1),$(2))
cmake --build $(1)
$(FIXED_ADDRESSES) ctest --test-dir $(1) --parallel $(JOBS) --output-on-failure --no-tests=error
endef
# $(call tidy,FILES,ARGUMENTS). One file to a run: version 14 misreads va_start after the first.
tidy = printf '%s\n' $(1) | xargs -P $(JOBS) -I FILE clang-tidy --quiet FILE $(2)

.PHONY: all deps play test test-c test-asan test-tsan test-bad-input test-packages cmocka pytest \
	lint lint-c lint-python format linters bench strength venv clean
ifeq ($(MAKELEVEL),0)
.NOTPARALLEL:
endif

all: deps
	@test -f build/build.ninja || $(call configure,build)
	@$(BUILD) kibitz

deps:
	@$(DEPS) gcc cmake ninja-build pkgconf $(LIBRARIES)

play: all
	@build/kibitz play $(GAME) $(ARGS)

test:
	@$(SIDE_BY_SIDE) test-asan test-c test-packages test-tsan
	@$(SIDE_BY_SIDE) test-bad-input $(TESTS)
	$(PYTEST)

test-c: cmocka
	$(call c_tests,build,$(STRICT))

test-asan: SANITIZE = address,undefined
test-tsan: SANITIZE = thread
test-asan test-tsan: test-%: cmocka
	$(call c_tests,build/$*,-DKIBITZ_TESTS=ON -DKIBITZ_SANITIZE=$(SANITIZE))

test-bad-input: pytest
	KIBITZ=build/asan/kibitz $(FIXED_ADDRESSES) $(PYTEST) -m bad_input

test-packages: cmocka pytest
	@$(DEPS) $(TEST_PACKAGES)

cmocka: deps
	@$(DEPS) libcmocka-dev

# RLCard unpacks its data when first imported, which pytest's processes would do all at once.
pytest: venv
	$(PIP_INSTALL) pytest pytest-xdist rlcard safetensors websockets playwright
	flock $(VENV) $(VENV)/bin/python -c 'import rlcard.games.doudizhu.utils'

lint: deps linters
	$(call configure,build,$(STRICT))
	@$(SIDE_BY_SIDE) lint-c lint-python $(LINTS)

lint-c:
	@echo clang-format
	@clang-format --dry-run --Werror $(C_FILES)
	$(BUILD) kibitz benchmarks
	@echo clang-tidy
	@$(call tidy,$(filter-out $(TIDY_ELSEWHERE),$(filter %.c,$(C_FILES))),-p build)

lint-python:
	$(VENV)/bin/ruff format --check
	$(VENV)/bin/ruff check
	$(VENV)/bin/mypy

format: linters
	@clang-format -i $(C_FILES)
	$(VENV)/bin/ruff format

linters: venv
	@$(DEPS) $(LINT_PACKAGES)
	$(PIP_INSTALL) ruff mypy numpy gymnasium

bench: all venv
	$(PIP_INSTALL) open-spiel
	$(BUILD) benchmarks
	$(VENV)/bin/python bench/speed.py
	$(VENV)/bin/python bench/solvers.py
	$(VENV)/bin/python bench/release_speed.py

# DouZero's referee and rule agent run without PyTorch, which its package asks for.
strength: all venv
	$(PIP_INSTALL) rlcard
	$(PIP_INSTALL) --no-deps douzero
	$(VENV)/bin/python bench/strength.py $(ARGS)

venv:
	@$(DEPS) python3-venv
	@test -x $(VENV)/bin/pip || $(PYTHON) -m venv $(VENV)

clean:
	rm -rf build

include $(wildcard mk/*.mk)
