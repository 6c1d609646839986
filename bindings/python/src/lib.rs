//! The native half of the Python package. It takes text, and gives the command's JSON.

mod cards;
mod failure;
mod matching;
mod worker;

#[pyo3::pymodule]
mod _core {
    #[pymodule_export]
    use crate::cards::{bruno, solve};
    #[pymodule_export]
    use crate::failure::GaveUp;
    #[pymodule_export]
    use crate::matching::{match_tables, tidy};
}
