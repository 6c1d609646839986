//! Running a solution that may do anything: ignore its input, flood its output, or hang with
//! children.

use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

use super::pipes::{self, Capture};
use crate::error::Error;

/// A hundred times the longest right answer.
pub const MAX_STDOUT_MIB: usize = 1;
/// Debugging output is welcome, up to a point. Only its end is kept.
pub const MAX_STDERR_MIB: usize = 64;
const STDERR_KEPT: usize = 4096;

/// How a run ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum End {
    Exited(ExitStatus),
    TimedOut(Duration),
    FloodedStdout,
    FloodedStderr,
}

#[derive(Debug)]
pub struct Run {
    pub end: End,
    pub stdout: Vec<u8>,
    pub stderr_tail: Vec<u8>,
}

#[derive(Debug)]
pub struct Program<'a> {
    command: &'a [OsString],
    timeout: Duration,
    /// The signal that asked us to stop, or zero.
    signal: Arc<AtomicUsize>,
}

impl<'a> Program<'a> {
    /// The solution has a process group of its own, which Ctrl-C does not reach. So from here on
    /// we catch such signals, and end that group first.
    pub fn new(command: &'a [OsString], timeout: Duration) -> Result<Self, Error> {
        let signal = Arc::new(AtomicUsize::new(0));
        for number in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
            signal_hook::flag::register_usize(number, signal.clone(), number as usize)
                .map_err(|source| cannot_run(command, source))?;
        }
        Ok(Self {
            command,
            timeout,
            signal,
        })
    }

    pub fn run(&self, input: &str) -> Result<Run, Error> {
        let run = self.supervise(input.as_bytes());
        match self.signal.load(Ordering::Relaxed) {
            0 => run.map_err(|source| cannot_run(self.command, source)),
            signal => Err(Error::Interrupted(signal as u8)),
        }
    }

    fn supervise(&self, mut input: &[u8]) -> io::Result<Run> {
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).process_group(0);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut group = Group {
            leader: command.spawn()?,
            status: None,
        };
        let start = Instant::now();
        let mut stdin = pipes::open(group.leader.stdin.take())?;
        let mut stdout = Capture::new(pipes::open(group.leader.stdout.take())?, usize::MAX);
        let mut stderr = Capture::new(pipes::open(group.leader.stderr.take())?, STDERR_KEPT);
        let end = loop {
            if self.signal.load(Ordering::Relaxed) != 0 {
                return Err(ErrorKind::Interrupted.into());
            }
            // Asked before the pipes are read, so that nothing it wrote can be missed.
            let status = group.status()?;
            pipes::feed(&mut stdin, &mut input);
            let busy = stdout.read()? | stderr.read()?;
            match status {
                _ if stdout.total > MAX_STDOUT_MIB << 20 => break End::FloodedStdout,
                _ if stderr.total > MAX_STDERR_MIB << 20 => break End::FloodedStderr,
                Some(status) if !busy => break End::Exited(status),
                _ if start.elapsed() > self.timeout => break End::TimedOut(self.timeout),
                _ if !busy => pipes::wait([&stdin, &stdout.pipe, &stderr.pipe])?,
                _ => {}
            }
        };
        Ok(Run {
            end,
            stdout: stdout.kept,
            stderr_tail: stderr.kept,
        })
    }
}

fn cannot_run(command: &[OsString], source: io::Error) -> Error {
    let name = command[0].to_string_lossy().into_owned();
    let hint = match source.kind() {
        ErrorKind::NotFound if name.contains(' ') => {
            "no shell is involved, so leave out the quotes"
        }
        ErrorKind::NotFound if !Path::new(&name).exists() => "check its name, and that it is built",
        ErrorKind::NotFound if !name.contains('/') => "for a file in this folder, put ./ before it",
        _ => "make it executable, or name its interpreter first, as in `python3 mine.py`",
    };
    Error::CannotRun { name, source, hint }
}

/// A process and all that it started. None of them outlives this value.
struct Group {
    leader: Child,
    status: Option<ExitStatus>,
}

impl Group {
    /// How the leader ended, if it has. The others are then ended too.
    fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        // Look without reaping: until then, no other process can be given the group's id.
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let id = WaitId::Pid(Pid::from_child(&self.leader));
        if self.status.is_none() && rustix::process::waitid(id, options)?.is_some() {
            self.status = Some(self.end()?);
        }
        Ok(self.status)
    }

    fn end(&mut self) -> io::Result<ExitStatus> {
        // The group may be gone already, and the leader may have left it.
        let _ = rustix::process::kill_process_group(Pid::from_child(&self.leader), Signal::KILL);
        let _ = self.leader.kill();
        self.leader.wait()
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        if self.status.is_none() {
            let _ = self.end();
        }
    }
}
