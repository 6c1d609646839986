"""The engines on readings with lies, beside RC2 and CP-SAT, as the table of docs/benchmarks.md.

Takes about five minutes, most of it spent waiting for time limits.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from common import ROOT, SOOTHSAT, build, generate, measure, table

LIMIT = 25
CASES = {
    "200 cards, 20 lies": "--family sparse --cards 200 --lies 20",
    "2,000 cards, 40 lies": "--family sparse --cards 2000 --lies 40",
    "20,000 cards, 40 lies": "--family sparse --cards 20000 --lies 40",
    "Cover, 60 vertices": "--family cover --readings 60 --cards 180",
    "Cover, 100 vertices": "--family cover --readings 100 --cards 300",
    "Cover, 120 vertices": "--family cover --readings 120 --cards 360",
}
Result = tuple[str, int | None]


def engine(name: str, path: Path) -> Result:
    """The time of the whole process, and the fewest lies."""
    flags = f"--lies any --json --threads 1 --engine {name} --timeout {LIMIT}".split()
    try:
        run = measure([SOOTHSAT, "cards", str(path), *flags], runs=3)
    except subprocess.CalledProcessError as error:
        assert error.returncode == 3, error.stderr
        return "too large" if "too large" in error.stderr else f"over {LIMIT}", None
    assert run.megabytes < 1000
    return f"{run.seconds:.3f}", json.loads(run.output)["lies"]


def peer(name: str, path: Path) -> Result:
    """The time without start-up and parsing, and the fewest lies."""
    command = [sys.executable, str(ROOT / "benches" / "lies_peer.py"), name]
    try:
        run = subprocess.run(command, input=path.read_bytes(), capture_output=True, timeout=LIMIT, check=True)
    except subprocess.TimeoutExpired:
        return f"over {LIMIT}", None
    return f"{float(run.stderr):.3f}", int(run.stdout)


def main() -> None:
    build()
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for title, options in CASES.items():
            path = generate(Path(folder), options)
            results = [engine("backtrack", path), engine("sat", path), peer("rc2", path), peer("cp-sat", path)]
            [fewest] = {lies for _, lies in results if lies is not None}
            rows.append([title, str(fewest), *(seconds for seconds, _ in results)])
    table(["Seconds", "Fewest lies", "Backtracking", "SAT, pruned", "RC2", "CP-SAT"], rows)


if __name__ == "__main__":
    main()
