"""What people do without soothsat: score each two names by their keys, and call SciPy's assignment.

Usage: python3 benches/match_peer.py LEFT.csv RIGHT.csv, each with the columns key, name.
"""

import csv
import sys

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import min_weight_full_bipartite_matching


def read(path: str, keys: dict[str, int]) -> tuple[list[str], list[tuple[int, int]]]:
    names: dict[str, int] = {}
    with open(path, newline="") as file:
        rows = list(csv.reader(file))[1:]
    cells = {(names.setdefault(name, len(names)), keys.setdefault(key, len(keys))) for key, name in rows}
    return list(names), list(cells)


def main() -> None:
    keys: dict[str, int] = {}
    tables = [read(path, keys) for path in sys.argv[1:3]]
    left, right = (
        sparse.csr_array((np.ones(len(cells)), np.array(cells).T), shape=(len(names), len(keys)))
        for names, cells in tables
    )
    both = (left @ right.T).tocoo()
    jaccard = both.data / (left.sum(axis=1)[both.row] + right.sum(axis=1)[both.col] - both.data)
    # Each left name also gets a column of its own, which stands for no partner.
    costs = sparse.coo_array((2 - jaccard, (both.row, both.col)), shape=both.shape)
    costs = sparse.hstack([costs, 2 * sparse.eye_array(both.shape[0])], format="csr")
    writer = csv.writer(sys.stdout)
    writer.writerow(["left", "right"])
    for row, column in zip(*min_weight_full_bipartite_matching(costs)):
        if column < both.shape[1]:
            writer.writerow([tables[0][0][row], tables[1][0][column]])


if __name__ == "__main__":
    main()
