//! Defines [`Watcher`], through which the routines that the engines share report their work.

use crate::deadline::Stopped;

/// Is told of each piece of work that the SAT solver or the consistency test does, and may stop it.
pub(crate) trait Watcher: Sync {
    /// The consistency test is about to look at this many `names`.
    fn on_test(&self, names: usize) -> Result<(), Stopped>;

    /// varisat has been given this many further `clauses`.
    fn on_load(&self, clauses: usize) -> Result<(), Stopped>;

    /// varisat has written this many further `bytes` of its proof, which make `total` in all.
    fn on_proof(&self, bytes: usize, total: usize) -> Result<(), Stopped>;
}
