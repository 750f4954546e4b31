"""CKY and the outside pass as plain loops, which run as they stand or compiled.

A chart is flat: the entry of symbol s over words i to j is at rows[i] + s * (n - i) + (j - i - 1).
The innermost loops run over j, and so along memory.
"""

from math import exp, inf, log1p
from typing import Any

Vector = Any  # an array when compiled; else a memoryview, which Python indexes faster

BEST = 0  # the largest product, in logarithms: Viterbi
LOG_SUM = 1  # the sum of products, in logarithms: inside
SUM = 2  # the sum of products as they stand


def cky(
    mode: int,
    size: int,
    chart: Vector,
    rows: Vector,
    firsts: Vector,
    parents: Vector,
    rights: Vector,
    weights: Vector,
    chain_firsts: Vector,
    chain_tops: Vector,
    chain_weights: Vector,
    chained: Vector,
    below: Vector,
    nearest: Vector,
    farthest: Vector,
) -> None:
    """Fill a chart that has its words. A finished cell (i, k) is joined to every cell (k, j)."""
    n, zero = len(rows) - 1, 0.0 if mode == SUM else -inf
    for i in range(n - 1, -1, -1):
        width = n - i
        for k in range(i + 1, n + 1):
            cell = rows[i] + k - i - 1
            for b in chained:
                below[b] = chart[cell + b * width]
            for b in chained:
                if below[b] != zero:
                    for u in range(chain_firsts[b], chain_firsts[b + 1]):
                        at = cell + chain_tops[u] * width
                        if mode == SUM:
                            chart[at] += chain_weights[u] * below[b]
                        else:
                            old, new = chart[at], chain_weights[u] + below[b]
                            chart[at] = max(old, new) + (0.0 if mode == BEST else log1p(exp(-abs(old - new))))
            for b in range(size):
                left = chart[cell + b * width]
                if left == zero:
                    continue
                if not farthest[i * size + b]:
                    nearest[i * size + b] = k
                farthest[i * size + b] = k
                for r in range(firsts[b], firsts[b + 1]):
                    c = rights[r]
                    if not farthest[k * size + c] or weights[r] == zero:
                        continue
                    near = nearest[k * size + c]
                    length = farthest[k * size + c] - near + 1
                    source = rows[k] + c * (n - k) + near - k - 1
                    target = rows[i] + parents[r] * width + near - i - 1
                    right, whole = chart[source : source + length], chart[target : target + length]
                    if mode == BEST:
                        base = weights[r] + left
                        for j in range(length):
                            old, new = whole[j], base + right[j]
                            whole[j] = new if new > old else old
                    elif mode == SUM:
                        base = weights[r] * left
                        for j in range(length):
                            whole[j] += base * right[j] if right[j] else 0.0  # A count may be infinite.
                    else:
                        base = weights[r] + left
                        for j in range(length):
                            if right[j] != zero:
                                old, new = whole[j], base + right[j]
                                whole[j] = max(old, new) + log1p(exp(-abs(old - new)))


def outside(
    size: int,
    inside: Vector,
    uses: Vector,
    counts: Vector,
    rows: Vector,
    firsts: Vector,
    parents: Vector,
    rights: Vector,
    rules: Vector,
    unary_firsts: Vector,
    unary_parents: Vector,
    unary_rules: Vector,
    chain_firsts: Vector,
    chain_tops: Vector,
    chain_weights: Vector,
    chained: Vector,
    logs: Vector,
    above: Vector,
    farthest: Vector,
) -> None:
    """Hand each entry's expected uses down to its parts, and add what passes through a rule to its count.

    Uses are outside x inside / P(sentence), so that, unlike outside probabilities, they need no logarithms.
    """
    n = len(rows) - 1
    for i in range(n):
        width = n - i
        for k in range(n, i, -1):
            cell = rows[i] + k - i - 1
            for b in range(size):
                left = inside[cell + b * width]
                if left == -inf:
                    continue
                for r in range(firsts[b], firsts[b + 1]):
                    source = rows[k] + rights[r] * (n - k)
                    target = cell + parents[r] * width + 1
                    base, total = logs[rules[r]] + left, 0.0
                    for j in range(farthest[k * size + rights[r]] - k):
                        if uses[target + j]:
                            share = uses[target + j] * exp(base + inside[source + j] - inside[target + j])
                            uses[source + j] += share
                            total += share
                    uses[cell + b * width] += total
                    counts[rules[r]] += total
            for a in chained:
                above[a] = uses[cell + a * width]
            for b in chained:
                at = cell + b * width
                if inside[at] != -inf:
                    for u in range(chain_firsts[b], chain_firsts[b + 1]):
                        a = chain_tops[u]
                        uses[at] += above[a] * exp(chain_weights[u] + inside[at] - inside[cell + a * width])
            for b in chained:
                at = cell + b * width
                if uses[at]:
                    for u in range(unary_firsts[b], unary_firsts[b + 1]):
                        top, r = cell + unary_parents[u] * width, unary_rules[u]
                        if uses[top]:
                            counts[r] += uses[top] * exp(logs[r] + inside[at] - inside[top])
