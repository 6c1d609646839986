//! Classifies text eight bytes at a time, with arithmetic on a `u64` (SWAR, "SIMD within a
//! register").
//!
//! Lines and names are so short that a loop over single bytes would spend most of its time on
//! mispredicted branches.

use std::ops::RangeInclusive;

const ONES: u64 = u64::from_le_bytes([0x01; 8]);
const TOP_BITS: u64 = u64::from_le_bytes([0x80; 8]);

/// Eight bytes of text, with the first in the lowest bits.
#[derive(Clone, Copy)]
pub(crate) struct Block(pub(crate) u64);

impl Block {
    /// Loads the eight bytes from `start`, with zeros for any that lie past the end.
    #[inline(always)]
    pub(crate) fn at(bytes: &[u8], start: usize) -> Self {
        let rest = &bytes[start..];
        Self(match rest.first_chunk() {
            Some(&eight) => u64::from_le_bytes(eight),
            None => (rest.iter().rev()).fold(0, |block, &byte| block << 8 | u64::from(byte)),
        })
    }

    /// Counts the leading bytes that lie in one of `ranges`, which must be ASCII. Returns that
    /// count, and the block with all later bytes set to zero.
    #[inline(always)]
    pub(crate) fn leading(self, ranges: &[RangeInclusive<u8>]) -> (usize, Self) {
        // In the result, a byte has its top bit set if its lower seven bits were at least `least`.
        let at_least = |least: u8| (self.0 | TOP_BITS) - ONES * u64::from(least);
        let within = ranges.iter().fold(0, |any, range| {
            any | (at_least(*range.start()) & !at_least(range.end() + 1))
        });
        let others = (!within | self.0) & TOP_BITS;
        let first_other = (others & others.wrapping_neg()) >> 7;
        let kept = Self(self.0 & first_other.wrapping_sub(1));
        (others.trailing_zeros() as usize / 8, kept)
    }
}

/// Returns the first position from `start` that is not printable ASCII, or else the length of
/// `bytes`.
#[inline]
pub(super) fn skip_printable(bytes: &[u8], mut start: usize) -> usize {
    loop {
        match Block::at(bytes, start).leading(&[b' '..=b'~']) {
            (8, _) => start += 8,
            (length, _) => return start + length,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_classify_every_byte_at_every_position() {
        for (length, byte) in (1..=18).flat_map(|n| (0..=255).map(move |byte| (n, byte))) {
            for place in 0..length {
                let mut bytes = vec![b'x'; length];
                bytes[place] = byte;
                let end = |passes: bool| if passes { length } else { place };
                let is_printable = matches!(byte, b' '..=b'~');
                assert_eq!(skip_printable(&bytes, place / 2), end(is_printable));
                let (count, kept) = Block::at(&bytes, 0).leading(&[b'0'..=b'9', b'a'..=b'z']);
                assert_eq!(count, end(matches!(byte, b'0'..=b'9' | b'a'..=b'z')).min(8));
                assert_eq!(kept.0, Block::at(&bytes[..count], 0).0);
            }
        }
    }
}
