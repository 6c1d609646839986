"""Measures `soothsat match` beside match_peer.py, and draws docs/plots/calibration.svg.

`matching.py FOLDER[:times] ...` measures your own left.csv, right.csv and truth.csv instead.
"""

import csv
import io
import random
import sys
import tempfile
from itertools import pairwise, product
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import maximum_bipartite_matching

import pitfalls
import visits
from common import ROOT, SOOTHSAT, build, measure, table

PEER = [sys.executable, str(ROOT / "benches" / "match_peer.py")]
MATCH = [SOOTHSAT, "match", "--min-confidence", "0"]
KINDS = ["weekdays", "turnover", "teams", "duos", "mild"]
BANDS = [0.6, 0.7, 0.8, 0.9, 0.99, 2]


def graded(output: str, truth: dict[str, str]) -> list[tuple[float, bool]]:
    """The confidence of each pair, and whether it is right. The peer gives no confidence."""
    rows = list(csv.reader(io.StringIO(output)))[1:]
    return [(float(row[2]) if row[2:] else 1.0, truth.get(row[0]) == row[1]) for row in rows]


def score(pairs: list[tuple[float, bool]], least: float) -> str:
    kept = [is_right for confidence, is_right in pairs if confidence >= least]
    return f"{sum(kept):,} / {len(kept):,}"


def speed(folder: Path, rng: random.Random) -> None:
    lines = []
    for title, rows, has_peer in [
        ("10,000 names, 5,000 keys", visits.skewed(10_000, 5_000, rng), True),
        ("100,000 names, 50,000 keys", visits.skewed(100_000, 50_000, rng), True),
        # Nearly every two names meet here, and the peer's matrix would take gigabytes.
        ("20,000 names, 96 keys", visits.wells(20_000, 96, rng), False),
    ]:
        paths, truth = visits.write(folder, rows, 0.1, rng)
        ours = measure(MATCH + paths, runs=3)
        pairs, ratio, theirs = graded(ours.output, truth), "-", "-"
        if has_peer:
            peer = measure(PEER + paths, runs=3, is_peer=True)
            ratio, theirs = f"{peer.processor_seconds / ours.processor_seconds:.1f}x", score(graded(peer.output, truth), 0)
        cells = [f"{ours.processor_seconds:.2f} s", f"{ours.megabytes:.0f} MB", ratio, score(pairs, 0.9), score(pairs, 0)]
        lines.append([title, *cells, theirs])
    table(["", "Processor time", "Memory", "Speed-up", "Sure pairs", "All best guesses", "SciPy's pairs"], lines)


def clock_times(folder: Path, rng: random.Random) -> None:
    lines = []
    for rows in (100_000, 1_000_000):
        # An event every 1.44 s, twelve for each name. The right clock is an hour ahead, and up to 15 s late.
        count = round(rows / 0.9)
        events = sorted((1.7e9 + rng.uniform(0, 1.44 * count), rng.randrange(count // 12)) for _ in range(count))
        paths, truth = visits.write(folder, [(int(time // 42), name) for time, name in events], 0.1, rng)
        keyed = measure(MATCH + paths, runs=3)
        paths, truth = visits.write(folder, [(int(time), name) for time, name in events], 0.1, rng)
        for path in map(Path, paths):
            path.write_text(path.read_text().replace("\nk", "\n"))
        header, *right = Path(paths[1]).read_text().splitlines()
        late = (f"{int(time) + 3600 + rng.randint(0, 15)},{name}" for time, name in csv.reader(right))
        Path(paths[1]).write_text("\n".join([header, *late]))
        timed = measure([*MATCH, *paths, "--within", "auto"], runs=3)
        cells = [f"{timed.seconds:.2f} s", f"{timed.megabytes:.0f} MB", f"{timed.seconds / keyed.seconds:.1f}x"]
        lines.append([f"{rows:,} rows a side", *cells, score(graded(timed.output, truth), 0.9)])
    table(["", "Time", "Memory", "Time over that with keys", "Sure pairs"], lines)


def company(folder: Path, rng: random.Random, paired: float, is_lopsided: bool = False) -> list[tuple[float, bool]]:
    pairs = []
    for kind, names, loss, _ in product(KINDS, [20, 200, 1000], [0.1, 0.3], range(3)):
        paths, truth = visits.write(folder, visits.company(kind, names, 150, rng), loss, rng, paired)
        if is_lopsided:
            visits.add_strangers(Path(rng.choice(paths)), names, 150, rng)
        pairs += graded(measure(MATCH + paths, runs=1).output, truth)
    return pairs


def pitfall(folder: Path, rng: random.Random, group: str) -> list[tuple[float, bool]]:
    flags, kinds = pitfalls.GROUPS[group]
    paths, pairs = [folder / "left.csv", folder / "right.csv"], []
    for generator in (generator for generator, cases in kinds for _ in range(cases)):
        *tables, truth = pitfalls.renamed(generator(rng), rng)
        for path, rows in zip(paths, tables):
            path.write_text("".join(f"{key},{name}\n" for key, name in [("key", path.stem), *rows]))
        output = measure([*MATCH, *map(str, paths), *flags], runs=1).output
        pairs += [(float(row[2]), (row[0], row[1]) in truth) for row in list(csv.reader(io.StringIO(output)))[1:]]
    return pairs


def calibration(folder: Path, rng: random.Random) -> None:
    panels = {
        "Names that keep company": {
            "None paired": company(folder, rng, 0),
            "Half paired": company(folder, rng, 1 / 3),
            "Half paired, lopsided": company(folder, rng, 1 / 3, is_lopsided=True),
            "All paired": company(folder, rng, 1),
        },
        "Pitfalls": {group: pitfall(folder, rng, group) for group in pitfalls.GROUPS},
    }
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "soothsat"})
    figure, both = plt.subplots(ncols=2, figsize=(9.6, 5.2), sharey=True, layout="constrained")
    lines = []
    for axes, (heading, series) in zip(both, panels.items()):
        axes.plot([0, 1], [0, 1], color="0.6", linestyle="--")
        for (title, pairs), colour, marker in zip(series.items(), ["#D55E00", "#0072B2", "#CC79A7", "#009E73", "#E69F00", "#000000"], "os^xD+"):
            lines.append([title, *(score([p for p in pairs if p[0] < high], low) for low, high in pairwise(BANDS))])
            bins = [[pair for pair in pairs if min(9, int(10 * pair[0])) == tenth] for tenth in range(10)]
            means = [[sum(column) / len(pairs) for column in zip(*pairs)] for pairs in bins if len(pairs) >= 30]
            axes.scatter(*zip(*means), color=colour, marker=marker, label=title, zorder=2)
        axes.set(xlabel="mean confidence", title=heading)
        axes.grid(color="0.9")
        axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.14), ncols=2, frameon=False)
    both[0].set_ylabel("share of pairs that are right")
    table(["Tables", *(f"From {low}" for low in BANDS[:-1])], lines)
    figure.savefig(ROOT / "docs" / "plots" / "calibration.svg", metadata={"Date": None, "Creator": None})


def real(scratch: Path, folder: Path, has_times: bool) -> list[str]:
    """Wrong and missed pairs. A name may have several right partners, but only one can be given."""
    paths, names = [], []
    for side in ("left.csv", "right.csv"):
        header, *rows = (row[:2] for row in csv.reader((folder / side).open(newline="")))
        # The peer breaks ties by the order of the rows, which may give the truth away.
        random.Random(side).shuffle(rows)
        with (scratch / side).open("w", newline="") as file:
            csv.writer(file).writerows([header, *rows])
        paths.append(str(scratch / side))
        names.append({name: number for number, name in enumerate({name for _, name in rows})})
    truth = {(a, b) for a, b in csv.reader((folder / "truth.csv").open(newline="")) if a in names[0] and b in names[1]}
    links = np.array([(names[0][a], names[1][b]) for a, b in truth]).T
    most = (maximum_bipartite_matching(sparse.csr_array((np.ones(len(truth)), links))) >= 0).sum() if truth else 0
    ours = measure(MATCH + paths + ["--within", "auto"] * has_times, runs=1).output
    theirs = measure(PEER + paths + ["--times"] * has_times, runs=1).output
    cells = []
    for output, least in [(ours, 0.9), (ours, 0), (theirs, 0)]:
        given = [row for row in list(csv.reader(io.StringIO(output)))[1:] if not row[2:] or float(row[2]) >= least]
        right = sum((row[0], row[1]) in truth for row in given)
        cells.append(f"{len(given) - right:,} / {most - right:,}")
    return [folder.name, f"{most:,}", *cells]


if __name__ == "__main__":
    build()
    with tempfile.TemporaryDirectory() as scratch:
        if sys.argv[1:]:
            lines = [real(Path(scratch), Path(each.removesuffix(":times")), each.endswith(":times")) for each in sys.argv[1:]]
            table(["Wrong / missed", "Pairs", "From 0.9", "Every best guess", "The peer"], lines)
        else:
            calibration(Path(scratch), random.Random(1))
            speed(Path(scratch), random.Random(2))
            clock_times(Path(scratch), random.Random(3))
