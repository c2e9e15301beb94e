//! Every way of not getting a theorem, and the exit code of each.

use std::fmt;

use crate::certificate::Goal;
use crate::{Diagnostic, Error, Exceeded};

#[derive(Clone, Debug)]
pub enum Failure {
    /// The certificate is well formed but wrong, or is for another game.
    Rejected(Rejection),
    /// The input cannot be read or is malformed, or the rules are in error.
    Malformed(Box<Diagnostic>),
    /// Standard input or output failed, which no text is to blame for.
    Stream(String),
    /// A limit that a flag raises was reached.
    Limit(Exceeded),
    /// There is no answer, for a reason other than one limit.
    Unsolved(Box<Diagnostic>),
}

#[derive(Clone, Debug)]
pub struct Rejection {
    /// The class, claim or position, and the move, where the argument fails.
    pub place: String,
    pub flaw: Flaw,
}

/// Moves and positions are held as they are shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flaw {
    OtherGame(String),
    OtherKind(String),
    NoClaims,
    StartUnsettled,
    ZeroPeriod,
    BadResidue,
    UnknownMove(String),
    UnknownMemory(String),
    MisplacedTurn,
    Repeated(String),
    Unused(String),
    Empty,
    Overlap(String),
    WrongLength,
    NotAPosition,
    OutOfOrder,
    Missing,
    NoAnswer,
    Illegal(String),
    NotSafe { position: String, goal: Goal },
    BadEnd { position: String, goal: Goal },
    RankDoesNotFall,
    NegativeRank,
    RulesInError,
    BadShape(&'static str),
    Misdescribed(&'static str),
    WrongValue(&'static str),
}

impl Flaw {
    pub fn at(self, place: impl Into<String>) -> Failure {
        Failure::Rejected(Rejection { place: place.into(), flaw: self })
    }
}

impl Failure {
    pub fn malformed(message: impl Into<String>) -> Failure {
        Diagnostic::new(message).into()
    }

    pub fn unsolved(diagnostic: Diagnostic) -> Failure {
        Failure::Unsolved(Box::new(diagnostic))
    }

    /// Names the text that a diagnostic points into, unless it is named already.
    pub fn in_text(mut self, origin: &str) -> Failure {
        if let Failure::Malformed(diagnostic) | Failure::Unsolved(diagnostic) = &mut self {
            diagnostic.origin.get_or_insert_with(|| origin.to_string());
        }
        self
    }

    pub fn exit_code(&self) -> u8 {
        match self {
            Failure::Rejected(_) => 1,
            Failure::Malformed(_) | Failure::Stream(_) => 2,
            Failure::Limit(_) | Failure::Unsolved(_) => 3,
        }
    }

    /// The word that opens the message.
    pub fn heading(&self) -> &'static str {
        match self {
            Failure::Rejected(_) => "rejected",
            Failure::Malformed(_) | Failure::Stream(_) => "error",
            Failure::Limit(_) | Failure::Unsolved(_) => "no answer",
        }
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Failure {
        Failure::Malformed(Box::new(diagnostic))
    }
}

impl From<Exceeded> for Failure {
    fn from(exceeded: Exceeded) -> Failure {
        Failure::Limit(exceeded)
    }
}

impl From<Box<Error>> for Failure {
    fn from(error: Box<Error>) -> Failure {
        match *error {
            Error::Rules(diagnostic) => diagnostic.into(),
            Error::Limit(exceeded) => exceeded.into(),
            Error::Beyond(diagnostic) => Failure::unsolved(diagnostic),
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Failure::Rejected(Rejection { place, flaw }) => write!(f, "{place}: {flaw}"),
            Failure::Malformed(diagnostic) | Failure::Unsolved(diagnostic) => diagnostic.fmt(f),
            Failure::Stream(message) => f.write_str(message),
            Failure::Limit(exceeded) => exceeded.fmt(f),
        }
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let aim = |goal: &Goal| if *goal == Goal::Win { "a win" } else { "a win or a draw" };
        match self {
            Flaw::OtherGame(how) => write!(f, "the certificate is for another game: {how}"),
            Flaw::OtherKind(why) => write!(f, "this kind of certificate does not apply: {why}"),
            Flaw::NoClaims => write!(f, "nothing is claimed"),
            Flaw::StartUnsettled => write!(f, "the claims do not settle who wins"),
            Flaw::ZeroPeriod => write!(f, "it must be at least 1"),
            Flaw::BadResidue => write!(f, "the residue must be `from` modulo the period"),
            Flaw::UnknownMove(label) => write!(f, "{label:?} is not a move of this game"),
            Flaw::UnknownMemory(name) => write!(f, "{name:?} is not a memory of this game"),
            Flaw::MisplacedTurn => write!(f, "`turn` is given where it matters, and only there"),
            Flaw::Repeated(what) => write!(f, "{what} is given twice"),
            Flaw::Unused(what) => write!(f, "{what} never applies"),
            Flaw::Empty => write!(f, "it holds no position that can arise"),
            Flaw::Overlap(other) => write!(f, "the position is also in {other}"),
            Flaw::WrongLength => write!(f, "it does not have one entry for each size"),
            Flaw::NotAPosition => write!(f, "it does not give a position of this game"),
            Flaw::OutOfOrder => write!(f, "the positions must be distinct and in increasing order"),
            Flaw::Missing => write!(f, "it can arise, but the certificate leaves it out"),
            Flaw::NoAnswer => write!(f, "the strategy has no move to make"),
            Flaw::Illegal(label) => write!(f, "the strategy's move `{label}` is not legal"),
            Flaw::NotSafe { position, goal } => {
                write!(f, "the position left, {position}, is not safe for {}", aim(goal))
            }
            Flaw::BadEnd { position, goal } => {
                write!(f, "the game ends at {position}, and not in {} for the strategy", aim(goal))
            }
            Flaw::RankDoesNotFall => write!(f, "the rank does not fall, so play might never end"),
            Flaw::NegativeRank => write!(f, "the rank is negative, so play might never end"),
            Flaw::RulesInError => {
                write!(f, "it is within the invariant, but the rules are in error there")
            }
            Flaw::BadShape(rule) => write!(f, "it must be so that {rule}"),
            Flaw::Misdescribed(what) => write!(f, "the description of {what} is wrong here"),
            Flaw::WrongValue(why) => write!(f, "its value is wrong: {why}"),
        }
    }
}
