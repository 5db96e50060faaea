#   make mpi         build/kibitz-mpi, for `arena` and `train` on many machines
#   make bench-mpi   two ranks beside one, and beside two threads; ARGS is passed on

MPI_PACKAGES = libopenmpi-dev openmpi-bin

TESTS += test-mpi
LINTS += lint-mpi
TEST_PACKAGES += $(MPI_PACKAGES)
LINT_PACKAGES += $(MPI_PACKAGES)
TIDY_ELSEWHERE += src/mpi/world.c src/mpi/loopback.c

.PHONY: mpi test-mpi lint-mpi bench-mpi

mpi: deps
	@$(DEPS) $(MPI_PACKAGES)
	@mkdir -p build
	@grep -qsx KIBITZ_MPI:BOOL=ON build/CMakeCache.txt && test -f build/build.ninja || \
		flock build $(call configure,build,-DKIBITZ_MPI=ON)
	@$(BUILD) kibitz-mpi

# Keeps mpirun's listeners to the loopback in the tests and the benchmark.
build/loopback.so: src/mpi/loopback.c | mpi
	$(CC) -std=c11 -O2 -Wall -Wextra -shared -fPIC -o $@ $<

# The file's name keeps it out of the plain pytest run, which needs no MPI.
test-mpi: mpi build/loopback.so pytest
	$(VENV)/bin/pytest tests/mpi/ranks.py

lint-mpi: mpi
	@$(call tidy,src/mpi/world.c,-p build)
	@$(call tidy,src/mpi/loopback.c,-- -std=c11)

bench-mpi: mpi build/loopback.so venv
	$(VENV)/bin/python bench/mpi.py $(ARGS)
