"""How engagement depends on the dimensions, and how sure that is.

Each case is compared with the same person's other cases, so somebody who is keen whatever the agent
does teaches nothing. A dimension is fitted by a line and by a parabola, net of time and of the
other dimensions that matter.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from math import atanh, log, sqrt, tanh
from typing import TYPE_CHECKING, NamedTuple

from graphbrain.orchestrators.strategy.dimensions import DIMENSIONS, Dimension
from graphbrain.orchestrators.strategy.models import Correlation, Trend

if TYPE_CHECKING:
    from graphbrain.orchestrators.strategy.regression import Fit, Regression

_MATTERS = log(3)  # the evidence from which a factor is held constant in judging the others
_TRENDS = log(100)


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


def interval(r: float, dof: int) -> tuple[float, float]:
    """Fisher's 95% interval, `tanh(atanh(r) ± 1.96 / sqrt(dof - 2))`."""
    z, margin = atanh(max(-1 + 1e-12, min(r, 1 - 1e-12))), 1.96 / sqrt(dof - 2)
    return min(tanh(z - margin), r), max(tanh(z + margin), r)


def effects(samples: Sequence[Sample]) -> dict[Dimension, Effect]:
    """For each dimension that varied, the best supported first. `samples` are in time order."""
    table = _regression(samples)
    held: list[str] = []
    while True:
        fits = {name: table.fit(name, held) for name in table.factors if name not in held}
        evidence, name = max(((f.evidence, n) for n, f in fits.items() if f), default=(0, ""))
        if evidence < _MATTERS:
            break
        held.append(name)
    fits |= {name: table.fit(name, [other for other in held if other != name]) for name in held}
    found = {name: _effect(name, fit, samples) for name in DIMENSIONS if (fit := fits[name])}
    return dict(sorted(found.items(), key=lambda item: -item[1].evidence))


def trend(samples: Sequence[Sample]) -> Trend:
    fit = _regression(samples).fit("time", [])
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


def _effect(name: Dimension, fit: "Fit", samples: Sequence[Sample]) -> Effect:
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


def _regression(samples: Sequence[Sample]) -> "Regression":
    """Engagement against time and the dimensions, by person. People seen once form one group."""
    from graphbrain.orchestrators.strategy.regression import Regression  # numpy is slow to import

    seen = Counter(sample.person for sample in samples)
    groups = [sample.person if seen[sample.person] > 1 else None for sample in samples]
    factors: dict[str, list[list[float | None]]] = {
        "time": [[i / len(samples) for i in range(len(samples))]]
    }
    for name in DIMENSIONS:
        values = [sample.values.get(name) for sample in samples]
        factors[name] = [values, [x and x * x for x in values]]
    return Regression(groups, [sample.engagement for sample in samples], factors)
