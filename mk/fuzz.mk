#   make fuzz   runs each of TARGETS for SECONDS; see docs/contributors/testing.md

SECONDS = 600
TARGETS = $(patsubst fuzz/fuzz_%.c,%,$(wildcard fuzz/fuzz_*.c))
FUZZ_SANITIZERS = fuzzer-no-link,address,undefined
FUZZ_BYTES = 2048
fuzz-net: FUZZ_BYTES = 80000 # the sample checkpoint
fuzz-store: FUZZ_FLAGS = -close_fd_mask=2 # the server reports each damaged room
# A request may ask for any size of table. The large ones fail, as they would on a small machine.
FUZZ_MEMORY = ASAN_OPTIONS=max_allocation_size_mb=64:allocator_may_return_null=1

.PHONY: fuzz fuzzers
fuzz: $(TARGETS:%=fuzz-%)

fuzzers: deps
	@$(DEPS) clang libclang-rt-14-dev llvm
	$(call configure,build/fuzz,-DCMAKE_C_COMPILER=clang -DKIBITZ_FUZZ=ON \
		-DKIBITZ_SANITIZE=$(FUZZ_SANITIZERS) \
		-DCMAKE_C_FLAGS=-fsanitize-coverage-ignorelist=$(CURDIR)/fuzz/unguided.txt)
	cmake --build build/fuzz --target $(TARGETS:%=fuzz_%)

fuzz-%: fuzzers
	@mkdir -p build/fuzz/corpus/$* build/fuzz/found
	$(FUZZ_MEMORY) $(FIXED_ADDRESSES) build/fuzz/fuzz_$* -max_total_time=$(SECONDS) -timeout=60 \
		-max_len=$(FUZZ_BYTES) -malloc_limit_mb=1000000 -dict=fuzz/words.dict -verbosity=0 \
		-print_final_stats=1 $(FUZZ_FLAGS) -artifact_prefix=build/fuzz/found/$*- \
		build/fuzz/corpus/$* $(wildcard fuzz/seeds/$*) tests/samples
