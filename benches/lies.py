"""The engines on readings with lies, beside RC2, CP-SAT and HiGHS, as the tables of docs/benchmarks.md.

`lies.py [RULE:FILE ...]` adds cases of your own. Most of its seven minutes go on waiting for time limits.
"""

import json
import os
import random
import resource
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean, median

from common import ROOT, SOOTHSAT, build, table

LIMIT = 5
GAVE_UP = 3
SEEDS = [1, 2, 3]
ENGINES, PEERS = ["auto", "sat", "backtrack"], ["rc2", "cp-sat", "highs"]
CASES = {
    "Rival, 2,000 cards": ("exact", "--family rival --cards 2000"),
    "Skewed, 200 cards, extra words": ("extra-words", "--family skewed --cards 200 --allow extra-words"),
    "Sparse, 2,000 cards": ("exact", "--family sparse --cards 2000 --lies 40"),
    "Sparse, 20,000 cards": ("exact", "--family sparse --cards 20000 --lies 40"),
    "Cover, 120 vertices": ("exact", "--family cover --readings 120 --cards 360"),
}
# With extra words. Nothing was tuned on these seeds.
FRESH_SEEDS = range(401, 407)
CROWDS = {
    "`skewed`, 200 cards": "--family skewed --cards 200 --allow extra-words",
    "50 cards, 15 extra words, 30% lies": (50, 200, (1, 3), 3, 15, 0),
    "200 cards, some common, 50% lies": (200, 800, (2, 5), 5, 6, 1),
    "500 cards, some common, 30% lies": (500, 1500, (3, 8), 3, 8, 1),
}
Result = tuple[float, int | None]


def crowded(seed: int, cards: int, readings: int, sizes: tuple[int, int], tenths: int, extras: int, skew: int) -> str:
    """So many tenths of the readings have a wrong word. Name n is drawn with the weight 1 / n ** skew."""
    rng, lines = random.Random(seed), [str(readings)]

    def draw(pool: set[int], count: int) -> list[int]:
        """Exponential clocks ring in the order of a weighted draw without replacement."""
        return sorted(sorted(pool), key=lambda name: rng.expovariate(name**-skew))[:count]

    names = set(range(1, cards + 1))
    for reading in range(readings):
        *drawn, wrong = draw(names, rng.randint(*sizes) + 1)
        words = drawn.copy()
        if reading % 10 < tenths:
            words[rng.randrange(len(words))] = wrong
        words += draw(names - set(words), extras)
        lines.append(" ".join([*(f"C{n}" for n in drawn), "->", *(f"w{n}" for n in sorted(words))]))
    return "\n".join(lines) + "\n"


def run(who: str, rule: str, path: Path, limit: float = LIMIT) -> Result:
    """The processor time and the fewest lies. Our time is the whole process's, and a peer tells its own."""
    if who in ENGINES:
        flags = f"--literal --lies any --json --threads 1 --engine {who}" + f" --allow {rule}" * (rule != "exact")
        command = [SOOTHSAT, "cards", str(path), *flags.split()]
    else:
        command = [sys.executable, str(ROOT / "benches" / "lies_peer.py"), who, rule, str(path), str(limit)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        if who in ENGINES:
            resource.prlimit(process.pid, resource.RLIMIT_CPU, (LIMIT, LIMIT))
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    code = os.waitstatus_to_exitcode(status)
    assert code in (0, GAVE_UP, -signal.SIGKILL, -signal.SIGPROF), (command, code)
    if code != 0 or usage.ru_maxrss * 1024 > 1e9:
        return float("inf"), None
    answer = json.loads(output)
    return usage.ru_utime + usage.ru_stime if who in ENGINES else answer["seconds"], answer["lies"]


def row(title: str, rule: str, paths: list[Path]) -> list[str]:
    """The median over the files. Whoever is stopped on the first two is spared the third."""
    times: dict[str, list[float]] = {who: [] for who in ENGINES + PEERS}
    for path in paths:
        results = {who: run(who, rule, path) for who in times if times[who][:2] != [float("inf")] * 2}
        assert len({lies for _, lies in results.values()} - {None}) <= 1, results
        print(title, results, file=sys.stderr)
        for who, (seconds, _) in results.items():
            times[who].append(seconds)
    return [title, *(f"{median(each):.3f}".replace("inf", f"over {LIMIT}") for each in times.values())]


def race(title: str, paths: list[Path]) -> list[str]:
    """The default against the quickest peer on each file. A peer that is stopped counts with the limit."""
    times = []
    for path in paths:
        (ours, lies), best = run("auto", "extra-words", path), LIMIT
        for peer in reversed(PEERS):
            seconds, found = run(peer, "extra-words", path, min(LIMIT, 1.2 * best))
            assert lies is not None and found in (lies, None), (title, path)
            best = min(best, seconds)
        print(title, lies, ours, best, file=sys.stderr)
        times.append((ours, best))
    ratios = [best / ours for ours, best in times]
    return [title, *(f"{median(each):.3f}" for each in zip(*times)), f"{geometric_mean(ratios):.1f}", f"{min(ratios):.1f}"]


def check_wcnf(rule: str, path: Path) -> None:
    """RC2 finds our number of lies from our own WCNF."""
    from pysat.examples.rc2 import RC2
    from pysat.formula import WCNF

    text = subprocess.check_output([SOOTHSAT, "cnf", str(path), "--wcnf", "--allow", rule], text=True)
    with RC2(WCNF(from_string=text)) as solver:
        solver.compute()
        assert solver.cost == run("auto", rule, path)[1]


def main() -> None:
    build()
    with tempfile.TemporaryDirectory() as folder:

        def write(options: str | tuple, seed: int) -> Path:
            path = Path(folder) / str(seed)
            if isinstance(options, tuple):
                path.write_text(crowded(seed, *options))
            else:
                path.write_bytes(subprocess.check_output([SOOTHSAT, "gen", "cards", "--seed", str(seed), *options.split()]))
            return path

        races = [race(title, [write(options, seed) for seed in FRESH_SEEDS]) for title, options in CROWDS.items()]
        table(["With extra words", "Default", "Best peer", "Times as quick", "On the worst seed"], races)
        for rule in ["extra-words", "silent-cards"]:
            check_wcnf(rule, write(f"--family skewed --cards 20 --allow {rule}", 1))
        rows = [row(title, rule, [write(options, seed) for seed in SEEDS]) for title, (rule, options) in CASES.items()]
    for rule, path in (argument.split(":", 1) for argument in sys.argv[1:]):
        rows.append(row(Path(path).name, rule, [Path(path)] * len(SEEDS)))
    table(["Seconds", *(f"`{engine}`" for engine in ENGINES), "RC2", "CP-SAT", "HiGHS"], rows)


if __name__ == "__main__":
    main()
