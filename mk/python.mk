#   make wheel          the Python package's sdist, and a manylinux wheel built from it, in build/wheel
#   make bench-python   the batched environment's speed, beside RLCard's and `analyse`

TESTS += test-python
LINTS += lint-python-module
TEST_PACKAGES += python3-dev patchelf
LINT_PACKAGES += python3-dev
MODULE_FILES = $(wildcard bindings/python/native/*.c)
TIDY_ELSEWHERE += $(MODULE_FILES)

# $(call with_wheel,ARGUMENTS) runs Python with the wheel installed in an environment outside the
# checkout, which borrows its other packages from build/venv.
site_packages = $$($(1)/bin/python -c 'import site; print(site.getsitepackages()[0])')
define with_wheel
outside=$$(mktemp -d) && trap 'rm -rf "$$outside"' EXIT && \
	$(VENV)/bin/python -m venv --without-pip "$$outside" && \
	$(VENV)/bin/pip --python "$$outside/bin/python" install -q --no-index build/wheel/*.whl && \
	echo "$(call site_packages,$(VENV))" > "$(call site_packages,"$$outside")/borrowed.pth" && \
	"$$outside/bin/python" $(1)
endef

.PHONY: wheel test-python lint-python-module bench-python

wheel: deps venv
	@$(DEPS) python3-dev patchelf
	$(PIP_INSTALL) build scikit-build-core auditwheel wheel
	rm -rf build/wheel
	$(VENV)/bin/python -m build --quiet --no-isolation --outdir build/wheel/plain
	$(VENV)/bin/auditwheel repair --wheel-dir build/wheel/repaired build/wheel/plain/*.whl
	$(VENV)/bin/python scripts/wheel_licences.py build/wheel/repaired/*.whl build/wheel
	mv build/wheel/plain/*.tar.gz build/wheel
	rm -r build/wheel/plain build/wheel/repaired

test-python: wheel pytest
	$(PIP_INSTALL) pettingzoo
	$(PIP_INSTALL) --no-deps douzero
	$(call with_wheel,-m pytest bindings/python/tests)

lint-python-module:
	$(call tidy,$(MODULE_FILES),-- -std=c11 -Isrc -DKB_VERSION='"0"' -DPy_LIMITED_API=0x030b0000 \
		-D_POSIX_C_SOURCE=200809L \
		-isystem "$$($(VENV)/bin/python -c 'import sysconfig; print(sysconfig.get_path("include"))')")

bench-python: wheel
	$(PIP_INSTALL) rlcard
	$(call with_wheel,bench/environment.py)
