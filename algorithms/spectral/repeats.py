"""Writing out a graph on distinct points as a weight matrix with one row per row of the data."""

from __future__ import annotations

import numpy as np
import scipy

from ..checks import Floats, Integers
from ..limits import LIMITS, enforce_limit
from .matrices import Weights, is_dense
from .vertices import Vertices

_ALWAYS_WRITTEN_OUT = 2_000_000
_MOST_GROWTH = 4


def weights_between_rows(links: Weights, repeat_weight: Floats | float, vertices: Vertices) -> Weights:
    """W, in the order of the rows.

    Thousands of equal rows would make it quadratic in size. Then each row's weight towards a set of
    equal rows is put on a few of them, which changes no degree and no cut that keeps them together.
    """
    of_row, counts = vertices.of_row, vertices.counts
    own = np.where(counts > 1, repeat_weight, 0.0)
    if is_dense(links) and len(of_row) <= LIMITS.full_graph_points:
        W = (links + np.diag(own) if vertices.has_repeats else links)[np.ix_(of_row, of_row)]
        np.fill_diagonal(W, 0)
        return W
    pairs = scipy.sparse.csr_array(links) + scipy.sparse.diags_array(own)
    if counts @ (pairs != 0).dot(counts) > max(_ALWAYS_WRITTEN_OUT, _MOST_GROWTH * pairs.nnz):
        return _concentrated(links, own, vertices)
    W = pairs[of_row][:, of_row]
    W = W - scipy.sparse.diags_array(W.diagonal())
    W.sort_indices()
    return W


def _concentrated(links: Weights, own: Floats, vertices: Vertices) -> Weights:
    counts = vertices.counts
    members, starts = np.argsort(vertices.of_row, kind="stable"), np.cumsum(counts) - counts
    upper = scipy.sparse.triu(links, format="coo")
    enforce_limit("edges", (counts[upper.row] + counts[upper.col]).sum())
    link, in_first, in_second, share = _overlaps(counts[upper.row], counts[upper.col])

    # Equal rows form a ring among themselves.
    vertex, place = _enumerate_runs(counts)
    sources = np.r_[starts[upper.row[link]] + in_first, starts[vertex] + place]
    targets = np.r_[starts[upper.col[link]] + in_second, starts[vertex] + (place + 1) % counts[vertex]]
    weights = np.r_[upper.data[link] * share, (own * (counts - 1) / 2)[vertex]]
    half = scipy.sparse.csr_array((weights, (members[sources], members[targets])), shape=(len(members),) * 2)
    return half + half.T


def _overlaps(a: Integers, b: Integers) -> tuple[Integers, Integers, Integers, Integers]:
    """Cut a length a·b into a equal parts, and again into b; list which parts overlap, and by how much."""
    few, many = np.minimum(a, b), np.maximum(a, b)
    link, short = _enumerate_runs(many)
    length, start = few[link], short * few[link]
    long = start // many[link]
    share = np.minimum(length, (long + 1) * many[link] - start)
    spills = share < length
    link, short, long = np.r_[link, link[spills]], np.r_[short, short[spills]], np.r_[long, long[spills] + 1]
    a_has_more = (a >= b)[link]
    shares = np.r_[share, (length - share)[spills]]
    in_a, in_b = np.where(a_has_more, [short, long], [long, short])
    return link, in_a, in_b, shares


def _enumerate_runs(lengths: Integers) -> tuple[Integers, Integers]:
    """For runs of these lengths laid end to end, each item's run and its place in it."""
    run = np.repeat(np.arange(len(lengths)), lengths)
    return run, np.arange(len(run)) - (np.cumsum(lengths) - lengths)[run]
