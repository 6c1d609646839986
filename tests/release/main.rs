//! Programs written against a release. They must keep compiling and passing as they are: add to
//! this folder, and change nothing in it.

#[cfg(all(unix, feature = "cli"))]
mod command;
mod items;
mod second_items;
#[cfg(all(unix, feature = "cli"))]
mod third_command;
mod third_items;
mod verdicts;
mod who_is_who;

#[test]
fn the_released_examples_run() {
    assert!(verdicts::main().is_ok());
    assert!(who_is_who::main().is_ok());
}
