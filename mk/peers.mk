#   make botzone               build/kibitz-botzone, which is linked statically
#   make douzero WEIGHTS=DIR   the match against DouZero's checkpoints; ARGS is passed on

# Debian's PyTorch is a tenth of the size of PyPI's. Without OpenBLAS it would be needlessly slow.
DOUZERO_PACKAGES = python3-torch python3-git libopenblas0-pthread
WEIGHTS ?=
export WEIGHTS
TORCH_PYTHON = /usr/bin/python3

TEST_PACKAGES += $(DOUZERO_PACKAGES)

.PHONY: botzone douzero douzero-package

botzone: all
	@$(BUILD) kibitz-botzone

douzero: all douzero-package
	@test -n "$$WEIGHTS" || { echo "Name the checkpoints' folder: make douzero WEIGHTS=DIR"; exit 2; }
	@PYTHONPATH=build/douzero OPENBLAS_NUM_THREADS=1 CUDA_VISIBLE_DEVICES= \
		$(TORCH_PYTHON) bench/versus_douzero.py "$$WEIGHTS" $(ARGS)

douzero-package: venv
	@$(DEPS) $(DOUZERO_PACKAGES)
	@test -d build/douzero || $(PIP_INSTALL) --no-deps --target build/douzero douzero
