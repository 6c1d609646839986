"""Each documented keyword argument, result field and exception of the Python package."""

from datetime import timedelta

import pytest

import soothsat

LIE = [([7], ["a"]), ([7], ["a"]), ([7], ["b"])]


def test_solve_takes_every_keyword_and_fills_every_field():
    report = soothsat.solve(
        LIE, allow="extra-words", lies="any", certain=True, explain=True, engine="backtrack", timeout=60
    )
    assert isinstance(report, soothsat.Report)
    assert (report.verdict, report.engine, report.lies) == ("damned", "backtrack", 1)
    assert (report.assignment, report.certain, report.false_readings) == ({7: "a"}, {7: "a"}, [3])

    dazed = soothsat.solve([([1, 2], ["a", "b"])], explain=True)
    assert (dazed.count, dazed.groups) == (2, [{"cards": [1, 2], "words": ["a", "b"]}])
    assert (len(dazed.witnesses), len(dazed.next_draw)) == (2, 1)
    fooled = soothsat.solve(LIE, explain=True)
    assert (fooled.conflict[-1], fooled.repairs) == (3, [3])


def test_bruno_gives_a_named_tuple():
    verdict, swing = rally = soothsat.bruno(["forehand", "lob"])
    assert rally == soothsat.Rally(verdict=verdict, swing=swing) == ("bruno-no", 2)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_match_takes_every_keyword_and_fills_every_field(tmp_path):
    left, right = tmp_path / "left.csv", tmp_path / "right.csv"
    left.write_bytes(b"day,id\n1,A\n1,B\n1,none\n")
    right.write_bytes(b"date,user\n1,\xe9\n1,y\n")
    found = soothsat.match(
        left,
        str(right),
        on=None,
        left_on="day",
        right_on=["date"],
        left="id",
        right="user",
        known={"A": "y"},
        alone=True,
        min_confidence=0,
        aliases=False,
        missing="none",
        no_header=False,
        charset="windows-1252",
        timeout=60,
        threads=1,
    )
    assert isinstance(found, soothsat.Matches)
    assert found.pairs == [soothsat.Pair("A", "y", 1.0, 1, 0, 0, None), ("B", "é", 1.0, 1, 0, 0, None)]
    assert " ".join(soothsat.Pair._fields) == "left right confidence both left_only right_only runner_up"
    assert (found.columns, found.names, found.alone, found.missed) == (("id", "user"), (2, 2), (0, 0), (0, 0))
    assert (found.doubted, found.by_logic, found.shift, found.window) == (0, True, None, None)


def test_match_joins_rows_by_a_given_window_and_shift():
    door, server = [(1700000000, 7), (1700009000, 8)], [(1699996405, "x"), (1700005405, "y")]
    found = soothsat.match(door, server, within=timedelta(seconds=30), shift="-1h")
    assert ([pair[:2] for pair in found.pairs], found.shift, found.window) == (
        [(7, "x"), (8, "y")],
        -3600,
        30,
    )


def test_each_kind_of_failure_has_its_exception(tmp_path):
    with pytest.raises(ValueError):
        soothsat.bruno(["smash", "lob"])
    with pytest.raises(OSError):
        soothsat.match(tmp_path / "none.csv", tmp_path / "none.csv")
    with pytest.raises(soothsat.GaveUp):
        soothsat.solve(LIE, lies=1, timeout=1e-9)
