//! Long work, without the GIL and with Ctrl-C.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use soothsat::Cancel;
use soothsat::cards::SolveError;

use crate::failure::{self, invalid};

/// How often Python gets to handle its signals.
const HEARTBEAT: Duration = Duration::from_millis(50);

/// Runs `work` on a thread of its own. After Ctrl-C or the `limit` that is cancelled, and left to end
/// by itself, since it may be waiting for a file.
pub fn run<T: Send + 'static>(
    py: Python<'_>,
    limit: Duration,
    work: impl FnOnce(&Cancel) -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    let (cancel, (sender, receiver)) = (Cancel::new(), mpsc::channel());
    let (listener, start) = (cancel.clone(), Instant::now());
    thread::Builder::new().spawn(move || sender.send(work(&listener)).ok())?;
    py.detach(move || {
        loop {
            match receiver.recv_timeout(HEARTBEAT) {
                Ok(result) => return result,
                Err(RecvTimeoutError::Timeout) if start.elapsed() > limit => {
                    cancel.cancel();
                    return Err(failure::of_engine(SolveError::TimedOut(limit)));
                }
                Err(RecvTimeoutError::Timeout) => {
                    Python::attach(|py| py.check_signals()).inspect_err(|_| cancel.cancel())?;
                }
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err(
                        "soothsat stopped on a fault of its own",
                    ));
                }
            }
        }
    })
}

/// `None` is no limit.
pub fn time_limit(seconds: Option<f64>) -> PyResult<Duration> {
    match seconds {
        None => Ok(Duration::MAX),
        Some(seconds) if seconds > 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        Some(_) => Err(invalid("timeout must be a number of seconds above zero")),
    }
}
