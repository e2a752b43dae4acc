"""How engagement depends on the dimensions, and how sure that is.

Each case is compared with the same person's other cases, so somebody who is keen whatever the agent
does teaches nothing. A dimension is fitted by a line and by a parabola, net of time and of the
other dimensions that matter.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from math import atanh, exp, log, log1p, sqrt, tanh
from operator import mul
from statistics import fmean
from typing import NamedTuple

from graphbrain.orchestrators.strategy.dimensions import DIMENSIONS, Dimension
from graphbrain.orchestrators.strategy.models import Correlation, Trend

Vector = list[float]

_EFFECT_SIZES = (0.1, 1.0)  # prior variances of a standardised slope: a slight one, a plain one
_MATTERS = log(3)  # the evidence from which a factor is held constant in judging the others
_TRENDS = log(100)
_FEWEST = 5  # cases that an effect must be spread over
_NOTHING = 1e-9  # a sum of squares that is only rounding


class Sample(NamedTuple):
    person: str
    engagement: float
    values: Mapping[str, float]


class Effect(NamedTuple):
    evidence: float
    """The natural logarithm of the Bayes factor against no effect."""
    best: float
    """The value at which the fitted engagement is highest."""
    correlation: Correlation
    mostly_from: str
    """The person who contributes the most to it."""


class _Fit(NamedTuple):
    evidence: float
    r: float
    dof: int
    slope: float
    bend: float
    agreement: Vector
    """For each case, its fitted engagement times its real one."""


def log_bayes_factor(explained: float, terms: int, dof: int) -> float:
    """The evidence that `terms` regressors explain a share `R²` of the variance, by a g-prior.

    `BF = (1 + g) ^ ((dof - terms) / 2) / (1 + g * (1 - R²)) ^ (dof / 2)`, averaged over
    `g = 0.1 * dof` and `g = dof`. Unlike a p-value it may be looked at after every case: on
    Gaussian noise its chance of ever reaching `k` is about `1 / k` at most (Ville's inequality).
    """
    unexplained = max(1 - explained, 0)
    gs = [size * dof for size in _EFFECT_SIZES]
    return _log_mean([((dof - terms) * log1p(g) - dof * log1p(g * unexplained)) / 2 for g in gs])


def interval(r: float, dof: int) -> tuple[float, float]:
    """Fisher's 95% interval, `tanh(atanh(r) ± 1.96 / sqrt(dof - 2))`."""
    z, margin = atanh(max(-1 + 1e-12, min(r, 1 - 1e-12))), 1.96 / sqrt(dof - 2)
    return min(tanh(z - margin), r), max(tanh(z + margin), r)


def effects(samples: Sequence[Sample]) -> dict[Dimension, Effect]:
    """For each dimension that varied, the best supported first. `samples` are in time order."""
    table = _Table(samples)
    held: list[str] = []
    while True:
        fits = {name: table.fit(name, held) for name in table.columns if name not in held}
        evidence, name = max(((f.evidence, n) for n, f in fits.items() if f), default=(0, ""))
        if evidence < _MATTERS:
            break
        held.append(name)
    fits |= {name: table.fit(name, [other for other in held if other != name]) for name in held}
    found = {name: _effect(name, fit, samples) for name in DIMENSIONS if (fit := fits[name])}
    return dict(sorted(found.items(), key=lambda item: -item[1].evidence))


def trend(samples: Sequence[Sample]) -> Trend:
    fit = _Table(samples).fit("time", [])
    if fit is None or fit.evidence < _TRENDS:
        return "steady"
    return "rising" if fit.r > 0 else "falling"


def peak(slope: float, bend: float, low: float, high: float) -> float:
    """Where `slope * x + bend * x²` is highest among the values tried, from `low` to `high`.

    If it still rises at an end, the answer lies on that side of neutral: an agent whose longest
    answers are short, and do best, must not be told to keep them short.
    """
    if bend < 0 and low < (top := -slope / (2 * bend)) < high:
        return top
    return max(high, 0.7) if slope + bend * (low + high) > 0 else min(low, 0.3)


def _effect(name: Dimension, fit: _Fit, samples: Sequence[Sample]) -> Effect:
    tried = [sample.values[name] for sample in samples if name in sample.values]
    shares: dict[str, float] = defaultdict(float)
    for sample, share in zip(samples, fit.agreement, strict=True):
        shares[sample.person] += share
    low, high = interval(fit.r, fit.dof)
    return Effect(
        fit.evidence,
        peak(fit.slope, fit.bend, min(tried), max(tried)),
        Correlation(dimension=name, value=fit.r, low=low, high=high),
        max(shares, key=shares.__getitem__),
    )


class _Table:
    """The samples as columns, less each person's mean. People seen once share a mean."""

    def __init__(self, samples: Sequence[Sample]) -> None:
        seen = Counter(sample.person for sample in samples)
        self._groups = [sample.person if seen[sample.person] > 1 else None for sample in samples]
        self._engagement = self._centred([sample.engagement for sample in samples])
        self.columns = {"time": [self._centred([i / len(samples) for i in range(len(samples))])]}
        for name in DIMENSIONS:
            xs = [sample.values.get(name) for sample in samples]
            self.columns[name] = [self._centred(xs), self._centred([x and x * x for x in xs])]

    def fit(self, name: str, held: Sequence[str]) -> _Fit | None:
        """The line and the parabola, averaged by their evidence. `None` if nothing varies."""
        basis: list[Vector] = []
        for column in (column for other in held for column in self.columns[other]):
            if _dot(rest := _without(column, basis), rest) > _NOTHING:
                basis.append(rest)
        dof = len(self._groups) - len(set(self._groups)) - len(basis)
        y, x, *squares = (_without(c, basis) for c in (self._engagement, *self.columns[name]))
        xx, yy = _dot(x, x), _dot(y, y)
        if dof < 3 or min(xx, yy) <= _NOTHING:
            return None
        slope, bend = _dot(x, y) / xx, 0.0
        r = max(-1, min(slope * sqrt(xx / yy), 1))
        evidence = log_bayes_factor(r * r, 1, dof)
        fitted = [slope * value for value in x]
        if squares and (qq := _dot(q := _without(squares[0], [x]), q)) > _NOTHING:
            curved = log_bayes_factor(r * r + _dot(q, y) ** 2 / (qq * yy), 2, dof)
            evidence = _log_mean([evidence, curved])
            bend = exp(curved - evidence) / 2 * _dot(q, y) / qq
            slope -= bend * _dot(squares[0], x) / xx
            fitted = [line + bend * value for line, value in zip(fitted, q, strict=True)]
        agreement = list(map(mul, fitted, y))
        # (Σa)² / Σa² is at most the number of cases that agree. One odd turn that happened to meet
        # one odd reply fits perfectly, and proves nothing.
        if sum(agreement) ** 2 < _FEWEST * _dot(agreement, agreement):
            evidence = min(evidence, 0)
        return _Fit(evidence, r, dof, slope, bend, agreement)

    def _centred(self, column: Sequence[float | None]) -> Vector:
        """A missing value is taken for the mean, so it adds nothing to a slope."""
        pairs = list(zip(self._groups, column, strict=True))
        known = defaultdict(list)
        for group, value in pairs:
            if value is not None:
                known[group].append(value)
        means = {group: fmean(values) for group, values in known.items()}
        return [0 if value is None else value - means[group] for group, value in pairs]


def _without(column: Vector, basis: Sequence[Vector]) -> Vector:
    """What is left of `column` after regressing it on orthogonal vectors."""
    for other in basis:
        weight = _dot(column, other) / _dot(other, other)
        column = [a - weight * b for a, b in zip(column, other, strict=True)]
    return column


def _dot(a: Vector, b: Vector) -> float:
    return float(sum(map(mul, a, b)))


def _log_mean(logs: Sequence[float]) -> float:
    top = max(logs)
    return top + log(fmean(exp(value - top) for value in logs))
