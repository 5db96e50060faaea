#   make test-arm    cross-compiles for 64-bit Arm, and runs all the C tests under qemu
#   make test-neon   only the test of the nets' kernels, which is quick enough for `make test`

ARM_PACKAGES = gcc-aarch64-linux-gnu qemu-user
ARM_LIBRARIES = build/arm-sysroot

TESTS += test-neon
LINTS += lint-neon
TEST_PACKAGES += $(ARM_PACKAGES)

.PHONY: test-arm test-neon lint-neon arm-tools

test-arm: arm-tools
	$(call c_tests,build/arm,$(STRICT) --toolchain cmake/aarch64.cmake)

# Without CMake, which would compile the whole engine first.
test-neon: arm-tools
	aarch64-linux-gnu-gcc --sysroot $(ARM_LIBRARIES) -std=c11 -O2 -fno-strict-aliasing -Wall -Werror \
		-Isrc -Itests tests/nn/test_nn.c src/nn/net.c src/nn/gradient.c src/nn/kernels/*.c \
		-lcmocka -lm -o build/test_neon
	qemu-aarch64 -L $(ARM_LIBRARIES) build/test_neon

lint-neon: arm-tools
	@$(call tidy,src/nn/kernels/neon.c,-- --target=aarch64-linux-gnu --sysroot $(ARM_LIBRARIES) -Isrc)

arm-tools: deps
	@$(DEPS) $(ARM_PACKAGES)
	@scripts/arm-sysroot $(ARM_LIBRARIES) $(LIBRARIES) libcmocka-dev
