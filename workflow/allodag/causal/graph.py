"""Graphs as matrices of marks, and the neighbour lists and triples that kernels walk.

In a matrix of marks, u -> v is marks[u, v] = 1 with marks[v, u] = 0. An undirected edge is 1 both
ways, and a conflict edge 2 both ways.
"""

import numpy as np

from allodag.compiled import inner_kernel, kernel

CONFLICT = 2


@kernel
def neighbour_lists(marks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For symmetric marks, the ascending neighbours of node x: neighbours[offsets[x] : offsets[x + 1]]."""
    size = len(marks)
    offsets = np.zeros(size + 1, np.int64)
    for x in range(size):
        degree = 0
        for y in range(size):
            degree += marks[x, y] != 0
        offsets[x + 1] = offsets[x] + degree
    neighbours = np.empty(offsets[size], np.int64)
    for x in range(size):
        slot, other = np.uint64(offsets[x]), np.uint64(0)
        while slot < np.uint64(offsets[x + 1]):
            neighbours[slot] = other
            slot += np.uint64(marks[x, other] != 0)
            other += np.uint64(1)
    return offsets, neighbours


def has_edges(marks: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    """For each row (u, v), whether an edge of any kind joins the two."""
    u, v = pairs.T
    return (marks[u, v] | marks[v, u]) != 0


@inner_kernel
def is_adjacent(marks: np.ndarray, u: int, v: int) -> bool:
    return (marks[u, v] | marks[v, u]) != 0


@inner_kernel
def is_directed(marks: np.ndarray, u: int, v: int) -> bool:
    return marks[u, v] == 1 and marks[v, u] == 0


@inner_kernel
def is_undirected(marks: np.ndarray, u: int, v: int) -> bool:
    return marks[u, v] == 1 and marks[v, u] == 1


@kernel
def unshielded_triples(marks: np.ndarray, offsets: np.ndarray, neighbours: np.ndarray) -> np.ndarray:
    """The rows (a, b, c) with a - b - c and no edge between a and c: from both ends, by ascending a."""
    most = 0
    for b in range(len(marks)):
        most += (offsets[b + 1] - offsets[b]) ** 2
    triples = np.empty((most, 3), np.int64)
    count = 0
    for a in range(len(marks)):
        for b in neighbours[offsets[a] : offsets[a + 1]]:
            for c in neighbours[offsets[b] : offsets[b + 1]]:
                if c != a and not is_adjacent(marks, a, c):
                    triples[count, 0], triples[count, 1], triples[count, 2] = a, b, c
                    count += 1
    return triples[:count]


@inner_kernel
def _key(a: int, b: int, c: int) -> int:
    return (b << 40) | (min(a, c) << 20) | max(a, c)


@kernel
def triple_keys(triples: np.ndarray) -> np.ndarray:
    """One number for each triple, the same from either end."""
    keys = np.empty(len(triples), np.int64)
    for row in range(len(triples)):
        keys[row] = _key(triples[row, 0], triples[row, 1], triples[row, 2])
    return keys


def triple_set(triples: np.ndarray) -> np.ndarray:
    """Triples in the form that `has_triple` searches."""
    return np.sort(triple_keys(triples))


@inner_kernel
def has_triple(keys: np.ndarray, a: int, b: int, c: int) -> bool:
    key = _key(a, b, c)
    low, high = 0, len(keys)
    while low < high:
        middle = (low + high) // 2
        if keys[middle] < key:
            low = middle + 1
        else:
            high = middle
    return low < len(keys) and keys[low] == key
