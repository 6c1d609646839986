"""`match` on files, frames and rows, and the examples in the manual."""

import json
import re
import subprocess
from datetime import timedelta
from pathlib import Path

import pandas
import polars
import pytest

import soothsat

ROOT = Path(__file__).parents[3]
BADGES, LOGINS, DOOR, SERVER = (
    ROOT / f"examples/{name}.csv" for name in ("badges", "logins", "door", "server")
)
USERS = [(1, "ada"), (1, "bo"), (2, "bo")]


def partners(found):
    return {pair.left: pair.right for pair in found.pairs}


@pytest.mark.parametrize("read", [Path, str, pandas.read_csv, polars.read_csv])
def test_match_gives_the_pairs_of_the_command(read):
    command = ["soothsat", "match", BADGES, LOGINS, "--json", "--alone", "--min-confidence", "0.4"]
    lines = subprocess.run(command, capture_output=True, check=True).stdout.splitlines()
    found = soothsat.match(read(BADGES), read(LOGINS), alone=True, min_confidence=0.4)
    assert [pair._asdict() for pair in found.pairs] == [json.loads(line) for line in lines]
    assert (
        list(pandas.DataFrame(found.pairs))
        == polars.DataFrame(found.pairs).columns
        == list(json.loads(lines[0]))
    )


def test_the_examples_in_the_manual_run(monkeypatch):
    monkeypatch.chdir(ROOT)
    pages = "".join(Path(page).read_text() for page in ("README.md", "docs/embedding.md"))
    blocks = re.findall(r"```python\n(.*?)```", pages, re.DOTALL)
    assert len(blocks) >= 2
    for block in blocks:
        exec(block, {})


def test_names_come_back_as_they_went_in():
    rows = [(1, 7), (2, "8"), (3, " x "), (4, (1, 2))]
    found = soothsat.match(rows, [("1", "a"), ("2", "b"), ("3", "c"), ("4", "d")])
    assert partners(found) == {7: "a", "8": "b", " x ": "c", (1, 2): "d"}


@pytest.mark.parametrize("nothing", [None, float("nan"), pandas.NA, pandas.NaT, ""])
def test_missing_values_are_skipped_with_a_warning(nothing):
    ids = pandas.DataFrame({"day": [1, 1, 2, nothing, 2], "id": [70, 71, 71, 72, nothing]}, dtype=object)
    with pytest.warns(UserWarning, match="the left table: skipped 2 rows"):
        assert partners(soothsat.match(ids, USERS, on="day")) == {70: "ada", 71: "bo"}


def test_columns_that_are_not_named_may_hold_anything():
    ids = pandas.DataFrame({"a": [1, 1, 2], "b": 0, "notes": [[], [], []], "id": [70, 71, 71]})
    users = polars.DataFrame({"c": [1, 1, 2], "d": [0, 0, 0], "user": ["ada", "bo", "bo"]})
    found = soothsat.match(ids, users, left_on=["a", "b"], right_on=["c", "d"], left="ID")
    assert partners(found) == {70: "ada", 71: "bo"} and found.columns == ("id", "user")


@pytest.mark.filterwarnings("ignore:.*left out 2 rows")
def test_datetime_columns_are_joined_as_times_in_a_file_are():
    door, server = pandas.read_csv(DOOR, parse_dates=["time"]), polars.read_csv(SERVER, try_parse_dates=True)
    found = soothsat.match(door, server, within="auto")
    assert found.pairs == soothsat.match(DOOR, SERVER, within="auto").pairs and -3600 < found.shift < -3540
    door["time"] = door["time"].dt.tz_localize("Europe/Paris").dt.as_unit("ns")
    assert partners(soothsat.match(door, server, within=timedelta(minutes=1), shift=0)) == partners(found)


def test_by_and_time_format_apply_to_frames():
    door = pandas.DataFrame({"at": "31.01.2024 09h00", "site": ["north", "south"], "id": [70, 71]})
    server = polars.DataFrame({"at": [45322.375] * 2, "site": ["south", "north"], "user": ["bo", "ada"]})
    options = {"on": "at", "by": "site", "left": "id", "within": 1, "shift": 0}
    found = soothsat.match(door, server, time_format=("%d.%m.%Y %Hh%M", "excel"), **options)
    assert partners(found) == {70: "ada", 71: "bo"}
    with pytest.raises(ValueError, match="time_format="):
        soothsat.match(door, server, **options)


def test_an_explanation_has_the_names_that_went_in():
    found = soothsat.match([(1, 70), (1, 71), (2, 71)], USERS, explain="bo")
    (why,) = found.explanations
    assert (why.side, why.candidates[0]["name"], why.candidates[1]["held_by"]) == ("right", 71, "ada")
    assert repr(found).startswith("bo goes with 71")


def test_known_pairs_may_be_a_dict_rows_or_a_frame():
    ids, users = [(1, 70), (1, 71), (1, 72)], [(1, "ada"), (1, "bo"), (1, "cy")]
    first = soothsat.match(ids, users, known={70: "bo"}, alone=True)
    assert [pair[:2] for pair in first.pairs[:2]] == [(70, "bo"), (71, None)]
    for known in [[(70, "bo")], first.pairs, pandas.DataFrame(first.pairs)]:
        assert partners(soothsat.match(ids, users, known=known)) == {70: "bo"}


@pytest.mark.parametrize(
    ("table", "options", "cause"),
    [
        ([], {}, "no row"),
        (7, {}, "the left table must be a list"),
        ({"key": [1, 2]}, {}, "is a mapping"),
        ([(1, 2, 3)], {}, "row 1 of the left table"),
        ([(1, [2])], {}, "hashable"),
        (pandas.DataFrame({"day": [1], "id": [2]}), {}, "left_on="),
        (pandas.DataFrame(), {}, "no column in common"),
        ([("soon", 2)], {"within": 5}, "`soon` is not a time"),
        (USERS, {"on": "key", "left_on": "key", "right_on": "key"}, "on= cannot be given too"),
        (USERS, {"left_on": {"a", "b"}, "right_on": ["c", "d"]}, "not sets"),
        (USERS, {"by": "site"}, "needs a window"),
        (USERS, {"within": -1}, "not a window"),
        (USERS, {"shift": "soon"}, "not a shift"),
        (USERS, {"explain": "cy"}, "`cy`"),
        (USERS, {"min_confidence": 90}, "from 0 to 1"),
        (USERS, {"timeout": "soon"}, "bad value for timeout: .*str"),
        ([(1, "\ud800")], {}, "surrogates"),
        (USERS, {"threads": 0}, "from 1 to 1024"),
        (USERS, {"known": [("ada", "bo"), ("ada", "ada")]}, "another partner"),
    ],
)
def test_bad_input_names_its_cause(table, options, cause):
    with pytest.raises(ValueError, match=cause):
        soothsat.match(table, USERS, **options)


def test_a_missing_file_is_named():
    with pytest.raises(FileNotFoundError, match="nowhere.csv"):
        soothsat.match("nowhere.csv", LOGINS)


def test_a_shift_alone_reads_the_keys_as_times():
    with pytest.warns(UserWarning, match="left out 2 rows"):
        assert len(soothsat.match(DOOR, SERVER, shift="-1h").pairs) == 6


def test_an_empty_file_of_known_pairs_is_named(tmp_path):
    (empty := tmp_path / "known.csv").write_text("")
    with pytest.warns(UserWarning, match="the file of known pairs has no pairs"):
        soothsat.match([(1, 70)], [(1, "ada")], known=empty)


def test_the_keys_that_one_table_does_not_cover_are_counted():
    ids = [(day, f"id{who}") for day in range(12) for who in range(6) if (day + who) % 3]
    users = [(day, name.upper()) for day, name in ids if day < 10]
    assert soothsat.match(ids, users).keys_left_out == (2, 0)
