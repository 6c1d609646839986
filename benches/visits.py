"""Pairs of tables with a known truth, of which each loses a share of its rows."""

import random
from collections.abc import Iterable
from pathlib import Path

Visits = list[tuple[int, int]]


def skewed(names: int, keys: int, rng: random.Random) -> Visits:
    """About ten keys a name, with a long tail: a few names are under half of all keys."""
    counts = (min(keys // 2, int(3.3 * rng.paretovariate(1.4))) for _ in range(names))
    return visits(counts, keys, rng)


def wells(names: int, keys: int, rng: random.Random) -> Visits:
    """Each name under 4 to 30 keys."""
    return visits((rng.randint(4, 30) for _ in range(names)), keys, rng)


def company(kind: str, names: int, keys: int, rng: random.Random) -> Visits:
    """Names that come on the same weekdays, in the same years, in teams, or in twos."""
    teams = {"teams": 5, "mild": 5, "duos": names // 2}.get(kind, 1)
    on_duty = [[rng.random() < 0.3 for _ in range(keys)] for _ in range(teams)]
    rows = []
    for name in range(names):
        duty, keen, first = rng.choice(on_duty), rng.uniform(0.1, 0.95), rng.randrange(-keys // 4, keys)
        for key in range(keys):
            is_due = {"weekdays": key % 7 < 5, "turnover": first <= key < first + keys // 3}.get(kind, duty[key])
            if rng.random() < (keen if is_due else keen / 3 if kind == "mild" else 0.01):
                rows.append((key, name))
    return sorted(rows)


def visits(counts: Iterable[int], keys: int, rng: random.Random) -> Visits:
    return sorted((key, name) for name, n in enumerate(counts) for key in rng.sample(range(keys), n))


def write(folder: Path, rows: Visits, loss: float, rng: random.Random, paired: float = 1) -> tuple[list[str], dict[str, str]]:
    """The paths of two tables, and the true pairs. The right names are numbered at random.

    The share `paired` of the names is in both tables, and each of the others in one.
    """
    names = 1 + max(name for _, name in rows)
    numbers = {"l": list(range(names)), "r": rng.sample(range(names), names)}
    is_in = lambda side, name: name < paired * names or side == "lr"[name % 2]
    folder.mkdir(exist_ok=True)
    for side, number in numbers.items():
        kept = (f"k{key},{side}{number[name]}\n" for key, name in rows if is_in(side, name) and rng.random() >= loss)
        (folder / f"{side}.csv").write_text(f"key,{side}\n" + "".join(kept))
    truth = {f"l{left}": f"r{right}" for left, right in enumerate(numbers["r"])}
    return [str(folder / f"{side}.csv") for side in numbers], truth


def add_strangers(path: Path, names: int, keys: int, rng: random.Random) -> None:
    """Gives one table ten rare strangers for each of its `names`, and a couple for every five."""
    rows = [(key, f"x{name}") for key, name in visits([3] * (10 * names), keys, rng)]
    rows += [(key, f"{half}{name}") for key, name in visits([8] * (names // 5), keys, rng) for half in "yz"]
    with path.open("a") as file:
        file.writelines(f"k{key},{name}\n" for key, name in rows)
