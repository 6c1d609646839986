//! Names the settings that could get past an error or answer a warning.
//!
//! The library's messages mention no flag and no keyword argument. The command and the Python
//! package each turn a [`Remedy`] into a hint in their own terms.

/// A change of settings that may get past an error, or answer a warning.
///
/// ```
/// use soothsat::{Remedy, cards};
///
/// let error = cards::parse("1\nI -> one two\n".as_bytes()).next().unwrap().unwrap_err();
/// assert_eq!(error.remedies(), [Remedy::ExtraWords, Remedy::Lies]);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Remedy {
    /// Read every name exactly as it is written, with [`Syntax::Literal`](crate::Syntax::Literal).
    Literal,
    /// Allow words that no card explains, with
    /// [`Rule::ExtraWords`](crate::cards::Rule::ExtraWords).
    ExtraWords,
    /// Allow cards that have no word, with [`Rule::SilentCards`](crate::cards::Rule::SilentCards).
    SilentCards,
    /// Let the reading count as false, with [`Tolerance::lies`](crate::cards::Tolerance::lies).
    Lies,
    /// Read the input as one of two tables, since it looks like a table and not like cases.
    Tables,
    /// Say which column holds the keys.
    KeyColumn,
    /// Say which column of the left table holds the names.
    LeftColumn,
    /// Say which column of the right table holds the names.
    RightColumn,
    /// Name each table's key column, since the tables call it differently.
    OwnKeys,
    /// Read the first row as data, and not as a header.
    NoHeader,
    /// Read a word such as `NA` as a value, and not as an empty cell.
    Missing,
    /// Say which charset the text is in.
    Charset,
    /// Leave out the keys that only one table has.
    SharedKeys,
    /// Read the keys as times, and join those that lie within a window.
    Within,
    /// Give the shift between the clocks of the two logs.
    Shift,
    /// Say how the keys spell their times.
    TimeFormat,
    /// Let several names have one partner, as two spellings of one name should.
    Aliases,
}
