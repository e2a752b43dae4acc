"""Renders the `<memories>` section: the lines most worth their tokens, grouped into exchanges."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from graphbrain.endpoints import tokens
from graphbrain.envelope import lines
from graphbrain.envelope.dating import with_dates
from graphbrain.envelope.markup import distinct_labels, element, label
from graphbrain.envelope.minds import Minds
from graphbrain.memory.follow_up import PAUSE
from graphbrain.memory.passed_on import Errand
from graphbrain.memory.question import Question
from graphbrain.memory.recall import Found, Recalled
from graphbrain.perception.dates import weekday
from graphbrain.perception.languages import search_terms
from graphbrain.perception.sentences import sentences

_LONGEST = 400  # characters of one message
_WEAKEST = 0.25  # of the best score: what lies far below it is padding
_FACTS_SHARE = 0.4  # of the budget, for the facts that `<minds>` passed on
_ERRANDS_SHARE = 0.5
# A line's share of a match's score, by how many lines after the match it comes. An answer or a
# correction often shares no word with the question, and follows the line that does.
_SHARES = {-3: 0.25, -2: 0.35, -1: 0.5, 1: 0.8, 2: 0.7, 3: 0.6, 4: 0.5, 5: 0.4, 6: 0.3}
_AFTER_A_PAUSE = 0.4  # of that share
_QUESTION = 0.8  # of its worth: it leads to an answer, but is none
_TOLD = 0.6  # of its worth, if `<minds>` has a fact of it
_SHORT = 15  # tokens, of a chat line. A longer one stands alone, so it gets less from a neighbour
_FRAME = 16  # tokens of a `<memory>` element
_PER_LINE, _DATE = 3, 7  # tokens of a speaker's name, and of a date in brackets


class _Line(NamedTuple):
    found: Found
    text: str
    cost: int
    worth: float


def section(
    recalled: Recalled,
    errands: Sequence[Errand],
    question: Question,
    minds: Minds,
    agent: str,
    budget: int,
) -> tuple[str, dict[str, list[Found]]]:
    """The section, and the messages in each of its elements."""
    to_tell = partial(_errand, question=question)
    errands = lines.fit("memories", errands, to_tell, int(budget * _ERRANDS_SHARE))
    extra = [*map(to_tell, errands)]
    extra += lines.fit("memories", minds.more, str, int(budget * _FACTS_SHARE))
    spare = budget - lines.cost_of_tags("memories") - sum(map(lines.cost, extra))
    everything = [*recalled.best, *(found for found, _ in recalled.around)]
    labels = distinct_labels(
        {f.memory.speaker: f.name or "" for f in everything if f.memory.speaker}
    )
    labels[agent] = "you"
    short = _first_names(labels)
    longest = min(_LONGEST, spare)
    ranked = _ranked(recalled, question, minds.told, longest)

    told = {errand.found.node for errand in errands}
    chosen = _chosen((line for line in ranked if line.found.node not in told), spare)
    chosen = [_dated(line, question, longest) for line in chosen]
    # Those costs are estimates, so the exact count has the last word.
    while True:
        exchanges = _exchanges(chosen)
        rendered = [_element(exchange, labels, short, question) for exchange in exchanges]
        if sum(map(lines.cost, rendered)) <= spare or not chosen:
            break
        chosen.pop()
    shown = defaultdict(list)
    for errand in errands:
        shown[to_tell(errand)].append(errand.found)
    for text, exchange in zip(rendered, exchanges, strict=True):
        shown[text] += [line.found for line in exchange]
    return lines.section("memories", [*extra, *rendered]).rstrip(), shown


def _errand(errand: Errand, question: Question) -> str:
    memory = errand.found.memory
    attributes = {
        "by": errand.found.name and label(errand.found.name),
        "on": memory.at.date().isoformat(),
        "to_pass_on": label(", ".join(errand.to)) if errand.to else "here",
    }
    text = label(with_dates(memory.text, memory.at, question.now), _LONGEST)
    return element("memory", text, attributes) + "\n"


def _chosen(ranked: Iterable[_Line], spare: int) -> list[_Line]:
    """The best lines that fit. A short neighbour, such as "Yes", waits for its exchange."""
    chosen: list[_Line] = []
    waiting: list[_Line] = []
    for best in ranked:
        is_joined = any(_is_same_talk(best.found, other.found) for other in chosen)
        if not (is_joined or best.found.is_match or best.cost > _SHORT):
            waiting.append(best)
            continue
        if (cost := best.cost + (0 if is_joined else _FRAME)) > spare:
            continue
        chosen.append(best)
        spare -= cost
        for line in [line for line in waiting if _is_same_talk(best.found, line.found)]:
            waiting.remove(line)
            if line.cost <= spare:
                chosen.append(line)
                spare -= line.cost
    return chosen


def _ranked(
    recalled: Recalled, question: Question, told: Collection[tuple[str, str]], spare: int
) -> list[_Line]:
    """The lines that may go in, by their worth for each token."""
    scores = {found.node: found.memory.score for found in recalled.best}
    every = {found.node: found for found, _ in recalled.around} | {f.node: f for f in recalled.best}
    near: dict[str, float] = defaultdict(float)
    for found, steps in recalled.around:
        for match, step in steps:
            is_apart = abs(found.memory.at - every[match].memory.at) > PAUSE
            share = _SHARES[step] * (_AFTER_A_PAUSE if is_apart else 1)
            near[found.node] = max(near[found.node], scores[match] * share)
    least = _WEAKEST * max(scores.values(), default=0)
    ranked: dict[object, _Line] = {}
    for node, found in every.items():
        memory = found.memory
        if memory.text == question.text or max(scores.get(node, 0), near.get(node, 0)) < least:
            continue
        text, cost = _excerpt(memory.text, question, spare)
        cost += _PER_LINE + _DATE * found.names_a_day
        worth = max(scores.get(node, 0), near.get(node, 0) * min(1, _SHORT / cost) ** 0.5)
        worth *= _QUESTION if memory.text.rstrip().endswith("?") else 1
        worth *= _TOLD if (memory.room, memory.id) in told else 1
        # A repeated message is shown once, but "yes" to one question is not "yes" to another.
        day = memory.at.date() if found.names_a_day else None
        key = memory.speaker, text, day, None if found.is_match else node
        if worth >= least and (key not in ranked or worth > ranked[key].worth):
            ranked[key] = _Line(found, text, cost, worth)
    return sorted(
        ranked.values(),
        key=lambda line: (-line.worth / (line.cost + _FRAME) ** 0.3, -line.found.seq),
    )


def _dated(line: _Line, question: Question, spare: int) -> _Line:
    """Reading dates is slow, so only the chosen lines get theirs."""
    if not line.found.names_a_day:
        return line
    text = with_dates(line.found.memory.text, line.found.memory.at, question.now)
    return line._replace(text=_excerpt(text, question, spare)[0])


def _excerpt(text: str, question: Question, spare: int) -> tuple[str, int]:
    """A text cut to fit `spare`, and its tokens. A long one begins at the sentence that has most of
    the question's terms."""
    whole = label(text, _LONGEST)
    if len(text) <= _LONGEST and (cost := tokens.count(whole)) <= spare // 2:
        return whole, cost
    wanted, parts = set(question.terms), sentences(text) or [text]
    best = max(range(len(parts)), key=lambda i: len(wanted.intersection(search_terms(parts[i]))))
    rest, longest = ("… " if best else "") + " ".join(parts[best : best + 20]), _LONGEST
    while (cost := tokens.count(excerpt := label(rest, longest))) > spare // 2 and longest > 60:
        longest = int(min(longest, len(excerpt)) * 0.8)
    return excerpt, cost


def _is_same_talk(one: Found, other: Found) -> bool:
    a, b = one.memory, other.memory
    return (
        bool(a.room)
        and (a.room, a.at.date()) == (b.room, b.at.date())
        and abs(a.at - b.at) <= PAUSE
    )


def _exchanges(chosen: Iterable[_Line]) -> list[list[_Line]]:
    """The lines in the order of their times, grouped by room and by the pauses between them."""
    exchanges: list[list[_Line]] = []
    for line in sorted(chosen, key=lambda line: (line.found.memory.at, line.found.seq)):
        for exchange in exchanges:
            if _is_same_talk(exchange[-1].found, line.found):
                exchange.append(line)
                break
        else:
            exchanges.append([line])
    return exchanges


def _element(
    exchange: Sequence[_Line],
    labels: Mapping[str, str],
    short: Mapping[str, str],
    question: Question,
) -> str:
    """One speaker is named by `by`. Of several, each is named before their line."""
    first = exchange[0].found.memory
    is_one_voice = all(line.found.memory.speaker == first.speaker for line in exchange)
    rows, previous = [], exchange[0].found.follows
    for found, text, *_ in exchange:
        if found.follows != previous:
            rows.append("…")  # so that a reply is not read as the answer to the line above it
        name = None if is_one_voice else short.get(found.memory.speaker or "", "(event)")
        rows.append(f"{name}: {text}" if name else text)
        previous = found.node
    attributes = {
        "by": labels.get(first.speaker or "") if is_one_voice else None,
        "on": first.at.date().isoformat(),
        "day": weekday(first.at) if question.days and not question.is_dated else None,
    }
    return element("memory", "\n".join(rows), attributes) + "\n"


def _first_names(labels: Mapping[str, str]) -> dict[str, str]:
    """Each label's first word, where nobody else's begins with it."""
    bearers = Counter(name.split()[0] for name in labels.values())
    return {
        id: first if bearers[first := name.split()[0]] == 1 and len(first) > 2 else name
        for id, name in labels.items()
    }
