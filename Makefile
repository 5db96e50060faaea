# Each target installs what it needs and lacks: Debian packages, and Python packages in build/venv.
#
#   make             build/kibitz, optimised
#   make play        a game in the terminal; GAME=durak and ARGS='--bot rules' are passed on
#   make deps        only the Debian packages that the build needs
#   make test        the C tests (optimised, then under the sanitizers) and the Python tests
#   make lint        formatting, static analysis, compiler warnings and types
#   make format      rewrites the code in the project's format
#   make bench       speeds, beside OpenSpiel's
#   make strength    matches against outside opponents; ARGS is passed on
#   make clean
#
# DEPS=true skips the Debian packages, for tools and libraries that were installed another way.

DEPS = scripts/deps
PYTHON = python3
VENV = build/venv
PIP_INSTALL = $(VENV)/bin/pip install --quiet --disable-pip-version-check -c constraints.txt
JOBS = $(shell getconf _NPROCESSORS_ONLN)
C_FILES = $(shell find src tests bench -name '*.[ch]')
# GCC 12's sanitizers can crash at start-up where the kernel randomises addresses widely.
FIXED_ADDRESSES = $(shell setarch -R true 2>/dev/null && echo setarch -R)

COMMA = ,
# $(call configure,FOLDER,OPTIONS)
configure = cmake -S . -B $(1) -G Ninja --log-level=WARNING $(2)
# $(call c_tests,FOLDER,SANITIZERS)
define c_tests
$(call configure,$(1),-DKIBITZ_TESTS=ON -DKIBITZ_SANITIZE=$(2))
cmake --build $(1)
$(FIXED_ADDRESSES) ctest --test-dir $(1) --parallel $(JOBS) --output-on-failure --no-tests=error
endef

.PHONY: all deps play test lint format linters bench strength venv clean
.NOTPARALLEL:

all: deps
	@test -f build/build.ninja || $(call configure,build)
	@cmake --build build --target kibitz

deps:
	@$(DEPS) gcc libc6-dev cmake ninja-build pkgconf \
		libjansson-dev libutf8proc-dev libedit-dev libcsv-dev

play: all
	@build/kibitz play $(GAME) $(ARGS)

test: deps venv
	@$(DEPS) libcmocka-dev gettext
	$(PIP_INSTALL) pytest rlcard safetensors
	$(call c_tests,build,)
	$(call c_tests,build/asan,address$(COMMA)undefined)
	$(call c_tests,build/tsan,thread)
	$(VENV)/bin/pytest
	KIBITZ=build/asan/kibitz $(FIXED_ADDRESSES) $(VENV)/bin/pytest -m bad_input

# One file to each run of clang-tidy: version 14 misreads va_start in any file after the first.
lint: deps linters
	@echo clang-format
	@clang-format --dry-run --Werror $(C_FILES)
	$(VENV)/bin/ruff format --check
	$(VENV)/bin/ruff check
	$(VENV)/bin/mypy
	$(call configure,build/lint,-DKIBITZ_TESTS=ON -DKIBITZ_WERROR=ON)
	cmake --build build/lint --target kibitz benchmarks
	@echo clang-tidy
	@printf '%s\n' $(filter %.c,$(C_FILES)) | xargs -P $(JOBS) -n 1 \
		clang-tidy -p build/lint --quiet --extra-arg=-fno-caret-diagnostics

format: linters
	@clang-format -i $(C_FILES)
	$(VENV)/bin/ruff format

linters: venv
	@$(DEPS) clang-format clang-tidy libcmocka-dev
	$(PIP_INSTALL) ruff mypy numpy

bench: all venv
	$(PIP_INSTALL) open-spiel
	cmake --build build --target benchmarks
	$(VENV)/bin/python bench/speed.py
	$(VENV)/bin/python bench/solvers.py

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
