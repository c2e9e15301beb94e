//! What is wrong with a text, as data. The advice for each slip is worded outside the kernel.

use crate::Int;
use crate::term::Name;

#[derive(Clone, Debug)]
pub enum Slip {
    Foreign,
    /// With the bracket that is missing.
    Unclosed(&'static str),
    Unopened,
    Fraction,
    NumberWithLetters,
    LeadingZero,
    OpenQuote,
    Unprintable,
    /// What should have stood here, as the message names it, and the first word of the statement.
    Unexpected {
        wanted: String,
        statement: String,
    },
    SamePlayers,
    SwappedPlayers,
    Repeated,
    NotWithHeaps,
    LateDeclaration,
    NameTaken,
    NoPosition,
    BadBounds,
    SeveralEffects,
    TwoGains,
    WinnerWithScores,
    LeaveWithoutHeaps,
    NotAssignable,
    NegativeStart,
    SeveralNumbers,
    WrongCount,
    UsedTooEarly,
    /// With the names that are known.
    UnknownName(Vec<Name>),
    NotAParam,
    NotAnArray,
    NotAList,
    /// Two types, as the message names them.
    Mismatch {
        wanted: &'static str,
        found: &'static str,
    },
    /// An array where a number should be, with its first index.
    WholeArray(Int),
    TurnOutsidePlay,
    NoValue,
    BadCall {
        name: Name,
        is_variable: bool,
    },
    /// With the names of the moves.
    UnknownMove(Vec<Name>),
    /// With the variables of the move.
    WrongValues(Vec<Name>),
}
