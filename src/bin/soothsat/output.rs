//! Standard output for answers, standard error for all else.

use std::cell::RefCell;
use std::fmt;
use std::io::{self, BufWriter, StdoutLock, Write};
use std::rc::Rc;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

/// Buffered standard output. Clones share the buffer, so that the input can flush it.
#[derive(Debug, Clone)]
pub struct Output(Rc<RefCell<BufWriter<StdoutLock<'static>>>>);

impl Output {
    pub fn new() -> Self {
        let buffer = BufWriter::with_capacity(64 * 1024, io::stdout().lock());
        Self(Rc::new(RefCell::new(buffer)))
    }

    /// Writes `value` as one line of JSON.
    pub fn json(&mut self, value: &impl Serialize) -> io::Result<()> {
        let mut buffer = self.0.borrow_mut();
        serde_json::to_writer(&mut *buffer, value)?;
        buffer.write_all(b"\n")
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn write_fmt(&mut self, text: fmt::Arguments<'_>) -> io::Result<()> {
        self.0.borrow_mut().write_fmt(text)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.borrow_mut().flush()
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn tell(message: impl fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// A progress bar, which draws only on a terminal and leaves nothing behind.
pub fn progress(steps: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg:12} {bar:40} {pos}/{len}");
    ProgressBar::new(steps as u64)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_finish(ProgressFinish::AndClear)
}
