"""Weighted counts of residues in a sub-alignment, under several weightings at once.

A subsample is a weighting with zeros for the sequences left out. One vector addition serves LANES of
them, so eight subsamples cost about as much as one.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from allodag.compiled import inner_kernel
from allodag.inputs.amino_acids import GAP

LANES = 8
# A block of counts stays in the first cache while a run of sequences is added to it.
_COLUMNS, _SEQUENCES = 48, 512
_RUN = 8


def aligned_zeros(rows: int, vectors: int) -> np.ndarray:
    """Rows of vectors, placed so that no vector straddles two cache lines."""
    size = rows * vectors * LANES
    room = np.zeros(size + LANES)
    start = -room.ctypes.data // 8 % LANES
    return room[start : start + size].reshape(rows, -1)


def _adder(columns: int) -> Any:
    """An instruction that adds a sequence's weights to its residues' counts in this many columns.

    All loads come before the first store, so that the processor need not wait to see if they overlap.
    """

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        def address(array: int, offset: Any) -> Any:
            return builder.gep(
                context.make_array(signature.args[array])(context, builder, args[array]).data, [offset]
            )

        def vector(array: int, index: Any) -> Any:
            return builder.bitcast(address(array, builder.mul(index, number(LANES))), lanes.as_pointer())

        number, lanes = cgutils.intp_t, ir.VectorType(ir.DoubleType(), LANES)
        sequence, first = args[3:]
        weights = builder.load(vector(2, sequence), align=8, typ=lanes)
        targets = []
        for step in range(columns):
            column = builder.add(first, number(step))
            code = builder.zext(builder.load(address(1, column)), number)
            targets.append(vector(0, builder.add(builder.mul(column, number(GAP + 1)), code)))
        sums = [builder.fadd(builder.load(target, align=8, typ=lanes), weights) for target in targets]
        for total, target in zip(sums, targets, strict=True):
            builder.store(total, target, align=8)

    @intrinsic
    def add(typing_context: Any, counts: Any, row: Any, weights: Any, sequence: Any, first: Any) -> Any:
        return types.void(counts, row, weights, types.intp, types.intp), generate

    return add


_add_run, _add_one = _adder(_RUN), _adder(1)


@inner_kernel
def count_residues(codes: np.ndarray, members: np.ndarray, weights: np.ndarray, counts: np.ndarray) -> None:
    """Set counts[column, code * LANES + lane] to the sum of weights[sequence, lane] over the members."""
    width = codes.shape[1]
    for column in range(width):
        for entry in range((GAP + 1) * LANES):
            counts[column, entry] = 0
    for first in range(0, len(members), _SEQUENCES):
        for left in range(0, width, _COLUMNS):
            right = min(left + _COLUMNS, width)
            rest = right - (right - left) % _RUN
            for sequence in members[first : first + _SEQUENCES]:
                row = codes[sequence]
                for column in range(left, rest, _RUN):
                    _add_run(counts, row, weights, sequence, column)
                for column in range(rest, right):
                    _add_one(counts, row, weights, sequence, column)
