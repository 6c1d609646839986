//! A watchdog timer, which enforces `--timeout` even while the process is blocked on its input.

use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::time::Duration;
use std::{process, thread};

use soothsat::matching::MatchError;

use crate::error::Error;
use crate::io::advice::Advice;
use crate::io::status;

/// Ends the process when the time limit is reached, unless it has been dropped by then.
pub struct Watchdog(SyncSender<()>);

impl Watchdog {
    pub fn start(limit: Duration) -> Self {
        let (sender, called_off) = mpsc::sync_channel(0);
        // If the thread cannot start, the matcher still checks the same limit itself.
        let _ = thread::Builder::new().spawn(move || {
            if called_off.recv_timeout(limit) == Err(RecvTimeoutError::Timeout) {
                status::clear();
                let error = Error::Table(MatchError::TimedOut(limit).into());
                Advice::default().report(&error);
                process::exit(error.code().into());
            }
        });
        Self(sender)
    }
}

impl Drop for Watchdog {
    /// Cancels the timer. If the timer has already fired, this blocks until the process exits, so
    /// that no partial answer is written.
    fn drop(&mut self) {
        let _ = self.0.send(());
    }
}
