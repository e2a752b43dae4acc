"""Traits and their drift in plain words."""

from collections.abc import Iterator, Sequence

from graphbrain.orchestrators.folds import State
from graphbrain.orchestrators.personality.drift import Rule

_MARKED = 0.3
_NOTICED = 0.05  # of drift along an axis, or a third of a lower ceiling
_POLES = {
    "openness": ("conventional", "imaginative"),
    "conscientiousness": ("spontaneous", "organised"),
    "extraversion": ("reserved", "outgoing"),
    "agreeableness": ("blunt", "kind"),
    "neuroticism": ("calm", "sensitive"),
}
_FUNCTIONS = {
    "Ti": "analytical",
    "Te": "decisive",
    "Fi": "principled",
    "Fe": "considerate",
    "Ni": "far-sighted",
    "Ne": "inventive",
    "Si": "methodical",
    "Se": "practical",
}
_SHIFTS = {
    "warmth": ("more guarded", "more open"),
    "success": ("less confident", "more confident"),
    "discovery": ("less curious", "more curious"),
}


def labels(rule: Rule, traits: State, leading: Sequence[str]) -> Iterator[str]:
    if rule.is_jungian:
        yield from (_FUNCTIONS[name] for name in leading)
    else:
        for name, trait in zip(rule.names, traits, strict=True):
            if abs(trait) >= _MARKED:
                yield _POLES[name][trait > 0]
    for name, axis in rule.axes.items():
        shift = sum((t - o) * d for t, o, d in zip(traits, rule.origin, axis, strict=True))
        if abs(shift) > min(_NOTICED, rule.ceiling / 3):
            yield _SHIFTS[name][shift > 0]
