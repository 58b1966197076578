"""Sequence weights, which stop close relatives from counting as independent evidence."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
import pandas as pd
from numba import types
from numba.extending import intrinsic

from allodag.compiled import inner_kernel, kernel
from allodag.inputs.alignment import Alignment
from allodag.inputs.amino_acids import GAP
from allodag.progress import steps
from allodag.threads import in_threads

_PLANES = 5  # bits in a residue's code
_TILE = 512  # sequences that stay in the processor's cache while all others are compared with them
_TILES_A_STEP = 16


def sequence_weights(alignment: Alignment, identity: float = 0.8) -> pd.Series:
    """1 over the number of sequences at least `identity` identical to each, a gap matching a gap."""
    width = alignment.codes.shape[1]
    distinct, which, copies = np.unique(
        np.ascontiguousarray(alignment.codes).view(f"V{width}").ravel(),
        return_inverse=True,
        return_counts=True,
    )
    codes = distinct.view(np.uint8).reshape(-1, width)
    tiles = _bit_planes(codes)
    copies = np.pad(copies, (0, len(tiles) * _TILE - len(copies)))
    most_differences = width - math.ceil(identity * width - 1e-9)
    shares: list[np.ndarray] = []
    for start in steps(range(0, len(tiles), _TILES_A_STEP), "sequence weights"):

        def count(part: int, parts: int, start: int = start) -> None:
            mine = np.arange(start, min(start + _TILES_A_STEP, len(tiles)))[part::parts].copy()
            shares.append(_count_similar(tiles, copies, mine, most_differences))

        in_threads(count, worthwhile=len(tiles) > 2)
        shares[:] = [np.sum(shares, axis=0)]
    return pd.Series(1 / shares[0][which], alignment.names, name="weight")


def _bit_planes(codes: np.ndarray) -> np.ndarray:
    """Tiles x words x planes x sequences, where a word holds one bit of each of 64 columns.

    Variable columns come first, so that most pairs are known to differ after a word or two.
    """
    sample = codes[:: len(codes) // 2000 + 1]
    agreement = sum(((sample == code).mean(axis=0)) ** 2 for code in range(GAP + 1))
    padded = np.pad(
        codes.take(np.argsort(agreement), axis=1), ((0, -len(codes) % _TILE), (0, -codes.shape[1] % 64))
    )
    planes = np.stack([np.packbits(padded & (1 << bit), axis=1).view(np.uint64) for bit in range(_PLANES)])
    return np.ascontiguousarray(planes.reshape(_PLANES, -1, _TILE, planes.shape[2]).transpose(1, 3, 0, 2))


def _count_bits(typing_context: Any, word: Any) -> Any:
    return types.int64(types.uint64), lambda context, builder, signature, args: builder.ctpop(args[0])


_bit_count: Any = intrinsic(_count_bits)


@kernel
def _count_similar(
    tiles: np.ndarray, copies: np.ndarray, mine: np.ndarray, most_differences: int
) -> np.ndarray:
    """Compare my tiles with themselves and with all later sequences, and credit both ends of a close pair."""
    similar = np.zeros(len(copies), np.int64)
    differences = np.empty(_TILE, np.int64)
    for tile in mine:
        first = tile * _TILE
        for other in range(first, len(copies)):
            if copies[other] and _compare(tiles, tile, other, differences, most_differences):
                credit = copies[other] if other >= first + _TILE else 0
                total = 0
                for lane in range(_TILE):
                    close, row = differences[lane] <= most_differences, np.uint64(first + lane)
                    total += close * copies[row]
                    similar[row] += close * credit
                similar[other] += total
    return similar


@inner_kernel
def _compare(
    tiles: np.ndarray, tile: int, other: int, differences: np.ndarray, most_differences: int
) -> bool:
    """Count one sequence's differences from each of a tile's. Gives up, with False, once all have too many."""
    its_tile, its_lane = other // _TILE, other % _TILE
    for lane in range(_TILE):
        differences[lane] = 0
    for word in range(tiles.shape[1]):
        own, planes = tiles[its_tile, word, :, its_lane], tiles[tile, word]
        a, b, c, d, e = own[0], own[1], own[2], own[3], own[4]
        close = 0
        for lane in range(_TILE):
            differences[lane] += _bit_count(
                (planes[0, lane] ^ a)
                | (planes[1, lane] ^ b)
                | (planes[2, lane] ^ c)
                | (planes[3, lane] ^ d)
                | (planes[4, lane] ^ e)
            )
            close += differences[lane] <= most_differences
        if not close:
            return False
    return True
