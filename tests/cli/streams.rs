//! Pipes that stay open, close early or fill up.

use std::io::{BufRead, BufReader, Write};
use std::sync::mpsc;
use std::time::Duration;

use crate::support::{CARDS_IN, command, feed};

const WRITERS: [&str; 9] = [
    "cards",
    "cards --json",
    "cards --explain",
    "bruno examples/bruno.in",
    "cnf --case 1",
    "gen cards --seed 1 --cases 99999999999",
    "bench examples/cards.in --timeout 0.01",
    "completions bash",
    "--help",
];

#[test]
fn an_answer_is_out_while_the_input_is_still_open() {
    let mut child = command("cards").spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let (sender, answers) = mpsc::channel();
    std::thread::spawn(move || lines.for_each(|line| sender.send(line.unwrap()).unwrap()));
    // The second case is still being typed when the first is due.
    for (input, expected) in [
        ("1\nI II -> x y\n2\nI -", "Dazed!"),
        ("> x\nI -> y\r", "Fooled!"),
    ] {
        stdin.write_all(input.as_bytes()).unwrap();
        assert_eq!(
            answers.recv_timeout(Duration::from_secs(60)).unwrap(),
            expected
        );
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_in_silence() {
    for args in WRITERS {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let child = command(args).stdout(writer).spawn().unwrap();
        assert_eq!(feed(child, CARDS_IN.repeat(2000).as_bytes()).answer(), "");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for args in WRITERS {
        let full = std::fs::File::create("/dev/full").unwrap();
        let child = command(args).stdout(full).spawn().unwrap();
        feed(child, CARDS_IN.as_bytes()).fails(2, "cannot write the output");
    }
}
