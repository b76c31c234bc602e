"""Compiled inner loops of the string kernels. Strings arrive as arrays of letter numbers.

The last axis of a two-dimensional array runs over strings, so that one machine instruction
advances the same recursion for several pairs at once.
"""

import numpy as np

from ..._utils.compiling import compiler


@compiler(fastmath={"contract"})
def subsequence_pairs(s: np.ndarray, t: np.ndarray, n: int, decay: float) -> np.ndarray:
    """k(s[:, b], t[:, b]) for each b. The padding of s must differ from that of t.

    Once i letters of s are read, prefix[p, j] sums, over the common subsequences of length p in
    those and the first j letters of t, λ to the power of both distances from first letter to end.
    """
    length, width = t.shape
    prefix = np.zeros((n, length + 1, width))
    prefix[0] = 1.0
    total = np.zeros(width)
    running = np.empty(width)
    square = decay * decay
    for i in range(len(s)):
        for j in range(length):
            for b in range(width):
                match = square if s[i, b] == t[j, b] else 0.0
                total[b] += match * prefix[n - 1, j, b]
        # Downwards, so that level p − 1 still describes the previous letter.
        for p in range(n - 1, 0, -1):
            running[:] = 0.0
            for j in range(length):
                shorter, longer = prefix[p - 1, j], prefix[p, j + 1]
                for b in range(width):
                    match = square if s[i, b] == t[j, b] else 0.0
                    value = decay * running[b] + match * shorter[b]
                    running[b] = value
                    longer[b] = decay * longer[b] + value
    return total


@compiler(fastmath={"contract"})
def subsequence_features(
    letters: np.ndarray, starts: np.ndarray, first: int, alphabet: int, n: int, decay: float
) -> np.ndarray:
    """φᵤ of each string, for every u of length n ≥ 2 that begins with the letter ``first``.

    ``unfinished`` holds, level after level, the weights of the subsequences shorter than n,
    each counted from its first letter to the letter just read.
    """
    sizes = alphabet ** np.arange(n)
    offsets = np.cumsum(sizes) - sizes
    phi = np.zeros((len(starts) - 1, sizes[n - 1]))
    unfinished = np.empty(offsets[n - 1])
    for row in range(len(phi)):
        unfinished[:] = 0.0
        for letter in letters[starts[row] : starts[row + 1]]:
            for u in range(len(unfinished)):
                unfinished[u] *= decay
            for level in range(n - 2, -1, -1):
                size = sizes[level]
                source = unfinished[offsets[level] :]
                if level == n - 2:
                    target = phi[row, letter * size :]
                else:
                    target = unfinished[offsets[level + 1] + letter * size :]
                for u in range(size):
                    target[u] += source[u]
            if letter == first:
                unfinished[0] += decay
    return phi


@compiler()
def weighted_degree_gram(
    letters: np.ndarray, starts: np.ndarray, t: np.ndarray, degree: int
) -> np.ndarray:
    """Σₗ 2(degree − l + 1) · (matches of length l), for each string against each t[:, b]."""
    length, width = t.shape
    gram = np.zeros((len(starts) - 1, width))
    run = np.empty(width)
    for row in range(len(gram)):
        run[:] = 0.0
        for j in range(min(length, starts[row + 1] - starts[row])):
            letter = letters[starts[row] + j]
            for b in range(width):
                # A run of r equal letters ends one match of each length up to r.
                r = min(run[b] + 1.0, float(degree)) if t[j, b] == letter else 0.0
                run[b] = r
                gram[row, b] += r * (2.0 * degree + 1.0 - r)
    return gram
