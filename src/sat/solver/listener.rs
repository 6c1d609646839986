//! Listens to the proof that varisat writes. varisat has no time limit and no statistics of its own,
//! but it stops when writing the proof fails, and the proof lists every clause that it derives.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;

use varisat_internal_proof::ProofStep;
use varisat_internal_proof::binary_format::Parser;

use crate::deadline::Deadline;
use crate::watcher::Watcher;

/// How many learned clauses are kept to be shown.
const MAX_KEPT: usize = 20;
/// The proof is parsed whenever this many bytes are waiting.
const MAX_UNREAD: usize = 1 << 22;

/// The clauses in a stretch of the proof, whose literals are of the type `L`.
pub(crate) struct Derived<L> {
    /// How many came from the analysis of a conflict.
    pub(crate) learned: u64,
    pub(crate) first_learned: Vec<Vec<L>>,
    /// How many literals were found to be forced by unit propagation alone.
    pub(crate) units: u64,
    /// How many are older clauses without their false literals.
    pub(crate) shortened: u64,
}

impl<L> Default for Derived<L> {
    fn default() -> Self {
        Self {
            learned: 0,
            first_learned: Vec::new(),
            units: 0,
            shortened: 0,
        }
    }
}

/// What the listener has read.
#[derive(Default)]
pub(super) struct Log {
    /// The number of all derived clauses.
    pub(super) total: u64,
    /// The clauses since this was last taken.
    pub(super) recent: Derived<varisat::Lit>,
}

impl Log {
    fn read(&mut self, step: ProofStep<'_>) {
        let recent = &mut self.recent;
        match step {
            // A shortened clause follows from one other, and a learned one resolves several.
            ProofStep::AtClause {
                clause: [_, ..],
                propagation_hashes: [_],
                ..
            } => {
                recent.shortened += 1;
                self.total += 1;
            }
            ProofStep::AtClause { clause, .. } => {
                recent.learned += 1;
                self.total += 1;
                if recent.first_learned.len() < MAX_KEPT {
                    recent.first_learned.push(clause.to_vec());
                }
            }
            ProofStep::UnitClauses { units } => {
                recent.units += units.len() as u64;
                self.total += units.len() as u64;
            }
            // The proof has names of its own for variables. They differ only after one is hidden.
            ProofStep::UserVarName { global, user } => debug_assert_eq!(Some(global), user),
            _ => {}
        }
    }
}

/// Takes varisat's proof, and fails after the deadline or when the watcher says so. If it has a log, it also reads the proof.
pub(super) struct Listener<'d> {
    deadline: Deadline<'d>,
    watcher: Option<&'d dyn Watcher>,
    log: Option<Rc<RefCell<Log>>>,
    unread: Vec<u8>,
    written: usize,
}

impl<'d> Listener<'d> {
    pub(super) fn new(
        deadline: Deadline<'d>,
        watcher: Option<&'d dyn Watcher>,
        log: Option<Rc<RefCell<Log>>>,
    ) -> Self {
        Self {
            deadline,
            watcher,
            log,
            unread: Vec::new(),
            written: 0,
        }
    }
}

impl io::Write for Listener<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.written = self.written.saturating_add(bytes.len());
        let told = (self.watcher).map_or(Ok(()), |it| it.on_proof(bytes.len(), self.written));
        (told.and(self.deadline.check())).map_err(|_| io::ErrorKind::TimedOut)?;
        if self.log.is_some() {
            self.unread.extend(bytes);
            if self.unread.len() > MAX_UNREAD {
                self.flush()?;
            }
        }
        Ok(bytes.len())
    }

    /// varisat calls this after each solve. If the last step is incomplete, it waits for the next call.
    fn flush(&mut self) -> io::Result<()> {
        let Some(log) = &self.log else {
            return Ok(());
        };
        let mut parser = Parser::default();
        let mut rest = &self.unread[..];
        let mut left = rest.len();
        while let Ok(step) = parser.parse_step(&mut rest) {
            left = rest.len();
            log.borrow_mut().read(step);
        }
        self.unread.drain(..self.unread.len() - left);
        Ok(())
    }
}
