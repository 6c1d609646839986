"""Whole-process time and memory beside `wc -w` and PySAT, as the tables of docs/benchmarks.md.

Needs GNU time. Takes about four minutes, nearly all of it PySAT's.
"""

import os
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

from common import PEER, SOOTHSAT, build, generate

ROUNDS = 15
PEER_ROUNDS = 3
ENGINES = {
    "SAT, pruned": [SOOTHSAT, "cards", "--engine", "sat"],
    "SAT, direct": [SOOTHSAT, "cards", "--encoding", "direct"],
    "Backtracking": [SOOTHSAT, "cards", "--engine", "backtrack"],
    "Signature": [SOOTHSAT, "cards", "--engine", "signature"],
}
PEERS = {"PySAT, direct": PEER, "PySAT, pruned": [*PEER, "--pruned"]}
Job = tuple[list[str], Path]


def run(job: Job, stdout: int = subprocess.DEVNULL) -> subprocess.CompletedProcess[bytes]:
    command, path = job
    with path.open("rb") as file:
        env = {**os.environ, "LC_ALL": "C"}
        return subprocess.run(
            command, stdin=file, stdout=stdout, stderr=subprocess.PIPE, env=env, check=True
        )


def milliseconds(jobs: dict[str, Job]) -> dict[str, float]:
    """The median time of each job. They take turns, so that a noisy spell hits all alike."""
    times: dict[str, list[float]] = {name: [] for name in jobs}
    for turn in range(ROUNDS):
        for name, job in jobs.items():
            if name not in PEERS or turn % (ROUNDS // PEER_ROUNDS) == 0:
                start = time.perf_counter()
                run(job)
                times[name].append((time.perf_counter() - start) * 1000)
    return {name: median(values) for name, values in times.items()}


def megabytes(job: Job) -> float:
    return int(run((["time", "-f", "%M", *job[0]], job[1])).stderr.split()[-1]) * 1024 / 1e6


def table(header: list[str], rows: list[list[str]]) -> None:
    for cells in [header, ["---", *["--:"] * (len(header) - 1)], *rows]:
        print("|", " | ".join(cells), "|")
    print()


def judge_cases(folder: Path, cases: Path) -> None:
    jobs = {name: (command, cases) for name, command in (ENGINES | PEERS).items()}
    answers = {run(job, subprocess.PIPE).stdout for job in jobs.values()}
    assert len(answers) == 1, "the solvers disagree"
    times = milliseconds({"`wc -w`": (["wc", "-w"], cases), **jobs})
    more_cases = generate(folder, "--cases 200000")
    rows = []
    for name, took in times.items():
        ratios = [f"{took / times['`wc -w`']:.2f}", f"{times['PySAT, direct'] / took:.1f}"]
        memory = ["", ""]
        if name in ENGINES:
            memory = [f"{megabytes((ENGINES[name], path)):.1f}" for path in (cases, more_cases)]
        rows.append([name, f"{took:,.0f}", *ratios, *memory])
    print(f"20,000 judge cases, {cases.stat().st_size / 1e6:.1f} MB\n")
    table(["", "ms", "Times `wc -w`", "Speed-up over PySAT", "MB", "MB at 200,000"], rows)


def growth(folder: Path) -> None:
    paths = [generate(folder, f"--family sparse --cards {cards}") for cards in (10_000, 100_000)]
    rows = []
    for name in ("SAT, pruned", "Backtracking", "Signature"):
        jobs = {path.name: (ENGINES[name], path) for path in paths}
        row = [name]
        for small, large in (milliseconds(jobs).values(), map(megabytes, jobs.values())):
            row += [f"{small:.1f} to {large:.1f}", f"{large / small:.1f}"]
        rows.append(row)
    table(["", "ms", "Growth", "MB", "Growth"], rows)


def hard_cases(folder: Path, cases: Path) -> None:
    paths = {
        "20,000 judge cases": cases,
        "Pigeonhole, 402 cards": generate(folder, "--family pigeonhole --cards 402"),
        "One group, 300 cards": generate(folder, "--family one-group --cards 300"),
    }
    jobs = {name: (ENGINES["SAT, pruned"], path) for name, path in paths.items()}
    times = milliseconds(jobs)
    base = times["20,000 judge cases"]
    rows = [[n, f"{times[n] / base:.2f}", f"{megabytes(jobs[n]):.1f}"] for n in list(jobs)[1:]]
    table(["SAT, pruned", "Times the 20,000 judge cases", "MB"], rows)


def explaining(folder: Path) -> None:
    path = generate(folder, "--family sparse --cards 100000 --verdict fooled")
    flags = ["--explain", "--explain --json"]
    times = milliseconds({f: ([SOOTHSAT, "cards", *f.split()], path) for f in ["", *flags]})
    table(["", "Times solving it"], [[f"`{f}`", f"{times[f] / times['']:.1f}"] for f in flags])


def main() -> None:
    build()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        cases = generate(folder, "--cases 20000")
        judge_cases(folder, cases)
        growth(folder)
        hard_cases(folder, cases)
        explaining(folder)


if __name__ == "__main__":
    main()
