//! Runs another program under limits on its time and output, and measures it.
//!
//! The program may misbehave: it may ignore its input, flood its output, or hang and leave children
//! behind. So it runs in its own process group, which is killed after each run, and one loop polls
//! its exit status and both of its pipes. A crate such as `subprocess` would not do, because it
//! reads until the pipes close, and a grandchild can keep them open.

mod peak;
mod pipes;
mod signals;
mod system;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::Ordering::SeqCst;
use std::time::{Duration, Instant};
use std::{env, fmt};

pub use peak::Peak;
use pipes::Capture;
use rustix::process::{Pid, Signal};
use signals::SignalGuard;

use super::out_of_memory::CHILD_GROUP;
use crate::error::Error;

/// The most that one run may write to standard error. It is generous, to allow debugging output.
const MAX_STDERR_MIB: usize = 64;
/// The number of bytes that are kept from the start and the end of standard error together.
const STDERR_KEPT: usize = 8192;

/// How a run ended. It displays as a failure, so a successful exit should not be displayed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum End {
    Exited(ExitStatus),
    TimedOut(Duration),
    /// The program wrote more than this many MiB to the named stream.
    Flooded(usize, &'static str),
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Exited(status) => match status.signal() {
                Some(signal) => {
                    let name = signal_hook::low_level::signal_name(signal).unwrap_or("unnamed");
                    write!(f, "Crash with signal {signal} ({name})")
                }
                None => write!(f, "Crash with exit code {}", status.code().unwrap_or(0)),
            },
            Self::TimedOut(limit) => write!(
                f,
                "Time-out after {} s (--timeout allows more)",
                limit.as_secs_f64()
            ),
            Self::Flooded(mib, stream) => write!(f, "Too much output: over {mib} MiB on {stream}"),
        }
    }
}

/// The result of one execution of a program.
#[derive(Debug)]
pub struct Run {
    pub end: End,
    /// The wall-clock time, including the start of the process.
    pub time: Duration,
    /// The peak memory, which is zero unless [`Program::measuring_memory`] was called.
    pub peak: Peak,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

/// A command that can be run many times. While this value lives, signals such as Ctrl-C are
/// deferred.
#[derive(Debug)]
pub struct Program<'a> {
    command: &'a [OsString],
    max_stdout_mib: usize,
    measures_memory: bool,
    signals: SignalGuard,
}

impl<'a> Program<'a> {
    /// Prepares to run `command`, which is a program and its arguments.
    ///
    /// # Errors
    ///
    /// Fails if the signal handlers cannot be installed.
    pub fn new(command: &'a [OsString], max_stdout_mib: usize) -> Result<Self, Error> {
        let signals = SignalGuard::new().map_err(|source| cannot_run(command, source))?;
        Ok(Self {
            command,
            max_stdout_mib,
            measures_memory: false,
            signals,
        })
    }

    /// Makes each run measure its peak memory. That needs a `fork`, which is slower the more memory
    /// this process holds.
    ///
    /// # Errors
    ///
    /// Fails if the program is a script without a `#!` line.
    pub fn measuring_memory(mut self) -> Result<Self, Error> {
        // After a fork, the C library would pass such a file to a shell instead of refusing it.
        if lacks_interpreter(Path::new(&self.command[0])) {
            return Err(cannot_run(self.command, rustix::io::Errno::NOEXEC.into()));
        }
        self.measures_memory = true;
        Ok(self)
    }

    /// Runs the program once on `input`, and kills it after `limit`.
    ///
    /// # Errors
    ///
    /// Fails if the input cannot be stored, the program cannot be started, or a signal stops this
    /// process. A crash or a time-out of the program is no error.
    pub fn run(&self, input: &[u8], limit: Duration) -> Result<Run, Error> {
        let input = as_file(input)
            .map_err(|source| Error::file("write a file in", &env::temp_dir(), source))?;
        let run = self.supervise(input, limit);
        match self.signals.caught() {
            None => run.map_err(|source| cannot_run(self.command, source)),
            Some(signal) => Err(Error::Interrupted(signal)),
        }
    }

    fn supervise(&self, input: File, limit: Duration) -> io::Result<Run> {
        let start = Instant::now();
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).process_group(0);
        command.stdin(input);
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        if self.measures_memory {
            system::start_by_fork(&mut command);
        }
        let mut group = ProcessGroup {
            leader: command.spawn()?,
            leader_exit: None,
        };
        CHILD_GROUP.store(group.leader.id() as i32, SeqCst);
        let mut stdout = Capture::new(group.leader.stdout.take(), usize::MAX)?;
        let mut stderr = Capture::new(group.leader.stderr.take(), STDERR_KEPT)?;
        let end = loop {
            if self.signals.caught().is_some() {
                return Err(ErrorKind::Interrupted.into());
            }
            // The status is read before the pipes, so that the last output before an exit cannot be
            // missed.
            let status = group.status()?;
            let has_read = stdout.read()? | stderr.read()?;
            match status {
                _ if stdout.total > self.max_stdout_mib << 20 => {
                    break End::Flooded(self.max_stdout_mib, "standard output");
                }
                _ if stderr.total > MAX_STDERR_MIB << 20 => {
                    break End::Flooded(MAX_STDERR_MIB, "standard error");
                }
                Some(status) if !has_read => break End::Exited(status),
                _ if start.elapsed() > limit => break End::TimedOut(limit),
                _ if !has_read => pipes::wait([&stdout.pipe, &stderr.pipe])?,
                _ => {}
            }
        };
        let time = start.elapsed();
        group.kill()?;
        Ok(Run {
            end,
            time,
            peak: match group.leader_exit {
                Some((_, bytes)) if self.measures_memory => Peak::new(bytes),
                _ => Peak::default(),
            },
            stdout: stdout.kept,
            stderr: stderr.kept,
        })
    }
}

/// Puts `input` into a temporary file. A judge gives a solution a file as its standard input, and
/// some solutions ask for that file's size or map it into memory.
fn as_file(input: &[u8]) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(input)?;
    file.rewind()?;
    Ok(file)
}

/// Whether `path` names a text file that does not start with `#!`.
fn lacks_interpreter(path: &Path) -> bool {
    let mut start = Vec::new();
    let has_folder = path.parent().is_some_and(|folder| folder != Path::new(""));
    let mut read = || File::open(path)?.take(64).read_to_end(&mut start);
    let is_file = has_folder && path.is_file() && read().is_ok();
    is_file && !start.starts_with(b"#!") && !start.contains(&0)
}

/// The error for a command that does not start, with a hint at the most likely mistake.
fn cannot_run(command: &[OsString], source: io::Error) -> Error {
    let name = command[0].to_string_lossy().into_owned();
    let path = Path::new(&name);
    let why = match source.kind() {
        _ if path.is_file() && path.extension().is_some_and(|kind| kind != "out") => {
            "if it is source code, compile it first, as with `g++ -O2 -o mine sol.cpp`, or name its interpreter first, as in `python3 mine.py`"
        }
        ErrorKind::NotFound if path.exists() && !name.contains('/') => {
            "for a file in this folder, put ./ before it"
        }
        _ if path.exists() => {
            "make it executable, or name its interpreter first, as in `python3 mine.py`"
        }
        _ if name.contains(' ') => "the command is not passed to a shell, so leave out the quotes",
        _ => "check its name, and that it is built",
    };
    Error::CannotRun {
        name,
        why: format!("{source}; {why}"),
    }
}

/// A child process, which leads a process group, and all processes that it starts. Dropping this
/// value kills them.
struct ProcessGroup {
    leader: Child,
    /// The leader's exit status and its peak memory in bytes, once it has been waited for.
    leader_exit: Option<(ExitStatus, u64)>,
}

impl ProcessGroup {
    /// Returns the leader's exit status if it has exited, and then also kills the rest of the
    /// group.
    fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        if self.leader_exit.is_none() {
            self.leader_exit = system::wait(&self.leader, false)?;
            // A group keeps its id while it has a member, so the id is still valid after the leader
            // has exited.
            if self.leader_exit.is_some() {
                self.kill_members();
            }
        }
        Ok(self.leader_exit.map(|(status, _)| status))
    }

    /// Kills the whole group, and waits for the leader.
    fn kill(&mut self) -> io::Result<()> {
        if self.leader_exit.is_none() {
            self.kill_members();
            // The leader may have moved to another group, so it is killed separately.
            self.leader.kill()?;
            self.leader_exit = system::wait(&self.leader, true)?;
        }
        Ok(())
    }

    fn kill_members(&self) {
        // An error only means that the group has no members left.
        let _ = rustix::process::kill_process_group(Pid::from_child(&self.leader), Signal::KILL);
        CHILD_GROUP.store(0, SeqCst);
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        let _ = self.kill();
    }
}
