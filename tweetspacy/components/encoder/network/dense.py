"""A dense layer in whole numbers. Its sums are exact, so equal inputs give equal bits.

A stored layer is an int16 matrix in units of `WEIGHT_STEP`, with a row for each input and then one
for the bias. Its inputs are even in number, and its outputs a multiple of `BLOCK`. Inputs count up
to 32 in size, and outputs must stay under 512.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from tweetspacy.compiled import kernel

WEIGHT_STEP = np.float32(1 / 4096)
INPUT_STEP = np.float32(1 / 1024)
"""The unit of a layer's inputs, which are int16 too."""
BLOCK = 64
"""So many outputs are summed at once, in the processor's registers."""

_LARGEST_INPUT = np.float32(32767)
_CACHE_LINE = 64

compiled = kernel(python_up_to=0, fastmath={"contract"})


def paired(layers: np.ndarray) -> np.ndarray:
    """A stored layer, or a stack, as `apply` takes it: by block, pair of inputs, output, input."""
    *stack, _, outputs = layers.shape
    rows = np.pad(layers, [*[(0, 0)] * len(stack), (0, 1), (0, 0)])
    blocks = np.moveaxis(rows.reshape(*stack, -1, 2, outputs // BLOCK, BLOCK), (-2, -1), (-4, -2))
    room = np.empty(blocks.nbytes + _CACHE_LINE, np.uint8)  # Aligned weights load faster.
    result = np.ndarray(blocks.shape, blocks.dtype, room, -room.ctypes.data % _CACHE_LINE)
    result[...] = blocks
    return result


@compiled
def in_steps(values: np.ndarray, steps: np.ndarray) -> None:
    for unit in range(len(values)):
        value = min(max(values[unit] / INPUT_STEP, -_LARGEST_INPUT), _LARGEST_INPUT)
        steps[unit] = np.int32(np.rint(value))


@compiled
def apply(layer: np.ndarray, inputs: np.ndarray, steps: np.ndarray, outputs: np.ndarray) -> None:
    """Write a `paired` layer's outputs. `steps` is int16 room for the inputs and two more."""
    in_steps(inputs, steps)
    steps[len(inputs)] = 1 / INPUT_STEP
    for block in range(len(layer)):
        _multiply(layer[block], steps, outputs[block * BLOCK :])  # type: ignore[call-arg]


@intrinsic
def _multiply(_: Any, weights: Any, steps: Any, outputs: Any) -> Any:
    """One block of a layer. Each turn of the loop is `sums += (weights[turn] * pair).sum(axis=1)`.

    Processors have one instruction for that, which LLVM picks only when it is given whole vectors.
    The same loop in plain Numba takes four times as long.
    """
    half, whole = ir.IntType(16), ir.IntType(32)
    wide, narrow = ir.VectorType(whole, 2 * BLOCK), ir.VectorType(whole, BLOCK)
    floats = ir.VectorType(ir.FloatType(), BLOCK)

    def write(context: Any, code: Any, signature: Any, arguments: Any) -> None:
        table, inputs, results = (
            context.make_array(kind)(context, code, value)
            for kind, value in zip(signature.args, arguments, strict=True)
        )

        def load(array: Any, count: int, index: Any) -> Any:
            start = code.bitcast(array.data, ir.VectorType(half, count).as_pointer())
            return code.load(code.gep(start, [index]), align=2)

        def take(vector: Any, places: list[int]) -> Any:
            return code.shuffle_vector(vector, vector, ir.VectorType(whole, len(places))(places))

        sums = cgutils.alloca_once_value(code, narrow(None))
        with cgutils.for_range(code, code.extract_value(table.shape, 0)) as turn:
            pairs = code.sext(take(load(inputs, 2, turn.index), [0, 1] * BLOCK), wide)
            products = code.mul(code.sext(load(table, 2 * BLOCK, turn.index), wide), pairs)
            first, second = (take(products, [*range(at, 2 * BLOCK, 2)]) for at in (0, 1))
            code.store(code.add(code.load(sums), code.add(first, second)), sums)
        unit = floats([float(WEIGHT_STEP * INPUT_STEP)] * BLOCK)
        scaled = code.fmul(code.sitofp(code.load(sums), floats), unit)
        code.store(scaled, code.bitcast(results.data, floats.as_pointer()), align=4)

    return types.void(weights, steps, outputs), write
