//! A seeded source of random numbers, for the tests that generate their own input.

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

pub struct Dice(TestRng);

impl Dice {
    #[cfg(feature = "matching")]
    pub fn new(seed: u8) -> Self {
        Self::from_seed(&[seed; 32])
    }

    /// The `seed` must have 32 bytes.
    pub fn from_seed(seed: &[u8]) -> Self {
        Self(TestRng::from_seed(RngAlgorithm::ChaCha, seed))
    }

    pub fn below(&mut self, end: usize) -> usize {
        self.0.next_u32() as usize % end
    }
}
