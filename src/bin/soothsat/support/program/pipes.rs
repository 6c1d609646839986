//! Pipes that never block, so that one thread can tend all three of a process without a deadlock.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::thread;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::io::Errno;

/// Our end of a pipe, which never blocks. `None` once closed.
pub type Pipe = Option<File>;

pub fn open(end: Option<impl Into<OwnedFd>>) -> io::Result<Pipe> {
    let end: Option<OwnedFd> = end.map(Into::into);
    end.iter()
        .try_for_each(|end| rustix::io::ioctl_fionbio(end, true))?;
    Ok(end.map(Into::into))
}

/// Writes what fits. Closes the pipe when all is written, or when nobody reads it any more.
pub fn feed(stdin: &mut Pipe, input: &mut &[u8]) {
    let Some(pipe) = stdin else { return };
    match pipe.write(input) {
        Ok(written) if written < input.len() => *input = &input[written..],
        Err(error) if error.kind() == ErrorKind::WouldBlock => {}
        _ => *stdin = None,
    }
}

/// Sleeps until standard input, output or error is ready. An exit does not wake us, so the sleep
/// is short.
pub fn wait(pipes: [&Pipe; 3]) -> io::Result<()> {
    let events = [PollFlags::OUT, PollFlags::IN, PollFlags::IN];
    let open = pipes.into_iter().zip(events).filter_map(|(pipe, events)| {
        Some(PollFd::from_borrowed_fd(pipe.as_ref()?.as_fd(), events))
    });
    let mut open = Vec::from_iter(open);
    if open.is_empty() {
        // The exit is about to come, and it is being timed.
        thread::sleep(Duration::from_micros(20));
        return Ok(());
    }
    let millisecond = Timespec {
        tv_sec: 0,
        tv_nsec: 1_000_000,
    };
    match rustix::event::poll(&mut open, Some(&millisecond)) {
        Ok(_) | Err(Errno::INTR) => Ok(()),
        Err(error) => Err(error.into()),
    }
}

/// The last `room` bytes of a stream.
pub struct Capture {
    pub pipe: Pipe,
    room: usize,
    pub kept: Vec<u8>,
    pub total: usize,
}

impl Capture {
    pub fn new(pipe: Pipe, room: usize) -> Self {
        Self {
            pipe,
            room,
            kept: Vec::new(),
            total: 0,
        }
    }

    /// Reads once, and tells whether that came to anything.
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
                self.kept.drain(..self.kept.len().saturating_sub(self.room));
            }
            Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(false),
            Err(error) => return Err(error),
        }
        Ok(true)
    }
}
