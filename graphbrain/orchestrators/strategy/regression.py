"""Least squares within groups, with a Bayes factor for each fit.

This imports numpy, which is slow to load, so other modules import it only when they need it.
"""

from collections.abc import Hashable, Mapping, Sequence
from math import exp, log, log1p, sqrt
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Column = Sequence[float | None]

_EFFECT_SIZES = (0.1, 1.0)  # prior variances of a standardised slope: a small and a clear effect
_FEWEST = 5  # cases that an effect must be spread over
_NOTHING = 1e-9  # a sum of squares that is only rounding error


class Fit(NamedTuple):
    evidence: float
    """The natural logarithm of the Bayes factor against no effect."""
    r: float
    dof: int
    slope: float
    bend: float
    agreement: list[float]
    """For each case, its fitted outcome times its real one."""


def log_bayes_factor(explained: float, terms: int, dof: int) -> float:
    """The evidence that `terms` regressors explain a share `R²` of the variance, by a g-prior.

    `BF = (1 + g) ^ ((dof - terms) / 2) / (1 + g * (1 - R²)) ^ (dof / 2)`, averaged over
    `g = 0.1 * dof` and `g = dof`. Unlike a p-value it may be looked at after every case: on
    Gaussian noise its chance of ever reaching `k` is about `1 / k` at most (Ville's inequality).
    """
    unexplained = max(1 - explained, 0)
    gs = [size * dof for size in _EFFECT_SIZES]
    return _log_mean([((dof - terms) * log1p(g) - dof * log1p(g * unexplained)) / 2 for g in gs])


class Regression:
    """An outcome and the factors that may explain it, each less the mean of its case's group.

    A factor is one column, for a line, or its values and their squares, for a parabola as well.
    """

    def __init__(
        self, groups: Sequence[Hashable], outcome: Column, factors: Mapping[str, Sequence[Column]]
    ) -> None:
        numbers = {group: number for number, group in enumerate(dict.fromkeys(groups))}
        self._groups = np.array([numbers[group] for group in groups], dtype=np.intp)
        self._dof = len(groups) - len(numbers)
        self._outcome = self._centred(outcome)
        self.factors = {name: [*map(self._centred, columns)] for name, columns in factors.items()}

    def fit(self, name: str, held: Sequence[str]) -> Fit | None:
        """The line and the parabola of one factor, averaged by their evidence.

        The factors `held` are regressed out first. `None` if too little is left to vary.
        """
        columns, dof = np.array([self._outcome, *self.factors[name]]), self._dof
        if held:
            controls = [column for other in held for column in self.factors[other]]
            _, sizes, directions = np.linalg.svd(controls, full_matrices=False)
            basis = directions[sizes**2 > _NOTHING]
            columns, dof = columns - columns @ basis.T @ basis, dof - len(basis)
        y, x, *squares = columns
        xx, yy = float(x @ x), float(y @ y)
        if dof < 3 or min(xx, yy) <= _NOTHING:
            return None
        slope, bend = float(x @ y) / xx, 0.0
        r = max(-1, min(slope * sqrt(xx / yy), 1))
        evidence, fitted = log_bayes_factor(r * r, 1, dof), slope * x
        if squares:
            overlap = float(squares[0] @ x) / xx
            curve = squares[0] - overlap * x  # what the squares add to the line
            if (cc := float(curve @ curve)) > _NOTHING:
                cy = float(curve @ y)
                curved = log_bayes_factor(r * r + cy**2 / (cc * yy), 2, dof)
                evidence = _log_mean([evidence, curved])
                bend = exp(curved - evidence) / 2 * cy / cc
                slope, fitted = slope - bend * overlap, fitted + bend * curve
        agreement = fitted * y
        # (Σa)² / Σa² is at most the number of cases that agree. One unusual turn that happened to
        # get one unusual reply fits perfectly, and proves nothing.
        if agreement.sum() ** 2 < _FEWEST * (agreement @ agreement):
            evidence = min(evidence, 0)
        return Fit(evidence, r, dof, slope, bend, agreement.tolist())

    def _centred(self, column: Column) -> NDArray[np.float64]:
        """A missing value counts as its group's mean, so it adds nothing to a slope."""
        values = np.array(column, dtype=np.float64)
        known = ~np.isnan(values)
        sums = np.bincount(self._groups, np.where(known, values, 0))
        means = sums / np.maximum(np.bincount(self._groups, known), 1)
        return np.where(known, values - means[self._groups], 0)


def _log_mean(logs: Sequence[float]) -> float:
    top = max(logs)
    return top + log(fmean(exp(value - top) for value in logs))
