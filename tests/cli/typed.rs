//! Input as people type it: read as meant, or refused for its real cause.

use crate::support::run;

#[test]
fn these_read_as_the_clean_case() {
    let clean = run("cards", "1\nI -> one\n1\nII -> two\n").answer();
    for typed in [
        "1 reading\nI -> one\n1 reading:\n\nII -> two\n",
        "1 # one -\nI --> one\n1\nII ---> two # was II -> to\n",
        "1\nI => one #1\n1\nII ⟶ two. # second\n",
    ] {
        assert_eq!(run("cards", typed).answer(), clean, "{typed}");
    }
    assert_eq!(
        run("cards --literal", "1 line\na->b --> c\n").answer(),
        "Damned!\na->b -> c\n"
    );
    assert_eq!(
        run("bruno", "2 swings\nlob\nforehand # late\n").answer(),
        "BruNO\n"
    );
}

#[test]
fn a_title_may_start_with_a_number() {
    for (problem, rest, answer) in [
        ("cards", "1\nI -> x\n", "Damned!\nI -> x\n"),
        ("bruno", "2\nlob lob", "Possible Bruno\n"),
    ] {
        let titled = run(problem, format!("2 samples\n{rest}"));
        assert_eq!(titled.fails(0, "skipped line 1 as a title"), answer);
    }
    run("cards", "Day one\n1 reading\nI -> x\n").fails(0, "skipped line 1 as a title");
}

#[test]
fn literal_names_get_one_warning_of_each_kind() {
    for (reading, name) in [
        ("10.0.0.7, 10.0.0.9 -> bo, ada", "10.0.0.7,"),
        ("a,b -> x", "a,b"),
        ("a b -> \"Bo Lind\"", "\"Bo"),
        ("[a b] -> x y", "[a"),
        ("a b c -> x # first", "#"),
    ] {
        let warned = run("cards --literal", format!("1\n{reading}\n1\n{reading}\n"));
        assert!(
            warned
                .err
                .starts_with(&format!("warning: line 2: the punctuation in `{name}`"))
        );
        assert!(
            warned.code == 0 && warned.err.matches("--tables").count() == 1,
            "{warned:?}"
        );
    }
    run(
        "cards --literal",
        "1\nf(a,b) 1,000 O'Brien [x] -> C# p->q é a.b\n",
    )
    .answer();
    for names in [["Jos\u{E9}", "Jose\u{301}"], ["\u{212B}", "A\u{30A}"]] {
        let input = format!("2\na -> {}\na -> {}\n", names[0], names[1]);
        let cause = "differs from a name on line 2 only in how an accent is composed";
        assert_eq!(run("cards --literal", input).fails(0, cause), "Fooled!\n");
    }
}

#[test]
fn the_real_cause_is_named() {
    let table = "day,id\n1,a\n2,b\n";
    for (args, input, cause) in [
        (
            "cards --literal",
            "1\n#1 -> ada\n",
            "such as line 2, were skipped as comments",
        ),
        ("cards", "#a -> b\n2\nI -> x\n", "correct the count"),
        (
            "cards",
            "2 readings\nI -> x\n1 reading\nI -> x\n",
            "line 1: the count is 2",
        ),
        (
            "cards",
            "1\nI -> x\n2 words\nno arrow\n",
            "line 3: expected a count",
        ),
        (
            "cards",
            table,
            "hint: two tables are read by `soothsat cards --tables",
        ),
        (
            "cards",
            &table.repeat(9).replace(',', "\t"),
            "line 1: this looks like a table",
        ),
        ("match", table, "`soothsat match LEFT RIGHT`"),
        (
            "cards --strict",
            "\u{FEFF}1\nI -> x\n",
            "line 1: the judge does not allow a byte-order mark",
        ),
        (
            "cards --strict",
            "1\rI -> x\r",
            "line 1: the judge does not take a lone CR",
        ),
        (
            "cards --strict",
            "1\nI\u{A0}-> x\n",
            "line 2: the judge does not allow the unseen character U+00A0",
        ),
        (
            "cards --strict",
            "# mine\n1\nI -> x\n",
            "line 1: the judge does not allow comments",
        ),
        ("bruno --strict", "\u{FEFF}2\nlob\nlob\n", "byte-order mark"),
        ("bruno --strict", "2\rlob\rlob\r", "lone CR"),
        (
            "bruno --strict",
            "2\nLob\nlob\n",
            "line 2: the judge does not allow this spelling; write `lob`",
        ),
        (
            "bruno",
            "3 swings\nlob\nlob\nlob\n",
            "line 1: the count is odd",
        ),
        (
            "cnf --case 1",
            "1\nI -> x\nII -> y\n",
            "line 3: more readings follow than the 1 counted",
        ),
    ] {
        let run = run(args, input);
        assert!(!run.err.contains("warning"), "{run:?}");
        run.fails(2, cause);
    }
    run("cnf --case 1", "1\nI -> x\n2\nbroken").answer();
}
