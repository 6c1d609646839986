"""What the measuring scripts share: the release binary, the peer, and generated input."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOOTHSAT = str(ROOT / "target" / "release" / "soothsat")
PEER = [sys.executable, str(ROOT / "benches" / "peer.py")]


def build() -> None:
    subprocess.run(["cargo", "build", "--release", "--target-dir", "target"], cwd=ROOT, check=True)


def generate(folder: Path, options: str) -> Path:
    """A file of the cases that `soothsat gen cards --seed 1 OPTIONS` writes."""
    path = folder / options.replace(" ", "_")
    with path.open("wb") as file:
        command = [SOOTHSAT, "gen", "cards", "--seed", "1", *options.split()]
        subprocess.run(command, stdout=file, check=True)
    return path
