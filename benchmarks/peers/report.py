"""The figures of a run as tables, as ratios against the targets, and as a plot."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import mean, median, quantiles

from benchmarks.peers.race import Figures

OURS, RIVAL = "graphbrain", "neo4j-agent-memory"
Table = dict[str, dict[str, float]]
"""By row and then by column. A system that lacks a call lacks its columns."""

_FORMATS = {
    "write p50 ms": ".1f",
    "writes/s": ",.0f",
    "batched/s": ",.0f",
    "search p50 ms": ".1f",
    "search p95 ms": ".1f",
    "context p50 ms": ".1f",
    "context p95 ms": ".1f",
    "recall@10": ".3f",
    "prompt tokens": ".0f",
    "secrets leaked": ".0f",
    "recalled across rooms": ".0f",
    "recalled in the room": ".0f",
}
_HIGHER_IS_BETTER = ("writes/s", "batched/s", "recall")
_TARGETS = (
    ("recall", "search p50 ms", 2),
    ("recall", "search p95 ms", 2),
    ("context", "context p50 ms", 2),
    ("context", "context p95 ms", 2),
    ("observe", "write p50 ms", 1.25),
    ("observe_many", "batched/s", 1),
)


def speeds(figures: Mapping[str, Figures], batch: int) -> Table:
    table = {}
    for name, own in figures.items():
        row = {
            "write p50 ms": 1000 * median(own.seconds["write"]),
            "writes/s": 1 / mean(own.seconds["write"]),
            "batched/s": batch / median(own.seconds["write_batch"]),
        }
        for call in ("search", "context"):
            if times := own.seconds[call]:
                row[f"{call} p50 ms"] = 1000 * median(times)
                row[f"{call} p95 ms"] = 1000 * quantiles(times, n=20)[-1]
        table[name] = row | {"recall@10": mean(own.recalls), "prompt tokens": median(own.tokens)}
    return table


def secrets(figures: Mapping[str, Figures]) -> Table:
    table: Table = {}
    for name, own in figures.items():
        for by_room, count in own.answered.items():
            how = "" if len(own.answered) == 1 else ", by room" if by_room else ", shared"
            table[name + how] = {
                "secrets leaked": count["secret"],
                "recalled across rooms": count["permitted"],
                "recalled in the room": count["same room"],
            }
    return table


def markdown(table: Table) -> str:
    columns = _columns(table)
    rows = [["", *columns]]
    for name, row in table.items():
        rows.append([name, *(f"{row[c]:{_FORMATS[c]}}" if c in row else "none" for c in columns)])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    return "\n".join(
        f"| {name:<{widths[0]}} | {' | '.join(map(str.rjust, cells, widths[1:]))} |"
        for name, *cells in rows
    )


def verdicts(table: Table) -> list[str]:
    """How many times as fast as its rival graphbrain is with no embedder, if both were run."""
    lines = []
    for call, column, target in _TARGETS if {OURS, RIVAL} <= table.keys() else ():
        power = 1 if column.startswith(_HIGHER_IS_BETTER) else -1
        ratio = (table[OURS][column] / table[RIVAL][column]) ** power
        what, verdict = f"{call} against {RIVAL} ({column})", "met" if ratio >= target else "MISSED"
        lines.append(f"{what:<56}{ratio:>6.2f}x  target {target:<6g}{verdict}")
    return lines


def plot(tables: Sequence[Table], floor_ms: float | None, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(15, 11), layout="constrained")
    panels = [(table, column) for table in tables for column in _columns(table)]
    for n, (table, column) in enumerate(panels, start=1):
        axes = figure.add_subplot(4, 3, n)
        values = {name: row[column] for name, row in table.items() if column in row}
        colours = ["#1f6fb2" if name.startswith(OURS) else "#a9a9a9" for name in values]
        bars = axes.barh(list(values), list(values.values()), color=colours)
        axes.bar_label(bars, fmt=f"{{:{_FORMATS[column]}}}", padding=3)
        better = "higher" if column.startswith(_HIGHER_IS_BETTER) else "lower"
        axes.set_title(f"{column} ({better} is better)", loc="right", fontsize=11)
        axes.set_xlim(0, 1.15 * max(values.values()) or 1)
        axes.invert_yaxis()
        axes.spines[["top", "right"]].set_visible(False)
        if floor_ms and column.endswith(" ms"):
            axes.axvline(floor_ms, color="black", linestyle=":")
    if floor_ms:
        figure.supxlabel(f"The dotted line is an empty Bolt transaction: {floor_ms:.2f} ms")
    figure.savefig(path, dpi=100)


def _columns(table: Table) -> list[str]:
    return [column for column in _FORMATS if any(column in row for row in table.values())]
