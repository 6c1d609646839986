//! The file or the standard input that a subcommand reads.

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Read};
use std::path::Path;

use soothsat::Syntax;
use soothsat::cards::{self, Readings, Tolerance};

use crate::error::Error;
use crate::output;

/// Opens `path`, or standard input if there is none or it is `-`.
pub fn open(path: Option<&Path>) -> Result<Box<dyn Read + Send>, Error> {
    if let Some(path) = path.filter(|&path| !is_stdin(path)) {
        let file = open_file(path).map_err(|source| Error::file("read", path, source))?;
        return Ok(Box::new(file));
    }
    if io::stdin().is_terminal() {
        let key = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
        output::tell(format_args!("Waiting for input; end it with {key}."));
    }
    Ok(Box::new(io::stdin()))
}

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

fn open_file(path: &Path) -> io::Result<File> {
    if path.is_dir() {
        return Err(ErrorKind::IsADirectory.into());
    }
    File::open(path)
}

/// The cases of `input`.
pub fn cases<R: Read>(
    input: R,
    syntax: Syntax,
    tolerance: Tolerance,
) -> impl Iterator<Item = Result<Readings, Error>> {
    let mut cases = cards::parse(input).syntax(syntax).tolerate(tolerance);
    (1..).map_while(move |number: usize| {
        let case = cases.next()?;
        if number == 1 {
            warn_of_titles(cases.title_lines());
        }
        Some(case.map_err(Error::from))
    })
}

pub fn warn_of_titles(lines: &[u64]) {
    let skipped = match lines {
        [] => return,
        [line] => format!("line {line} as a title"),
        [first, .., last] => format!("lines {first} to {last} as titles"),
    };
    output::tell(format_args!("warning: skipped {skipped}"));
}
