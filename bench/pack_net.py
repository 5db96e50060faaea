"""Packs a net's first layers into a byte a weight, as training rounds them, to ship it."""

import argparse
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import load_file, save_file

FIXED_ONE = 1024  # the engine runs a first layer in multiples of its inverse


def pack(weights: NDArray[np.float16]) -> tuple[NDArray[np.uint8], NDArray[np.float32]]:
    """The bytes, and each row's least weight and step."""
    fixed = weights.astype(np.float32) * FIXED_ONE
    least = fixed.min(axis=1, keepdims=True).round()
    step = (fixed.max(axis=1, keepdims=True).round() - least) // 255 + 1
    scales = np.hstack([least, step]) / FIXED_ONE
    return ((fixed - least) / step).round().astype(np.uint8), scales.astype(np.float32)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("net", type=Path)
    parser.add_argument("packed", type=Path, help="a new file")
    flags = parser.parse_args()
    if flags.packed.exists():
        parser.error(f"{flags.packed} exists")
    tensors = load_file(flags.net)
    names = [name for name in tensors if name.endswith(".first") and tensors[name].itemsize == 2]
    if not names:
        parser.error(f"{flags.net} has no first layer that is not packed")
    for name in names:
        tensors[name], tensors[f"{name}.scales"] = pack(tensors[name])
    with safe_open(flags.net, "np") as file:
        save_file(tensors, flags.packed, file.metadata() | {"version": "2"})
    flags.packed.chmod(flags.net.stat().st_mode)


if __name__ == "__main__":
    main()
