//! Tables that invite a wrong guess. Each is either read correctly, or refused with the cause.

use soothsat::Remedy;
use soothsat::tables::{Columns, Joined, Table, TableError};

use crate::tables::{CASE, LEFT, RIGHT, join, join_on};

/// Joins two tables with these keys. The names are `a`, `b`, ... on the left, and `A`, `B`, ... on
/// the right.
fn join_keys(left: &[&str], right: &[&str], columns: &Columns) -> Result<Joined, TableError> {
    let table = |name: &str, keys: &[&str], first: char| {
        let rows = keys.iter().zip(first..);
        let rows = rows.map(|(key, name)| [key.to_string(), name.to_string()]);
        Table::from_rows(name, ["key", &format!("name in {name}")], rows)
    };
    table("L", left, 'a')?.join(table("R", right, 'A')?, columns)
}

fn case(joined: Result<Joined, TableError>) -> String {
    joined.unwrap().readings.to_string()
}

/// Asserts that the join failed with a message that contains `cause`, and returns the error.
#[track_caller]
fn refusal(joined: Result<Joined, TableError>, cause: &str) -> TableError {
    let error = joined.unwrap_err();
    assert!(error.to_string().contains(cause), "{error}");
    error
}

fn with_clock(shift: &str) -> Columns {
    let columns = Columns::new().within("1s".parse().unwrap());
    columns.shift(shift.parse().unwrap())
}

fn with_formats(columns: Columns, left: &str, right: &str) -> Columns {
    columns.time_formats(left.parse().unwrap(), right.parse().unwrap())
}

#[test]
fn local_times_are_not_joined_to_times_with_an_offset() {
    let local = ["2024-01-08 09:00", "2024-01-08 10:00"];
    for (format, zoned) in [
        ("auto", "2024-01-08T10:00:00+01:00"),
        ("auto", "2024-01-08T09:00:00Z"),
        ("auto", "2024-01-08 09:00:00 UTC"),
        ("auto", "Mon, 08 Jan 2024 10:00:00 +0100"),
        ("%Y%m%d %H%M %z", "20240108 1000 +0100"),
        ("%s", "1704704400"),
    ] {
        let columns = with_formats(Columns::new(), "auto", format);
        let error = refusal(
            join_keys(&local, &[zoned], &columns),
            "only one has an offset",
        );
        assert_eq!(error.remedies(), [Remedy::Within]);
    }
    let dates = join_keys(&["2024-01-08"], &["2024-01-08T00:00:00Z"], &Columns::new());
    assert_eq!(case(dates), "1\na -> A");
}

#[test]
fn a_log_may_not_mix_local_times_with_offsets() {
    let mixed = ["2024-01-08 09:00", "2024-01-08T11:00+01:00"];
    let error = refusal(
        join_keys(&mixed, &mixed, &with_clock("0")),
        "only some have an offset",
    );
    assert_eq!(error.line(), Some(2));
}

#[test]
fn the_name_of_a_zone_is_not_read_as_utc() {
    let right = ["Mon, 08 Jan 2024 10:00:00 +0100"];
    for named in [
        "Mon, 08 Jan 2024 09:00:00 CET",
        "2024-01-08 09:00:00 CET",
        "2024-01-08T09:00:00[Europe/Paris]",
    ] {
        for columns in [Columns::new(), with_clock("0")] {
            refusal(join_keys(&[named], &right, &columns), "names a zone");
        }
        assert_eq!(
            case(join_keys(&[named], &[named], &Columns::new())),
            "1\na -> A"
        );
    }
    for defined in ["09:00:00 GMT", "04:00:00 EST", "10:00:00 +0100 (CET)"] {
        let left = format!("Mon, 08 Jan 2024 {defined}");
        assert_eq!(
            case(join_keys(&[&left], &right, &Columns::new())),
            "1\na -> A"
        );
    }
}

#[test]
fn a_row_of_totals_is_skipped() {
    let rows =
        |name: &str| String::from_iter((1..=12).map(|day| format!("2024-01-{day:02},{name}\n")));
    let right = format!("day,user\n{}", rows("ada"));
    for total in [
        "Total,12",
        "GRAND TOTAL:,12",
        "2024-01-12 Total,1",
        "Gesamt,\"1,200\"",
        "12,Total",
    ] {
        let left = format!("day,id\n{}{total}\n", rows("b1"));
        let exact = join_on(&left, &right, Columns::new().skip_incomplete(false));
        assert!(
            exact
                .unwrap_err()
                .to_string()
                .contains("line 14: the row looks like a total")
        );
        for columns in [Columns::new(), with_clock("0")] {
            let joined = join_on(&left, &right, columns).unwrap();
            assert_eq!(
                joined.readings.to_string(),
                format!("12{}", "\nb1 -> ada".repeat(12))
            );
            assert!(
                joined.warnings[0].contains("the total on line 14"),
                "{total}"
            );
        }
    }
    let data = join(
        "day,id\n1,Total\nTotal Recall,7\n",
        "day,user\n1,x\nTotal Recall,y\n",
    );
    assert_eq!(case(data), "2\nTotal -> x\n7 -> y");
}

#[test]
fn rounded_numbers_are_refused_as_names_and_as_keys() {
    for row in [
        "3,4.07581E+15",
        "4.07581E+15,c",
        "3,\"4,07581E+15\"",
        "3,4e+15",
    ] {
        let error = refusal(join(format!("{LEFT}{row}\n"), RIGHT), "was rounded");
        assert_eq!(error.line(), Some(5));
    }
    for exact in ["1e+05", "12E+15", "4e15", "1.23456789012E+11"] {
        assert!(case(join(format!("{LEFT}2,{exact}\n"), RIGHT)).contains(exact));
    }
    let times = |left| join_keys(&[left], &["1706691600"], &with_clock("0"));
    assert_eq!(case(times("1.7066916e+12")), "1\na -> A");
    refusal(times("1.70669E+12"), "was rounded");
}

#[test]
fn versions_are_not_dates() {
    let versions = join_keys(
        &["1.2.13", "25.1.13"],
        &["2.1.13", "1.25.13"],
        &Columns::new(),
    );
    refusal(versions, "no key in common");
    for date in ["25.01.13", "25.1.2013", "25/1/13"] {
        assert_eq!(
            case(join_keys(&[date], &["2013-01-25"], &Columns::new())),
            "1\na -> A"
        );
    }
}

#[test]
fn a_mix_of_day_first_and_month_first_dates_is_refused() {
    let left = ["13/01/2024", "14/01/2024", "01/15/2024", "01/02/2024"];
    refusal(
        join_keys(&left, &["2024-02-01"], &Columns::new()),
        "whether the day or the month comes first",
    );
}

#[test]
fn two_values_for_a_chosen_json_key_are_refused() {
    let twice = "{\"day\":1,\"id\":\"a\"}\n{\"day\":1,\"id\":\"a\",\"id\":\"b\"}";
    assert_eq!(
        refusal(join(twice, RIGHT), "two values for `id`").line(),
        Some(2)
    );
    let elsewhere = r#"{"day":1,"id":"a","note":1,"note":2}"#;
    assert!(join_on(elsewhere, RIGHT, Columns::new().left("id")).is_ok());
}

#[test]
fn spellings_of_one_value_in_one_table_are_one_key() {
    for (left, right) in [
        (
            ["2024-01-05 00:00:00", "2024-01-05", "2024-01-06"],
            ["2024-01-05", "2024-01-06"],
        ),
        (
            ["2024-01-25", "25/01/2024", "2024-01-26"],
            ["2024-01-25", "2024-01-26"],
        ),
        (
            ["1/25/2024", "01/25/2024", "1/26/2024"],
            ["1/25/2024", "1/26/2024"],
        ),
        (
            ["1/25/2024", "1/25/24", "1/26/2024"],
            ["1/25/2024", "1/26/2024"],
        ),
        (["7", "7.0", "8"], ["7", "8"]),
        (["1,000", "1000", "999"], ["1000", "999"]),
    ] {
        assert_eq!(
            case(join_keys(&left, &right, &Columns::new())),
            "2\na b -> A\nc -> B"
        );
    }
}

#[test]
fn keys_are_joined_across_thousands_separators() {
    for key in ["1,000", "1 000", "1'000", "1,000.00"] {
        let joined = join_keys(&["999", key], &["999", "1000"], &Columns::new());
        assert_eq!(case(joined), "2\na -> A\nb -> B");
    }
    for [left, right] in [["1.000", "1"], ["1,00", "100"], ["0,100", "100"]] {
        refusal(
            join_keys(&[left], &[right], &Columns::new()),
            "no key in common",
        );
    }
}

#[test]
fn names_and_keys_that_look_alike_stay_apart_with_a_warning() {
    for [a, b] in [["Ada", "ADA"], ["00450", "450"], ["7", "7.0"]] {
        let joined = join(format!("day,id\n1,{a}\n2,{b}\n"), RIGHT).unwrap();
        assert_eq!(
            joined.readings.to_string(),
            format!("2\n{a} -> x y\n{b} -> x")
        );
        assert!(joined.warnings[0].contains(&format!("`{a}` and `{b}`")));
        assert_eq!(joined.remedies, [Remedy::Aliases]);
    }
    let keys = join_keys(&["mon", "Mon"], &["mon"], &Columns::new()).unwrap();
    assert!(keys.warnings[0].contains("`mon` and `Mon`"));
}

#[test]
fn a_no_break_space_is_a_space() {
    let joined = join("day,id\n1,Bo Lind\n2,Bo\u{A0}Lind\n", RIGHT);
    assert_eq!(case(joined), "2\nBo Lind -> x y\nBo Lind -> x");
}

#[test]
fn ditto_marks_are_refused_but_notes_of_several_lines_are_read() {
    let columns = || Columns::new().left("id");
    let ditto = "day,id,site\n1,a,\"\n1,b,HQ\n# moved\n2,a,\"\n";
    for table in [ditto.into(), ditto.replace(',', ", ")] {
        assert_eq!(
            refusal(join_on(table, RIGHT, columns()), "down to line 5").line(),
            Some(2)
        );
    }
    let notes =
        "day,id,note\n1,a,\"Flat 2, 1 High St, Ely\nCambs, England, UK\"\n1,b,\"x\ny\"\n2,a,\n";
    let joined = join_on(notes, RIGHT, columns()).unwrap();
    assert_eq!(
        (&*joined.readings.to_string(), joined.warnings),
        (CASE, vec![])
    );
}

#[test]
fn a_second_header_with_another_name_column_is_refused() {
    let joined = join_on(
        format!("{LEFT}day,badge\n3,c\n"),
        RIGHT,
        Columns::new().on("day"),
    );
    assert_eq!(refusal(joined, "second header").line(), Some(5));
}

fn join_sites(left: [&str; 2], right: [&str; 2]) -> Joined {
    let table = |[first, second]: [&str; 2], name| {
        format!("at,site,{name}\n100,{first},{name}1\n100,{second},{name}2\n")
    };
    join_on(
        table(left, "b"),
        &table(right, "u"),
        with_clock("0").by(["site"]),
    )
    .unwrap()
}

#[test]
fn sites_that_a_table_tells_apart_are_not_merged() {
    let joined = join_sites(["A1", "A01"], ["A1", "A01"]);
    assert_eq!(joined.readings.to_string(), "2\nb1 -> u1\nb2 -> u2");
}

#[test]
fn a_warning_names_the_sites_that_only_one_table_has() {
    let joined = join_sites(["Lab", "HQ"], ["Lab", "Head office"]);
    assert!(joined.warnings[0].contains("`HQ` in L and `Head office` in R"));
}

#[test]
fn a_footer_is_skipped_but_a_cut_row_is_not() {
    for footer in ["(3 rows)\n\n", "3 rows selected.\nPage 1 of 1\n"] {
        let joined = join(format!("{LEFT}{footer}"), RIGHT).unwrap();
        assert_eq!(joined.readings.to_string(), CASE);
        assert_eq!(
            joined.warnings,
            ["L: skipped the text from line 5 on as a footer"]
        );
    }
    for cut in [
        "day,id\n1,a\n2024-01-31 09:3\n",
        "id,day\nAda L,1\nBo Lind\n",
        "day,id\n1,a\nrest of a note\n2,a\n",
    ] {
        assert_eq!(refusal(join(cut, RIGHT), "has 1 field").line(), Some(3));
    }
}

#[test]
fn the_unnamed_last_column_of_the_event_viewer_is_accepted() {
    let log =
        "Log Day,Source,Task Category\n1,a,Logon,\"On.\n\nName:\ta\"\n1,b,Logon,On.\n2,a,Logon,\n";
    let columns = Columns::new()
        .left_on(["Log Day"])
        .right_on(["day"])
        .left("Source");
    assert_eq!(case(join_on(log, RIGHT, columns)), CASE);
    refusal(
        join("day,id\n1,a,p\n1,b,q\n", RIGHT),
        "or the last, as Windows",
    );
}

#[test]
fn a_quote_escaped_with_a_backslash_is_named_and_quoted_as_typed() {
    for row in [r#"1,"said \"hi\", left",a"#, r#"1,"one, \"two\" more",a"#] {
        let joined = join_on(
            format!("day,note,id\n1,ok,a\n{row}\n2,ok,a\n"),
            RIGHT,
            Columns::new().left("id"),
        );
        let error = refusal(joined, r#"as \";"#);
        assert!(
            error.to_string().ends_with(&format!("3 | {row}")),
            "{error}"
        );
    }
}

#[test]
fn logs_without_a_year_or_a_date_run_on_across_new_year_and_midnight() {
    let syslog = "%b %e %H:%M";
    let clock = "%H:%M";
    let late = ["Dec 31 12:00", "Dec 31 20:00", "Jan  1 04:00"];
    for (formats, left, right) in [
        (
            [syslog; 2],
            late,
            ["Dec 31 20:00", "Jan  1 04:00", "Jan  1 12:00"],
        ),
        (
            [syslog; 2],
            ["Jan  2 01:00", "Jun 30 20:00", "Sep  1 04:00"],
            ["Jan  2 09:00", "Jul  1 04:00", "Sep  1 12:00"],
        ),
        (
            [clock; 2],
            ["08:00", "13:00", "18:00"],
            ["16:00", "21:00", "02:00"],
        ),
        ([syslog, clock], late, ["20:00", "04:00", "12:00"]),
    ] {
        let columns = with_formats(with_clock("8h"), formats[0], formats[1]);
        assert_eq!(
            case(join_keys(&left, &right, &columns)),
            "3\na -> A\nb -> B\nc -> C",
            "{right:?}"
        );
    }
    let days = ["2024-01-01 09:00", "2024-01-05 09:00"];
    let columns = with_formats(with_clock("0"), "auto", clock);
    refusal(join_keys(&days, &["10:00"], &columns), "more than once");
}

fn known(text: &str) -> Result<Vec<(String, String)>, TableError> {
    let names = ["id".into(), "user".into()];
    Table::read("K", text.as_bytes())?.pairs(&names, &Columns::new(), true)
}

#[test]
fn a_known_number_is_read_with_or_without_its_apostrophe() {
    for (cell, name) in [
        ("+4917012", "+4917012"),
        ("'+4917012", "+4917012"),
        ("''+4917012", "'+4917012"),
        ("'-inf", "-inf"),
    ] {
        assert_eq!(known(&format!("id,user\n{cell},a\n")).unwrap()[0].0, name);
    }
}

#[test]
fn the_types_of_tables_are_send_and_sync() {
    fn send_and_sync<T: std::fmt::Debug + Send + Sync>() {}
    send_and_sync::<(Table, Columns, Joined, TableError)>();
}

#[test]
fn the_source_of_an_error_on_a_line_is_its_parse_error() {
    let error = known("id,user\n1,a\n2,b,c\n").unwrap_err();
    let source = std::error::Error::source(&error).unwrap();
    assert_eq!(
        source
            .downcast_ref::<soothsat::ParseError>()
            .unwrap()
            .line(),
        3
    );
}
