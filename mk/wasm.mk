#   make wasm         the npm package: build/wasm/package, and packed as build/wasm/kibitz-*.tgz
#   make site         the web table as static files, in build/site
#   make test-wasm    the tests of both
#   make bench-wasm   the package's size, and its speed beside the native engine's
#   make bench-site   the time to a first hint on a slow line

WASM_PACKAGES = clang lld binaryen wasi-libc libclang-rt-14-dev-wasm32 dpkg-dev
WASM_ONLY = bindings/wasm/exports.c src/nn/kernels/wasm.c

TESTS += test-wasm
LINTS += lint-wasm
TEST_PACKAGES += $(WASM_PACKAGES)
LINT_PACKAGES += $(WASM_PACKAGES)
TIDY_ELSEWHERE += $(WASM_ONLY) bindings/wasm/unicode/pack.c

.PHONY: wasm site test-wasm lint-wasm bench-wasm bench-site wasm-engine wasm-configured

wasm: wasm-engine node
	cd build/wasm && rm -f kibitz-*.tgz && npm pack --loglevel=warn ./package

site: wasm-engine
	cmake -DPACKAGE=build/wasm/package -DSITE=build/site -P cmake/site.cmake

test-wasm: STRICT_WASM = -DKIBITZ_WERROR=ON
test-wasm: all wasm site browser node_modules/.package-lock.json
	$(call in_browser,$(VENV)/bin/pytest tests/wasm)

lint-wasm: wasm-configured
	@$(call tidy,$(WASM_ONLY),-p build/wasm)
	@$(call tidy,bindings/wasm/unicode/pack.c,-- -isystem build/sources/utf8proc)

bench-wasm: all wasm-engine node
	$(BUILD) bench_avx2
	node bench/wasm.js

bench-site: site browser
	$(VENV)/bin/python bench/first_visit.py

wasm-engine: wasm-configured
	cmake --build build/wasm

wasm-configured:
	@$(DEPS) cmake ninja-build $(WASM_PACKAGES)
	@scripts/sources build/sources jansson utf8proc
	@$(call configure,build/wasm,--toolchain cmake/wasi.cmake --no-warn-unused-cli \
		$(STRICT_WASM)) >/dev/null
