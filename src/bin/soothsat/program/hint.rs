//! What to do about a command that does not start.

use std::ffi::{OsStr, OsString};
use std::io::{self, ErrorKind};
use std::path::Path;

use soothsat::Printable;

use crate::error::Error;

pub fn cannot_run(command: &[OsString], source: io::Error) -> Error {
    let name = command[0].to_string_lossy().into_owned();
    let path = Path::new(&name);
    let hint = match source.kind() {
        ErrorKind::NotFound if name.contains(' ') && !path.exists() => {
            "no shell is involved, so leave out the quotes"
        }
        ErrorKind::NotFound if !path.exists() => "check its name, and that it is built",
        ErrorKind::NotFound if !name.contains('/') => "for a file in this folder, put ./ before it",
        _ => "make it executable, or name its interpreter first, as in `python3 mine.py`",
    };
    let why = for_source_file(path).filter(|_| path.is_file());
    let why = why.unwrap_or_else(|| format!("{source}; {hint}"));
    Error::CannotRun { name, why }
}

fn for_source_file(path: &Path) -> Option<String> {
    let file = shlex::try_quote(path.to_str()?).ok()?;
    let file = Printable(&file);
    let compile = |compiler: &str| {
        format!(
            "it is source code, so compile it first, as with `{compiler} -o mine {file}`, and give ./mine"
        )
    };
    let interpret =
        |interpreter: &str| format!("name its interpreter first, as in `{interpreter} {file}`");
    Some(
        match &*path.extension().and_then(OsStr::to_str)?.to_lowercase() {
            "cpp" | "cc" | "cxx" | "c++" => compile("g++ -O2"),
            "c" => compile("gcc -O2"),
            "rs" => compile("rustc -O"),
            "go" => compile("go build"),
            "hs" => compile("ghc -O"),
            "java" => format!("it is source code, so compile it first, or give `java {file}`"),
            "cs" | "d" | "kt" | "ml" | "pas" | "scala" | "swift" | "zig" => {
                "it is source code, so compile it first, and give the program".into()
            }
            "py" => interpret("python3"),
            "js" => interpret("node"),
            "rb" => interpret("ruby"),
            _ => return None,
        },
    )
}
