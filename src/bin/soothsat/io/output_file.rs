//! Safely writes the file of a flag such as `--save`. Every such flag goes through this module, so
//! that none can destroy a user's data.
//!
//! Before any work starts, an existing file must pass two checks. This run must not use it in
//! another way, which is decided by file identity and so sees through links and redirections. It
//! must also be empty or hold what the flag writes, which protects files that the command line
//! does not name, such as the source of `./a.out`. The new content is gathered in an unnamed
//! temporary file, and copied into place once it is whole. The file so keeps its owner, its ACL and its
//! hard links, and a run that is killed leaves nothing behind.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::input;
use crate::error::Error;

/// How much of an existing file is read to recognise its content.
const START_BYTES: u64 = 4096;

/// The kind of content that a flag writes.
pub struct Content {
    pub flag: &'static str,
    /// The name of the content in messages, such as "a DRAT proof".
    pub name: &'static str,
    /// Whether a file that starts with this text has such content.
    pub is_start: fn(&str) -> bool,
}

/// A path that is safe to write.
pub struct OutputFile<'p> {
    pub path: &'p Path,
    /// The regular file to create or replace, with symbolic links resolved. It is `None` for a
    /// device, a pipe or a dangling link, which holds no data and is written in place.
    regular: Option<PathBuf>,
}

impl<'p> OutputFile<'p> {
    /// Checks `path` and changes nothing. `input` is the file that the run reads, if it names one,
    /// and `command` is the program that it starts, with its arguments.
    ///
    /// # Errors
    ///
    /// Fails if the file cannot be written, or if writing it would lose data.
    pub fn check(
        content: &Content,
        path: &'p Path,
        input: Option<&Path>,
        command: &[OsString],
    ) -> Result<Self, Error> {
        let flag = content.flag;
        if input::is_stdin(path) {
            let message = format!("standard output is already in use; give {flag} a file");
            return Err(Error::Usage(message));
        }
        let cannot_write = |source| Error::file("write", path, source);
        // A path such as `nodir/` can only be a folder, though `file_name` overlooks the slash.
        let typed = path.as_os_str().as_encoded_bytes();
        let ends_in = |name: &OsStr| typed.ends_with(name.as_encoded_bytes());
        if path.is_dir() || !path.file_name().is_some_and(ends_in) {
            return Err(cannot_write(ErrorKind::IsADirectory.into()));
        }
        if path.is_file()
            && let Some(loss) = loss(content, path, input, command).map_err(cannot_write)?
        {
            return Err(Error::Usage(format!("{flag} would overwrite {loss}")));
        }
        let resolved = path.canonicalize().unwrap_or_else(|_| path.into());
        let is_special = fs::symlink_metadata(&resolved).is_ok_and(|file| !file.is_file());
        let regular = (!is_special).then_some(resolved);
        if let Some(regular) = &regular {
            // Creating a file now detects a missing or read-only folder before any work is done.
            temporary_beside(regular).map_err(cannot_write)?;
        }
        Ok(Self { path, regular })
    }

    /// Gives the file the content that `fill` writes. If that fails, a regular file stays as it
    /// was.
    ///
    /// # Errors
    ///
    /// Fails if `fill` does, or if the file cannot be written.
    pub fn write_with<E: From<io::Error>>(
        &self,
        fill: impl FnOnce(&File) -> Result<(), E>,
    ) -> Result<(), E> {
        let Some(regular) = &self.regular else {
            return fill(&File::create(self.path)?);
        };
        let mut temporary = temporary_beside(regular)?;
        fill(&temporary)?;
        temporary.rewind()?;
        io::copy(&mut temporary, &mut File::create(regular)?)?;
        Ok(())
    }

    /// Gives the file `text` as its content.
    ///
    /// # Errors
    ///
    /// Fails if the file cannot be written.
    pub fn write(&self, text: &str) -> Result<(), Error> {
        self.write_with(|mut file| file.write_all(text.as_bytes()))
            .map_err(|source| Error::file("write", self.path, source))
    }
}

/// Describes what replacing the regular file at `path` would destroy, and what the user can do
/// instead. Returns `None` if the file is safe to replace.
fn loss(
    content: &Content,
    path: &Path,
    input: Option<&Path>,
    command: &[OsString],
) -> io::Result<Option<String>> {
    // Write access is asked for here, so that a read-only file is refused before any work.
    let file = Handle::from_file(File::options().read(true).write(true).open(path)?)?;
    // Opening a named pipe could block, and only a regular file can equal this one.
    let open = |other: &Path| other.is_file().then(|| Handle::from_path(other).ok())?;
    let streams = [
        ("the input", input.and_then(open)),
        ("the input", Handle::stdin().ok()),
        ("standard output", Handle::stdout().ok()),
        ("standard error", Handle::stderr().ok()),
    ];
    let words = command
        .iter()
        .map(|word| ("a file of the solution", open(word.as_ref())));
    let mut in_use = streams.into_iter().chain(words);
    if let Some((role, _)) = in_use.find(|(_, used)| used.as_ref() == Some(&file)) {
        return Ok(Some(format!("{role}, {path:?}; name another file")));
    }
    let mut start = Vec::new();
    file.as_file().take(START_BYTES).read_to_end(&mut start)?;
    if start.is_empty() || (content.is_start)(&String::from_utf8_lossy(&start)) {
        return Ok(None);
    }
    let name = content.name;
    Ok(Some(format!(
        "{path:?}, which is not {name}; name another file, or remove this one first"
    )))
}

/// Creates a file without a name in the folder of `path`, which has room where `/tmp` may not.
fn temporary_beside(path: &Path) -> io::Result<File> {
    tempfile::tempfile_in(Path::new(".").join(path.parent().unwrap_or(path)))
}
