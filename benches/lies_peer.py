"""The fewest lies in exact readings, by a general solver: `lies_peer.py rc2|cp-sat < case`.

The formula is the plain one: a variable for each card and word that meet, at most one pair for each
name, and a soft variable for each reading that guards its clauses. One thread. It prints the number,
and on standard error the seconds spent without start-up and parsing.
"""

import sys
import time
from collections import defaultdict

from ortools.sat.python import cp_model
from pysat.card import CardEnc, EncType
from pysat.examples.rc2 import RC2
from pysat.formula import WCNF

from peer import Reading, cases

Clause = list[int]


def formula(readings: list[Reading]) -> tuple[int, list[Clause], list[Clause]]:
    """The number of variables, the clauses, and the lists of which at most one is true."""
    pairs: dict[tuple[str, str], int] = {}
    clauses = []
    for truth, (cards, words) in enumerate(readings, 1):
        for pair in ((card, word) for card in cards for word in words):
            pairs.setdefault(pair, len(readings) + len(pairs) + 1)
        clauses += [[-truth, *(pairs[card, word] for word in words)] for card in cards]
        clauses += [[-truth, *(pairs[card, word] for card in cards)] for word in words]
    lines: dict[tuple[int, str], Clause] = defaultdict(list)
    for pair, variable in pairs.items():
        for name in enumerate(pair):
            lines[name].append(variable)
    return len(readings) + len(pairs), clauses, [line for line in lines.values() if len(line) > 1]


def by_rc2(readings: list[Reading]) -> int:
    top, clauses, lines = formula(readings)
    for line in lines:
        at_most_one = CardEnc.atmost(line, 1, top_id=top, encoding=EncType.seqcounter)
        clauses += at_most_one.clauses
        top = max(top, at_most_one.nv)
    soft = WCNF()
    soft.hard, soft.nv = clauses, top
    for truth in range(1, len(readings) + 1):
        soft.append([truth], weight=1)
    with RC2(soft) as solver:
        solver.compute()
        return solver.cost


def by_cp_sat(readings: list[Reading]) -> int:
    top, clauses, lines = formula(readings)
    model = cp_model.CpModel()
    variables = [model.new_bool_var("") for _ in range(top + 1)]
    for clause in clauses:
        model.add_bool_or([variables[n] if n > 0 else ~variables[-n] for n in clause])
    for line in lines:
        model.add_at_most_one([variables[n] for n in line])
    model.maximize(sum(variables[1 : len(readings) + 1]))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    assert solver.solve(model) == cp_model.OPTIMAL
    return len(readings) - round(solver.objective_value)


def main() -> None:
    readings = next(cases(sys.stdin))
    start = time.perf_counter()
    print({"rc2": by_rc2, "cp-sat": by_cp_sat}[sys.argv[1]](readings))
    print(time.perf_counter() - start, file=sys.stderr)


if __name__ == "__main__":
    main()
