"""Tables on which a matcher is easily too sure, or not sure enough. `matching.py` plots them.

Each generator returns the left rows, the right rows and the true pairs.
"""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta, timezone
from functools import partial
from itertools import accumulate
from random import Random

Rows = list[tuple[str, str]]
Case = tuple[Rows, Rows, set[tuple[str, str]]]
Key = Callable[[float], str]
HOUR, DAY = 3600, 86400
START = datetime(2024, 3, 4, tzinfo=timezone.utc)


def at(seconds: float) -> str:
    return (START + timedelta(seconds=round(seconds))).isoformat()


def some(rng: Random, keys: int, chance: float) -> list[int]:
    return [key for key in range(keys) if rng.random() < chance]


def logged(
    rng: Random,
    events: Sequence[Sequence[float]],
    paired: int,
    loss: float,
    left_key: Key = str,
    right_key: Key = str,
) -> Case:
    """`events` has the keys of each person. The first `paired` are in both tables, and the others in one."""

    def rows(side: int, key: Key) -> Rows:
        people = (who for who in range(len(events)) if who < paired or who % 2 == side)
        return [
            (key(event), f"{'LR'[side]}{who}")
            for who in people
            for event in events[who]
            if rng.random() >= loss
        ]

    return rows(0, left_key), rows(1, right_key), {(f"L{who}", f"R{who}") for who in range(paired)}


def moved(rng: Random) -> Case:
    """Games as they were played and as they were planned. Nearly half were moved by a day or two."""
    events: list[list[int]] = [[] for _ in range(20)]
    for week in range(38):
        for club in rng.sample(range(20), 10):
            events[club].append(7 * week)
    return logged(rng, events, 20, 0, lambda day: str(day + rng.choices((0, 1, -1, 2), (55, 30, 7, 8))[0]))


def overlapping(rng: Random) -> Case:
    """The left table covers days 0 to 89, and the right one days 60 to 149."""
    left, right, truth = logged(rng, [some(rng, 150, 0.15) for _ in range(100)], 100, 0.05)
    return [row for row in left if int(row[0]) < 90], [row for row in right if int(row[0]) >= 60], truth


def sparse(rng: Random) -> Case:
    """Most keys hold one name, so a key that one table lacks is real evidence."""
    return logged(rng, [rng.sample(range(20000), 6) for _ in range(190)], 10, 0.1)


def teams(rng: Random, keys: int) -> Case:
    """Teams of about four, with few keys to tell their members apart."""
    days = [set(some(rng, keys, 0.4)) for _ in range(11)]
    events = [
        [day for day in range(keys) if rng.random() < (0.7 if day in team else 0.05)]
        for team in rng.choices(days, k=45)
    ]
    return logged(rng, events, 15, 0.2)


def always_on(rng: Random) -> Case:
    """No name has a partner, but each table has one that is under every key."""
    left, right, truth = logged(rng, [some(rng, 100, 0.1) for _ in range(40)], 0, 0.1)
    return (
        left + [(str(key), "bot") for key in range(100)],
        right + [(str(key), "cron") for key in range(100)],
        truth,
    )


def attempts(starts: Sequence[int], ends: Sequence[int]) -> Case:
    """Each name has one row: the start of an attempt on the left, and its end on the right."""
    left, right = (
        [(at(time), f"{side}{n}") for n, time in enumerate(times)]
        for side, times in (("L", starts), ("R", ends))
    )
    return left, right, {(f"L{n}", f"R{n}") for n in range(len(starts))}


def back_to_back(rng: Random) -> Case:
    """Each attempt ends in the second in which the next one starts."""
    times = [0]
    for _ in range(60):
        times.append(times[-1] + rng.choice((2, 2, 2, 3)))
    return attempts(times[:-1], times[1:])


def retries(rng: Random) -> Case:
    """Attempts run back to back, after 60 that stand alone and so show the true delay."""
    starts, ends, now = [], [], 0
    for n in range(200):
        gap = rng.choices((2, 3, 1), (75, 18, 7))[0] if n >= 60 else rng.choice((5, 6, 6, 300))
        starts.append(now)
        ends.append(now + (rng.choices((2, 3, 1), (75, 13, 12))[0] if n < 60 or rng.random() < 0.1 else gap))
        now += gap
    return attempts(starts, ends)


def habits(rng: Random, people: int, paired: int) -> Case:
    """Everyone arrives and leaves at an hour of their own, on each weekday."""
    times = [day * DAY + stay for day in range(28) if day % 7 < 5 for stay in (0, 8 * HOUR)]
    hours = [rng.gauss(9 * HOUR, 1800) for _ in range(people)]
    events = [[time + hour + rng.gauss(0, 120) for time in times] for hour in hours]
    return logged(rng, events, paired, 0.1, at, lambda time: at(time + rng.uniform(0, 10)))


def daily_jobs(rng: Random) -> Case:
    """Each log has two daily jobs of its own."""
    events = [range(rng.randrange(1440) * 60, 30 * DAY, DAY) for _ in range(4)]
    return logged(rng, events, 0, 0.05, at, lambda time: at(time + rng.uniform(0, 2)))


def apart(rng: Random) -> Case:
    """Two rosters of different people, five months apart."""

    def roster(first: int, side: str) -> Rows:
        return [
            (at(day * DAY + hour * HOUR + rng.randrange(20)), f"{side}{hour}")
            for day in range(first, first + 14)
            for hour in range(8, 16)
        ]

    return roster(0, "L"), roster(147, "R"), set()


def summer(rng: Random) -> Case:
    """Hourly appointments. The left clock goes forward on day 30."""
    events = [[(who // 8 * 10 + day) * DAY + (8 + who % 8) * HOUR for day in range(10)] for who in range(32)]
    return logged(
        rng,
        events,
        32,
        0,
        lambda time: at(time + HOUR * (1 + (time > 30 * DAY))),
        lambda time: at(time + rng.randrange(10)),
    )


def one_alias(rng: Random) -> Case:
    """One of 20 people uses a second name a third of the time."""
    left, right, truth = logged(rng, [some(rng, 100, 0.25) for _ in range(20)], 20, 0.1)
    return (
        [(key, "other" if name == "L0" and rng.random() < 1 / 3 else name) for key, name in left],
        right,
        truth | {("other", "R0")},
    )


def leases(rng: Random) -> Case:
    """Now and then, two of 150 users swap their addresses."""
    holder, busy = list(range(150)), [rng.uniform(0.1, 0.4) for _ in range(150)]
    seen = []
    for key in range(300):
        if rng.random() < 0.075:
            a, b = rng.sample(range(150), 2)
            holder[a], holder[b] = holder[b], holder[a]
        seen += [
            (str(key), f"L{address}", f"R{user}")
            for address, user in enumerate(holder)
            if rng.random() < busy[user]
        ]
    left, right = ([(row[0], row[side]) for row in seen if rng.random() >= 0.1] for side in (1, 2))
    return left, right, {(address, user) for _, address, user in seen}


def serial_jobs(rng: Random) -> Case:
    """Jobs of any length, each of which ends in the second in which the next one starts."""
    times = list(accumulate(rng.randrange(5, 600) for _ in range(61)))
    return attempts(times[:-1], times[1:])


def terms(rng: Random) -> list[range]:
    """The years of each holder of one post. A year of change often has both holders."""
    found, year = [], 0
    while year < 120:
        end = min(120, year + 1 + int(rng.expovariate(0.45)))
        found.append(range(year - (year > 0 and rng.random() < 0.3), end))
        year = end
    return found


def rotas(rng: Random, is_shared: bool, has_own: bool) -> Case:
    """Both tables may list the holders of a shared post, and each may list those of a post of its own."""
    shared = terms(rng) if is_shared else []
    left, right, truth = logged(rng, shared, len(shared), 0.1)
    for side, rows in (("l", left), ("r", right)) if has_own else ():
        rows += [(str(year), f"{side}{who}") for who, term in enumerate(terms(rng)) for year in term]
    return left, right, truth


def mates(rng: Random, people: int, keys: int, share: float) -> Case:
    """Teams of two. A `share` of the teams always work together, so that only lost rows differ."""
    events = []
    for _ in range(people // 2):
        first = rng.sample(range(365), keys)
        events += [first, first if rng.random() < share else rng.sample(range(365), keys)]
    return logged(rng, events, people, 0.1)


def renamed(case: Case, rng: Random) -> Case:
    """The same case with random names, so that their order gives nothing away."""
    left, right, truth = case
    names = sorted({name for _, name in left + right} | {name for pair in truth for name in pair})
    new = {
        name: f"n{number}" for name, number in zip(names, rng.sample(range(10**6), len(names)), strict=True)
    }
    return (
        [(key, new[name]) for key, name in left],
        [(key, new[name]) for key, name in right],
        {(new[a], new[b]) for a, b in truth},
    )


# For each group: the flags of `match`, and its generators with the number of cases of each.
GROUPS: dict[str, tuple[list[str], list[tuple[Callable[[Random], Case], int]]]] = {
    "Keys that one table lacks": ([], [(moved, 20), (overlapping, 5), (sparse, 10)]),
    "Little evidence": (
        [],
        [(partial(teams, keys=15), 300), (partial(teams, keys=30), 100), (always_on, 20)],
    ),
    "Misleading clocks": (
        ["--within", "auto"],
        [
            *((kind, 5) for kind in (back_to_back, serial_jobs, retries, apart, summer)),
            (partial(habits, people=10, paired=0), 20),
            (partial(habits, people=30, paired=15), 10),
            (daily_jobs, 20),
        ],
    ),
    "Runs of keys": (
        [],
        [
            (partial(rotas, is_shared=False, has_own=True), 40),
            (partial(rotas, is_shared=True, has_own=False), 10),
            (partial(rotas, is_shared=True, has_own=True), 20),
        ],
    ),
    "Team-mates": (
        [],
        [
            (partial(mates, people=200, keys=30, share=1), 12),
            (partial(mates, people=500, keys=10, share=0.3), 8),
        ],
    ),
    "Second partners": (["--aliases"], [(one_alias, 20), (leases, 3)]),
}
