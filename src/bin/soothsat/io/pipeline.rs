//! Answers the cases of an input on several threads, and writes the answers in the order of the
//! input.
//!
//! This is a pipeline with a bounded queue. One thread of rayon's pool reads the input, groups the
//! cases into batches, and spawns a job for each batch. It also puts a receiver for each job's
//! output into the queue. The main thread takes the receivers in order and writes their output, so
//! it alone decides when the run is over.
//!
//! No finished answer may be held back: the output is flushed before any wait for input, and before
//! any case that could exhaust the memory. The counters of [`crate::process::out_of_memory`] tell a
//! thread that runs out of memory which answers to wait for.

use std::cell::RefCell;
use std::io::{self, Read, Write};
use std::mem;
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender, TrySendError};

use soothsat::cards::Readings;

use super::output::{Note, Output};
use crate::error::Error;
use crate::process::out_of_memory::{CASES_BEFORE_CURRENT, CASES_BEFORE_LATEST, CASES_FLUSHED};

/// A batch ends once it has this many cards and words, so memory does not grow with the input.
const BATCH_NAMES: usize = 16_384;
/// A case with more cards and words than this is answered alone, so that two such cases are never
/// in memory together.
const LARGE_CASE: usize = 250_000;
/// A case with more cards and words than this could exhaust the memory.
const MAX_SAFE_CASE: usize = 1000;
/// A case could also exhaust the memory if one reading has more cards and words than this, which is
/// the judge's limit.
const MAX_SAFE_READING: usize = 20;
/// The length of the queue, in batches for each thread.
const BACKLOG: usize = 4;

/// How a subcommand parses its input and answers each case.
pub trait Task: Send + Sync + 'static {
    fn cases(&self, input: impl Read) -> impl Iterator<Item = Result<Readings, Error>>;

    /// Writes the answer to case `number`, and returns the notes to print on standard error after
    /// it.
    ///
    /// # Errors
    ///
    /// Fails if the engine gives up, or if the answer cannot be written.
    fn answer(
        &self,
        number: usize,
        case: Readings,
        out: &mut impl Write,
    ) -> Result<Vec<Note>, Error>;
}

/// Answers every case of `input`.
///
/// # Errors
///
/// Fails at the first case that cannot be read or answered, after the earlier answers are written.
pub fn run<T: Task>(
    task: T,
    input: impl Read + Send + 'static,
    out: &mut Output,
) -> Result<(), Error> {
    CASES_BEFORE_CURRENT.set(Some(0));
    let threads = rayon::current_num_threads();
    if threads == 1 {
        return run_on_one_thread(&task, input, out);
    }
    let task = Arc::new(task);
    let (queue, steps) = mpsc::sync_channel(BACKLOG * threads);
    let batcher = Batcher {
        task: task.clone(),
        queue,
        batch: Vec::new(),
        names: 0,
        sent: 0,
    };
    // This job is never joined, because after an error it may still be blocked on the input.
    rayon::spawn(move || drop(read(batcher, input)));
    let mut written = 0;
    while let Some(step) = wait_for(&steps, written, out)? {
        written = match step {
            Step::Write(last, output) => {
                wait_for(&output, written, out)?.map_or(Ok(()), |output| output.write(out))?;
                last
            }
            Step::Large(number, case, _done) => {
                answer_now(&*task, number, *case, out).map(|()| number)?
            }
            Step::Stop(error) => return Err(error),
        };
    }
    Ok(())
}

/// The number of cards and words in each reading of `case`.
fn sizes(case: &Readings) -> impl Iterator<Item = usize> {
    case.iter().map(|it| it.cards().len() + it.words().len())
}

/// Whether `case` could exhaust the memory. Earlier answers must not share a buffer with such a
/// case, because they would be lost with it.
fn may_exhaust_memory(case: &Readings) -> bool {
    sizes(case).sum::<usize>() > MAX_SAFE_CASE || sizes(case).any(|size| size > MAX_SAFE_READING)
}

/// Answers the cases one after another on the calling thread.
fn run_on_one_thread(task: &impl Task, input: impl Read, out: &mut Output) -> Result<(), Error> {
    let mut waiting = out.clone();
    // If this flush fails, so will the last one in `main`, which reports it as an output error.
    let input = BeforeRead(input, move || waiting.flush());
    let mut cases = task.cases(input).zip(1..);
    cases.try_for_each(|(case, number)| answer_now(task, number, case?, out))
}

/// Answers one case on the calling thread, and prints its notes.
///
/// # Errors
///
/// Fails as [`Task::answer`] does.
pub fn answer_now(
    task: &impl Task,
    number: usize,
    case: Readings,
    out: &mut Output,
) -> Result<(), Error> {
    if may_exhaust_memory(&case) {
        out.flush()?;
    }
    let notes = task.answer(number, case, out)?;
    Ok(notes.into_iter().try_for_each(|note| out.note(note))?)
}

/// Returns the next message, or `None` if its sender is gone. Before it blocks, it flushes the
/// output and records that `written` cases have their answers out.
fn wait_for<M>(messages: &Receiver<M>, written: usize, out: &mut Output) -> io::Result<Option<M>> {
    if let Ok(message) = messages.try_recv() {
        return Ok(Some(message));
    }
    out.flush()?;
    CASES_FLUSHED.store(written, SeqCst);
    Ok(messages.recv().ok())
}

/// An entry of the queue, which tells the main thread what to do next.
enum Step {
    /// Write the output of the batch that ends with the case of this number.
    Write(usize, Receiver<BatchOutput>),
    /// Answer the large case of this number, and then drop the sender. The reading thread waits for
    /// that.
    Large(usize, Box<Readings>, Sender<()>),
    /// End the run, because the input has this error.
    Stop(Error),
}

/// The answers to a batch of cases, up to the first error.
#[derive(Default)]
struct BatchOutput {
    text: Vec<u8>,
    /// Each note, with the byte offset in `text` after which it is printed.
    notes: Vec<(usize, Note)>,
    error: Option<Error>,
}

impl BatchOutput {
    fn of(task: &impl Task, first: usize, batch: Vec<Readings>) -> Self {
        let mut output = Self::default();
        for (case, number) in batch.into_iter().zip(first..) {
            match task.answer(number, case, &mut output.text) {
                Ok(notes) => output
                    .notes
                    .extend(notes.into_iter().map(|note| (output.text.len(), note))),
                Err(error) => {
                    output.error = Some(error);
                    break;
                }
            }
        }
        output
    }

    fn write(self, out: &mut Output) -> Result<(), Error> {
        let mut written = 0;
        for (place, note) in self.notes {
            out.write_all(&self.text[mem::replace(&mut written, place)..place])?;
            out.note(note)?;
        }
        out.write_all(&self.text[written..])?;
        self.error.map_or(Ok(()), Err)
    }
}

/// The job of the reading thread, which parses `input` and passes each case to `batcher`.
fn read<T: Task>(batcher: Batcher<T>, input: impl Read) -> io::Result<()> {
    let task = batcher.task.clone();
    let batcher = RefCell::new(batcher);
    // A read may block on a user who is waiting for the answers so far, so the open batch is sent
    // first.
    for case in task.cases(BeforeRead(input, || batcher.borrow_mut().send_batch())) {
        batcher.borrow_mut().push(case)?;
    }
    batcher.borrow_mut().send_batch()
}

/// Groups cases into batches, and spawns their jobs. Its methods fail once the main thread has
/// stopped.
struct Batcher<T> {
    task: Arc<T>,
    queue: SyncSender<Step>,
    batch: Vec<Readings>,
    /// The number of cards and words in `batch`.
    names: usize,
    /// The number of cases before `batch`.
    sent: usize,
}

impl<T: Task> Batcher<T> {
    fn push(&mut self, case: Result<Readings, Error>) -> io::Result<()> {
        let case = match case {
            Ok(case) => case,
            Err(error) => {
                self.send_batch()?;
                return self.send(Step::Stop(error));
            }
        };
        let names: usize = sizes(&case).sum();
        if may_exhaust_memory(&case) {
            self.send_batch()?;
        }
        if names > LARGE_CASE {
            self.sent += 1;
            let (done, wait) = mpsc::channel();
            self.send(Step::Large(self.sent, Box::new(case), done))?;
            CASES_BEFORE_CURRENT.set(Some(self.sent));
            let _ = wait.recv();
            return Ok(());
        }
        self.batch.push(case);
        self.names += names;
        // The first batches are small, so that even an input of a few hard cases uses all threads.
        if self.names >= BATCH_NAMES || self.batch.len() > self.sent / 32 {
            self.send_batch()?;
        }
        Ok(())
    }

    fn send_batch(&mut self) -> io::Result<()> {
        if self.batch.is_empty() {
            return Ok(());
        }
        let task = self.task.clone();
        let batch = mem::take(&mut self.batch);
        let first = self.sent + 1;
        self.sent += batch.len();
        self.names = 0;
        let (sender, output) = mpsc::sync_channel(1);
        rayon::spawn_fifo(move || {
            // The reading thread may run this job while the queue is full, so its own count is
            // restored afterwards.
            let own = CASES_BEFORE_CURRENT.replace(Some(first - 1));
            CASES_BEFORE_LATEST.fetch_max(first - 1, SeqCst);
            drop(sender.send(BatchOutput::of(&*task, first, batch)));
            CASES_BEFORE_CURRENT.set(own);
        });
        self.send(Step::Write(self.sent, output))?;
        CASES_BEFORE_CURRENT.set(Some(self.sent));
        Ok(())
    }

    /// Puts `step` into the queue. While the queue is full, this thread helps to answer batches.
    fn send(&self, mut step: Step) -> io::Result<()> {
        while let Err(TrySendError::Full(unsent) | TrySendError::Disconnected(unsent)) =
            self.queue.try_send(step)
        {
            if rayon::yield_now() != Some(rayon::Yield::Executed) {
                let sent = self.queue.send(unsent);
                return sent.map_err(|_| io::ErrorKind::BrokenPipe.into());
            }
            step = unsent;
        }
        Ok(())
    }
}

/// Wraps a reader, and calls a function before each read.
struct BeforeRead<R, F>(R, F);

impl<R: Read, F: FnMut() -> io::Result<()>> Read for BeforeRead<R, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (self.1)()?;
        self.0.read(buffer)
    }
}
