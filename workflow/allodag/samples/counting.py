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
_COLUMNS, _SEQUENCES = 24, 512


def aligned_zeros(rows: int, vectors: int) -> np.ndarray:
    """Rows of vectors, placed so that no vector straddles two cache lines."""
    size = rows * vectors * LANES
    room = np.zeros(size + LANES)
    start = -room.ctypes.data // 8 % LANES
    return room[start : start + size].reshape(rows, -1)


@intrinsic
def _add_lanes(typing_context: Any, totals: Any, total: Any, weights: Any, weight: Any) -> Any:
    """Add vector number `weight` of one array to vector number `total` of another."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        def vector(index: int) -> Any:
            data = context.make_array(signature.args[index])(context, builder, args[index]).data
            start = builder.gep(data, [builder.mul(args[index + 1], cgutils.intp_t(LANES))])
            return builder.bitcast(start, vector_type.as_pointer())

        vector_type = ir.VectorType(ir.DoubleType(), LANES)
        target, source = vector(0), vector(2)
        added = builder.fadd(
            *(builder.load(pointer, align=8, typ=vector_type) for pointer in (target, source))
        )
        builder.store(added, target, align=8)

    return types.void(totals, types.intp, weights, types.intp), generate


@inner_kernel
def count_residues(codes: np.ndarray, members: np.ndarray, weights: np.ndarray, counts: np.ndarray) -> None:
    """Set counts[column, code * LANES + lane] to the sum of weights[sequence, lane] over the members."""
    width = codes.shape[1]
    for column in range(width):
        for entry in range((GAP + 1) * LANES):
            counts[column, entry] = 0
    for first in range(0, len(members), _SEQUENCES):
        for left in range(0, width, _COLUMNS):
            right = np.uint64(min(left + _COLUMNS, width))
            for sequence in members[first : first + _SEQUENCES]:
                row = codes[sequence]
                for at in range(np.uint64(left), right):
                    _add_lanes(counts, np.intp(at) * (GAP + 1) + row[at], weights, sequence)
