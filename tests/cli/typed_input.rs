//! Tests input as people really type it. It must be read as they meant it, or refused with its real
//! cause.

use crate::support::run;

#[test]
fn comments_and_other_arrows_give_the_same_answer_as_clean_input() {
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
fn a_reading_with_another_arrow_is_not_skipped_as_a_title() {
    let cases = "1 reading\nI => one\n1\nII => two\n";
    assert_eq!(
        run("cards", cases).answer(),
        "Damned!\nI -> one\nDamned!\nII -> two\n"
    );
    run("cards", "I => one\n1\nI => two\n").fails(2, "line 1: a reading comes before any count");
    run("cnf --case 1", "1\nI => x\nI => y\n").fails(2, "line 3: more readings follow");
    run("cards", "==> cases.txt <==\n1\nI -> x\n").fails(0, "skipped line 1 as a title");
}

#[test]
fn a_filler_that_may_be_a_name_is_refused_where_counting_cannot_tell() {
    for (words, filler) in [
        ("Will Bo", "Will"),
        ("bo, Will.", "Will"),
        ("WILL BO", "WILL"),
        ("An Bo", "An"),
        ("The Rock", "The"),
        ("the king A", "A"),
        ("will", "will"),
        ("a b", "a"),
    ] {
        let input = format!("2\nu1 -> {words}\nu2 -> c\n");
        for (command, more_cards) in [
            ("cards --allow extra-words", "u1"),
            ("cards --allow silent-cards", "u1 u3"),
            ("cards --lies 1", "u1 u3"),
            ("cnf --allow extra-words", "u1"),
        ] {
            let refused = run(command, input.replace("u1", more_cards));
            assert_eq!(
                refused.fails(2, &format!("line 2: `{filler}` may be a name")),
                ""
            );
        }
        run("cards --allow extra-words", &input).fails(2, "hint: --literal");
    }
    let names = "2\nu1 -> Will Bo\nu2 -> Ada\n";
    assert_eq!(
        run("cards --allow extra-words --literal", names).answer(),
        "Dazed!\n"
    );
    run("cards --lies 1", "2\nI -> a\nI -> bo\n").fails(2, "`a` may be a name");
    run("cards --lies 1", "2\nI K -> a b\nJ -> c\n").fails(2, "`a` may be a name");
}

#[test]
fn the_count_of_words_shows_which_are_fillers() {
    for flags in ["cards", "cards --lies 1", "cards --allow silent-cards"] {
        let answer = run(flags, "2\nIV 3S -> The King will come\nIV -> A King\n").answer();
        assert_eq!(answer, "Damned!\n3S -> come\nIV -> king\n");
    }
}

#[test]
fn fillers_in_sentences_are_dropped_under_every_rule() {
    let input = "3\nIV 3S -> The king will come.\nIV -> A king\nB -> a b\n";
    for flags in [
        "",
        "--allow extra-words",
        "--allow silent-cards",
        "--lies 0",
    ] {
        let answer = run(format!("cards {flags}").trim(), input).answer();
        assert_eq!(answer, "Damned!\n3S -> come\nB -> b\nIV -> king\n");
    }
}

#[test]
fn punctuation_that_only_renames_a_literal_name_gets_one_warning() {
    for (reading, name) in [
        ("10.0.0.7, 10.0.0.9 -> bo, ada", "10.0.0.7,"),
        ("Lind,Bo Lind,Ada -> x y", "Lind,Bo"),
        ("a b -> \"Bo\" \"Ada\"", "\"Bo\""),
        ("[a b] -> x y", "[a"),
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
        "1\nf(a,b) 1,000 O'Brien [x] x 1 -> C# p->q é Jr. . ..\n",
    )
    .answer();
}

#[test]
fn punctuation_that_changes_the_literal_names_is_refused() {
    for (first, second, cause) in [
        ("Ada, Bo", "Ada", "both `Ada,` and `Ada` occur"),
        ("Ada Bo.", "Bo", "both `Bo.` and `Bo` occur"),
        ("Ada,Bo Cy", "Bo", "both `Ada,Bo` and `Bo` occur"),
        ("[Ada Bo]", "[Ada]", "both `[Ada` and `[Ada]` occur"),
        ("\"Bo Lind\"", "Ada", "`\"Bo` would be a name of its own"),
        ("Ada #", "Ada", "`#` would be a name of its own"),
        ("Ada ,", "Ada", "`,` would be a name of its own"),
    ] {
        let input = format!("2\n1 2 -> {first}\n1 -> {second}\n");
        for command in ["cards --literal", "cnf --literal", "match"] {
            assert_eq!(
                run(command, &input).fails(2, &format!("line 2: {cause}")),
                ""
            );
        }
    }
}

#[test]
fn literal_names_that_differ_only_in_unicode_composition_are_equal() {
    for (composed, other) in [("Jos\u{E9}", "Jose\u{301}"), ("\u{C5}", "\u{212B}")] {
        let input = format!("2\na -> {other}\na -> {composed}\n");
        let answer = run("cards --literal", input).answer();
        assert_eq!(answer, format!("Damned!\na -> {composed}\n"));
    }
}

#[test]
fn an_input_error_names_its_real_cause() {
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
