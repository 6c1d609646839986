//! The file of `--proof`, which is whole or absent.

use std::fs::{self, File};
use std::path::Path;

use soothsat::cards::{DimacsError, Export};

use crate::error::Error;
use crate::output;

pub fn write(export: &Export<'_>, case: usize, path: &Path) -> Result<(), Error> {
    let gave_up = |source| Error::GaveUp { case, source };
    if export.is_satisfiable().map_err(gave_up)? {
        let fate = if path.exists() {
            "is left as it was"
        } else {
            "is not written"
        };
        output::tell(format_args!(
            "{}; {path:?} {fate}",
            DimacsError::Satisfiable
        ));
        return Ok(());
    }
    let file = File::create(path).map_err(|source| Error::file("write", path, source))?;
    export.prove(file).map_err(|error| {
        // A device or a link is not ours to remove.
        if fs::symlink_metadata(path).is_ok_and(|file| file.is_file()) {
            let _ = fs::remove_file(path);
        }
        match error {
            DimacsError::Formula(source) => gave_up(source),
            DimacsError::Io(source) => Error::file("write", path, source),
            _ => Error::Disagreement {
                case,
                engines: ["sat".into(), "the verdict".into()],
            },
        }
    })
}
