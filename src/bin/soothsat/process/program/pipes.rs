//! Non-blocking pipes, through which one thread reads both outputs of a process without a deadlock.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::os::fd::OwnedFd;
use std::thread;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::io::Errno;

/// The reading end of a non-blocking pipe, or `None` once the pipe is closed.
pub type Pipe = Option<File>;

/// Sleeps until one of the pipes has data, but for at most a millisecond, because the exit of the
/// process does not end the sleep.
///
/// # Errors
///
/// Fails if `poll` does.
pub fn wait(pipes: [&Pipe; 2]) -> io::Result<()> {
    let open = pipes.into_iter().flatten();
    let mut open = Vec::from_iter(open.map(|pipe| PollFd::new(pipe, PollFlags::IN)));
    if open.is_empty() {
        // Both pipes are closed, so the process is about to exit. A very short sleep keeps its time
        // accurate.
        thread::sleep(Duration::from_micros(20));
        return Ok(());
    }
    let timeout = Timespec::try_from(Duration::from_millis(1)).map_err(io::Error::other)?;
    match rustix::event::poll(&mut open, Some(&timeout)) {
        Ok(_) | Err(Errno::INTR) => Ok(()),
        Err(error) => Err(error.into()),
    }
}

/// Reads a pipe, and keeps `max_kept` bytes of it: half from its start, and half from its end.
pub struct Capture {
    pub pipe: Pipe,
    max_kept: usize,
    pub kept: Vec<u8>,
    /// The number of bytes read so far, including those that were not kept.
    pub total: usize,
}

impl Capture {
    pub fn new(end: Option<impl Into<OwnedFd>>, max_kept: usize) -> io::Result<Self> {
        let pipe = end.map(|end| File::from(end.into()));
        if let Some(pipe) = &pipe {
            rustix::io::ioctl_fionbio(pipe, true)?;
        }
        Ok(Self {
            pipe,
            max_kept,
            kept: Vec::new(),
            total: 0,
        })
    }

    /// Reads once without blocking, and returns whether that found data or the end of the stream.
    ///
    /// # Errors
    ///
    /// Fails if the pipe cannot be read.
    pub fn read(&mut self) -> io::Result<bool> {
        let Some(pipe) = &mut self.pipe else {
            return Ok(false);
        };
        let mut chunk = [0; 16 * 1024];
        match pipe.read(&mut chunk) {
            Ok(0) => self.pipe = None,
            Ok(read) => {
                self.total += read;
                self.kept.extend_from_slice(&chunk[..read]);
                if let Some(excess) = self.kept.len().checked_sub(self.max_kept) {
                    self.kept
                        .drain(self.max_kept / 2..self.max_kept / 2 + excess);
                }
            }
            Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(false),
            Err(error) => return Err(error),
        }
        Ok(true)
    }
}
