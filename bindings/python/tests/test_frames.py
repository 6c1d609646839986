"""A frame gives what the same table gives as a file, or an error that names the cause."""

import csv
import io
import warnings
from datetime import datetime, timezone

import pandas
import polars
import pyarrow
import pytest

import soothsat

IDS = {"day": [1, 1, 2], "id": [70, 71, 71]}
USERS = {"day": [1, 1, 2], "user": ["ada", "bo", "bo"]}
TRUE_PAIRS = {70: "ada", 71: "bo"}


def partners(*tables, **options):
    return {pair.left: pair.right for pair in soothsat.match(*tables, **options).pairs}


def records(columns):
    return pandas.DataFrame(columns).to_dict("records")


@pytest.fixture
def users_file(tmp_path):
    pandas.DataFrame(USERS).to_csv(tmp_path / "users.csv", index=False)
    return tmp_path / "users.csv"


@pytest.mark.parametrize("make", [records, pyarrow.table, pyarrow.record_batch])
def test_records_and_arrow_have_named_columns(make):
    assert partners(make(IDS), make(USERS)) == TRUE_PAIRS
    assert partners(make({"x": [0, 0, 0], **IDS}), make(USERS), on="day", left="id") == TRUE_PAIRS


def test_a_dict_reader_is_read_unless_its_rows_or_header_are_malformed():
    def read(text):
        return csv.DictReader(io.StringIO(text))

    assert partners(read("id,day\n70,1\n71,1\n71,2"), records(USERS)) == {"70": "ada", "71": "bo"}
    with pytest.raises(ValueError, match="row 2 of the left table has more fields"):
        partners(read("id,day\n70,1\n71,1,9"), records(USERS))
    with pytest.raises(ValueError, match="more than one column `id`"):
        partners(read("id,day,id\n70,1,9"), records(USERS))


@pytest.mark.parametrize("both", [{"cards": [1], "words": [2]}, {(1,): 0, (2,): 0}, {(1,), (2,)}, "ab"])
def test_a_mapping_a_set_or_text_is_not_unpacked_as_a_pair(both):
    for call in (
        lambda: soothsat.solve([both]),
        lambda: soothsat.match([(1, 2), both], [(1, 2)]),
        lambda: soothsat.match([(1, 2)], [(1, 2)], known=[(2, 2), both]),
    ):
        with pytest.raises(ValueError, match="must be (two things|a list)"):
            call()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("known", [{12: "bo"}, {12.0: "bo"}, [{"id": 12, "user": "bo", "notes": []}]])
def test_a_known_name_is_looked_up_in_its_own_column(known, users_file):
    users = pandas.DataFrame({"day": [12.0, 12.0], "user": ["ada", "bo"]})
    ids = pandas.DataFrame({"id": [12, 13], "day": [12.0, 12.0]})
    assert partners(ids, users, known=known) == {12: "bo", 13: "ada"}
    users.astype({"day": int}).to_csv(users_file, index=False)
    assert partners(ids.astype({"id": float, "day": int}), users_file, known=known) == {12: "bo", 13: "ada"}


@pytest.mark.parametrize("make", [polars.DataFrame, polars.DataFrame.to_arrow, polars.DataFrame.to_dicts])
def test_the_hour_that_repeats_after_summer_time_gives_two_keys(make):
    at = polars.Series([datetime(2024, 10, 27, hour, 30, tzinfo=timezone.utc) for hour in (0, 1)])
    at = at.dt.convert_time_zone("Europe/Paris")
    ids, users = (
        polars.DataFrame({"at": at, "id": [70, 71]}),
        polars.DataFrame({"at": at, "u": ["ada", "bo"]}),
    )
    assert partners(make(ids), make(users)) == TRUE_PAIRS


def test_times_a_nanosecond_apart_are_two_keys():
    at = polars.Series([1, 2]).cast(polars.Datetime("ns"))
    assert (
        partners(*(polars.DataFrame({"at": at, **it}) for it in ({"id": [70, 71]}, {"u": ["ada", "bo"]})))
        == TRUE_PAIRS
    )


@pytest.mark.parametrize("missing", [[-1], -1, "-1", [-1.0]])
@pytest.mark.parametrize("kind", [int, float])
def test_a_missing_number_is_found_by_its_value(missing, kind):
    ids = pandas.DataFrame({"day": [1, 1, 2, 2], "id": map(kind, [70, 71, 71, -1])})
    with pytest.warns(UserWarning, match="skipped 1 row"):
        assert soothsat.match(ids, records(USERS), missing=missing).names == (2, 2)


def test_without_a_header_the_first_column_is_the_key(tmp_path):
    ids, users = (pandas.DataFrame(zip(*table.values(), strict=True)) for table in (IDS, USERS))
    assert partners(ids, users, no_header=True) == TRUE_PAIRS
    users.to_csv(path := tmp_path / "users.csv", index=False, header=False)
    assert partners(records(IDS), path, no_header=True, left_on="day", right_on=1) == TRUE_PAIRS


def test_a_lazy_frame_and_an_index_get_a_hint():
    with pytest.raises(ValueError, match=r"collect\(\)"):
        partners(polars.LazyFrame(IDS), records(USERS))
    for options in [{}, {"on": "day"}]:
        with pytest.raises(ValueError, match=r"index of the left table.*reset_index\(\)"):
            partners(pandas.DataFrame(IDS).set_index("day"), records(USERS), **options)


def test_a_column_of_lists_matters_only_if_it_is_used(users_file):
    ids = pandas.DataFrame({**IDS, "notes": [[], [], []], "ID": 0})
    assert partners(ids, users_file, left="id") == TRUE_PAIRS
    with pytest.raises(ValueError, match="column `notes`.*hashable"):
        partners(ids, users_file, left="notes")


def test_each_file_has_its_charset(tmp_path):
    left, right = tmp_path / "left.csv", tmp_path / "right.csv"
    left.write_text("day,id\n1,Zoë", encoding="cp1252")
    right.write_text("day,user\n1,Noël", encoding="utf-8")
    with pytest.raises(ValueError, match=r"charset=\('windows-1252', 'utf-8'\)"):
        partners(left, right)
    assert partners(left, right, charset=("windows-1252", "utf-8")) == {"Zoë": "Noël"}


@pytest.mark.parametrize("make", [pandas.DataFrame, polars.DataFrame, pyarrow.table, records])
@pytest.mark.parametrize("column", ["id", "day"])
@pytest.mark.parametrize("rounded", [[2.0**53, 2.0**53, 2.0**53 + 2], [4.07581e15, 4.07581e15, 5.1e11]])
def test_floats_that_have_lost_digits_are_refused(make, column, rounded):
    with pytest.raises(ValueError, match=f"left table, column `{column}`: .* may have lost digits"):
        partners(make({**IDS, column: rounded}), records(USERS))


@pytest.mark.parametrize("make", [pandas.DataFrame, polars.from_pandas, pyarrow.table])
def test_a_float32_is_refused_at_a_lower_limit(make):
    ids = pandas.DataFrame({**IDS, "id": [20_000_001, 20_000_003, 20_000_004]})
    with pytest.raises(ValueError, match="may have lost digits"):
        partners(make(ids.astype({"id": "float32"})), records(USERS))


def test_a_float32_is_refused_in_categories_and_records_too():
    ids = pandas.DataFrame({**IDS, "id": [20_000_001, 20_000_003, 20_000_004]}).astype({"id": "float32"})
    categories = ids.astype({"id": "category"})
    for table in categories, pyarrow.table(categories), ids.to_records(index=False):
        with pytest.raises(ValueError, match="may have lost digits"):
            partners(table, records(USERS))


def test_the_header_of_an_array_of_text_is_not_taken_for_a_row():
    rows = pandas.DataFrame([["day", "id"], ["1", "a1"], ["2", "a2"]]).to_numpy()
    for array in rows, rows.astype(str):
        with pytest.raises(ValueError, match="may be a header"):
            partners(array, [("1", "ada"), ("2", "bo")])
        assert partners(array[1:], [("1", "ada"), ("2", "bo")]) == {"a1": "ada", "a2": "bo"}


def test_floats_that_are_exact_or_unused_are_accepted():
    first, second = 4075810000000001.0, 4075810000000002.0
    ids = pandas.DataFrame({**IDS, "id": [first, second, second], "mass": 6e24})
    assert partners(ids, records(USERS), left="id") == {first: "ada", second: "bo"}


@pytest.mark.parametrize("names", [[7, "7"], ["7", 7.0], [7.0, "7"], ["7.0", 7]])
def test_names_that_differ_only_in_type_are_refused(names):
    with pytest.raises(ValueError, match="may be one name or two"):
        partners(list(zip([1, 2], names, strict=True)), [(1, "ada"), (2, "ada")])


def test_a_nul_is_refused_as_it_is_in_a_file():
    with pytest.raises(ValueError, match="the right table, column `right`: .* holds a NUL"):
        partners([(1, 70), (2, 70)], [(1, "ada"), (2, "ada\0")])


def test_keys_that_differ_only_in_type_are_one():
    assert partners([(1.0, 70), ("1", 71), (2.0, 71)], [(1, "ada"), (1, "bo"), (2, "bo")]) == TRUE_PAIRS


@pytest.mark.parametrize("make", [pandas.DataFrame, polars.from_pandas, pyarrow.table, records])
@pytest.mark.parametrize("nanoseconds", [0, 1])
def test_naive_times_are_not_joined_to_zoned_ones(make, nanoseconds):
    local = pandas.date_range("2024-01-05 09:00", periods=3, freq="h", unit="ns")
    local += pandas.Timedelta(nanoseconds)
    paris = local.tz_localize("Europe/Paris")
    users = make(pandas.DataFrame({"at": paris.tz_convert("UTC"), "user": ["ada", "bo", "cy"]}))
    with pytest.raises(ValueError, match="offset"):
        partners(make(pandas.DataFrame({"at": local, "id": [70, 71, 72]})), users)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # The join warns that the keys are spelled differently.
        found = partners(make(pandas.DataFrame({"at": paris, "id": [70, 71, 72]})), users)
    assert found == {**TRUE_PAIRS, 72: "cy"}
