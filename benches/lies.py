"""The engines on readings with lies, beside RC2, CP-SAT and HiGHS, as the table of docs/benchmarks.md.

`lies.py [RULE:FILE ...]` adds cases of your own. Most of its ten minutes go on waiting for time limits.
"""

import json
import random
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from common import GNU_TIME, ROOT, SOOTHSAT, build, peak_megabytes, table

LIMIT = 10
SEEDS = [1, 2, 3]
ENGINES, PEERS = ["auto", "sat", "backtrack"], ["rc2", "cp-sat", "highs"]
CASES = {
    "Rival, 2,000 cards": ("exact", "--family rival --cards 2000"),
    "Skewed, 200 cards, extra words": ("extra-words", "--family skewed --cards 200 --allow extra-words"),
    "Crowded, 50 cards, extra words": ("extra-words", None),
    "Sparse, 2,000 cards": ("exact", "--family sparse --cards 2000 --lies 40"),
    "Sparse, 20,000 cards": ("exact", "--family sparse --cards 20000 --lies 40"),
    "Cover, 120 vertices": ("exact", "--family cover --readings 120 --cards 360"),
}
Result = tuple[float, int | None]


def crowded(seed: int) -> str:
    """200 readings of 1 to 3 of 50 cards, with 15 extra words. Three in ten have a wrong word."""
    rng, lines = random.Random(seed), ["200"]
    for reading in range(200):
        names, size, is_lie = rng.sample(range(50), 50), rng.randint(1, 3), reading % 10 < 3
        words = names[is_lie : size + is_lie]
        words += rng.sample([name for name in names if name not in words], 15)
        lines.append(" ".join([*(f"C{n}" for n in names[:size]), "->", *(f"w{n}" for n in sorted(words))]))
    return "\n".join(lines) + "\n"


def run(who: str, rule: str, path: Path) -> Result:
    """The processor time of the whole process, and the fewest lies."""
    if who in ENGINES:
        flags = f"--literal --lies any --json --threads 1 --engine {who}" + f" --allow {rule}" * (rule != "exact")
        command = [SOOTHSAT, "cards", str(path), *flags.split()]
    else:
        command = [sys.executable, str(ROOT / "benches" / "lies_peer.py"), who, rule, str(path)]
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    done = subprocess.run([*GNU_TIME, "timeout", str(LIMIT), *command], capture_output=True, text=True)
    seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    assert done.returncode != 2, done.stderr
    if done.returncode != 0 or peak_megabytes(done.stderr) > 1000:
        return float("inf"), None
    answer = json.loads(done.stdout)
    return seconds, answer["lies"] if who in ENGINES else answer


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

        def write(options: str | None, seed: int) -> Path:
            command = [SOOTHSAT, "gen", "cards", "--seed", str(seed), *(options or "").split()]
            path = Path(folder) / str(seed)
            path.write_text(subprocess.check_output(command, text=True) if options else crowded(seed))
            return path

        for rule in ["extra-words", "silent-cards"]:
            check_wcnf(rule, write(f"--family skewed --cards 20 --allow {rule}", 1))
        rows = [row("Two cards: the cost of starting", "exact", [write("--family sparse --cards 2", 1)] * 3)]
        rows += [row(title, rule, [write(options, seed) for seed in SEEDS]) for title, (rule, options) in CASES.items()]
    for rule, path in (argument.split(":", 1) for argument in sys.argv[1:]):
        rows.append(row(Path(path).name, rule, [Path(path)]))
    table(["Seconds", *(f"`{engine}`" for engine in ENGINES), "RC2", "CP-SAT", "HiGHS"], rows)


if __name__ == "__main__":
    main()
