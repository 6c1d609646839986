"""Remakes the plots of docs/benchmarks.md: time against cards, one for each family."""

import json
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path

import matplotlib.pyplot as plt
from matplotlib.ticker import FuncFormatter

from common import PEER, ROOT, SOOTHSAT, build, generate

LIMIT = 5
# For each family: cases at each size, and the sizes.
FAMILIES = {
    "judge": (300, [1, 2, 3, 5, 7, 10, 14, 20]),
    "sparse": (1, [10, 30, 100, 200, 300, 1000, 3000, 10_000, 30_000, 100_000]),
    "one-group": (1, [3, 10, 30, 100, 200, 300, 900, 3000, 10_000, 100_000]),
    "pigeonhole": (1, [6, 10, 14, 18, 22, 26, 30, 34, 38, 42, 46, 50, 102, 402, 1002, 4002]),
}
# Colours that stay apart for colour-blind readers, each with its own marker.
STYLES = {
    "PySAT direct": ("#777777", "v"),
    "sat direct": ("#D55E00", "s"),
    "sat pruned": ("#0072B2", "o"),
    "backtrack": ("#009E73", "^"),
    "signature": ("#CC79A7", "D"),
}
GIVING_UP = {"timed-out": ("x", f"over {LIMIT} s"), "too-large": ("$\\oslash$", "formula refused")}
# Seconds a case, or a key of GIVING_UP.
Result = float | str


def ours(path: Path) -> dict[str, Result]:
    command = [SOOTHSAT, "bench", str(path), "--json", "--timeout", str(LIMIT)]
    rows = map(json.loads, subprocess.check_output(command).splitlines())
    return {
        f"{row['engine']} {row['encoding'] or ''}".strip(): row["seconds_per_case"] or row["status"]
        for row in rows
    }


def peer(path: Path, cases: int) -> Result:
    try:
        done = subprocess.run(PEER, input=path.read_bytes(), capture_output=True, timeout=LIMIT)
    except subprocess.TimeoutExpired:
        return "timed-out"
    done.check_returncode()
    if done.stdout != subprocess.check_output([SOOTHSAT, "cards", str(path)]):
        raise SystemExit(f"PySAT disagrees on {path.name}")
    return float(done.stderr) / cases


def measure(folder: Path, family: str) -> dict[str, list[tuple[int, Result]]]:
    """Each solver's results by size, up to the first size at which it gives up."""
    cases, sizes = FAMILIES[family]
    series: dict[str, list[tuple[int, Result]]] = defaultdict(list)
    stopped: set[str] = set()
    for cards in sizes:
        path = generate(folder, f"--family {family} --cards {cards} --cases {cases}")
        results = ours(path)
        if "PySAT direct" not in stopped:
            results["PySAT direct"] = peer(path, cases)
        print(family, cards, results, flush=True)
        for name, result in results.items():
            if name not in stopped:
                series[name].append((cards, result))
            if isinstance(result, str):
                stopped.add(name)
    return series


def duration(seconds: float, _position: int) -> str:
    units = [(1, "s"), (1e3, "ms"), (1e6, "µs")]
    scale, unit = next((pair for pair in units if seconds * pair[0] > 0.99), (1e9, "ns"))
    return f"{seconds * scale:g} {unit}"


def plot(family: str, series: dict[str, list[tuple[int, Result]]]) -> None:
    figure, axes = plt.subplots(figsize=(7.5, 3.8), layout="constrained")
    reasons: set[str] = set()
    for name, (colour, marker) in STYLES.items():
        solved = [point for point in series[name] if not isinstance(point[1], str)]
        axes.loglog(*zip(*solved), color=colour, marker=marker, markersize=4, label=name)
        cards, last = series[name][-1]
        if isinstance(last, str):
            reasons.add(last)
            # A refusal takes no time, so it stays level with the last case solved.
            end = (cards, LIMIT if last == "timed-out" else solved[-1][1])
            axes.plot(*zip(solved[-1], end), color=colour, linestyle=":")
            axes.plot(*end, color=colour, marker=GIVING_UP[last][0], markersize=10)
    for marker, label in (GIVING_UP[reason] for reason in sorted(reasons)):
        axes.plot([], [], color="black", marker=marker, markersize=8, linestyle="", label=label)
    axes.set(title=f"The {family} family", xlabel="cards", ylabel="time per case")
    if family == "judge":
        axes.set_xticks(FAMILIES[family][1])
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.yaxis.set_major_formatter(FuncFormatter(duration))
    axes.minorticks_off()
    axes.grid(color="#e8e8e8")
    figure.legend(loc="outside right center", frameon=False)
    figure.savefig(ROOT / "docs" / "plots" / f"{family}.svg", metadata={"Date": None})


def main() -> None:
    build()
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "soothsat"})
    with tempfile.TemporaryDirectory() as folder:
        for family in FAMILIES:
            plot(family, measure(Path(folder), family))


if __name__ == "__main__":
    main()
