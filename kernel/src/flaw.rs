//! Every reason for rejecting a certificate, and its words.

use std::fmt;

use crate::automata::Numeration;
use crate::certificate::Goal;
use crate::{Failure, Rejection};

/// Moves, positions and expressions are held as they are shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// With the first difference.
    OtherGame(String),
    Inapplicable(Inapplicable),
    NoClaims,
    StartUnsettled,
    ZeroPeriod,
    BadResidue,
    UnknownMove(String),
    UnknownMemory(String),
    MisplacedTurn,
    Repeated(Part),
    Unused(Part),
    Misdescribed(Part),
    Empty,
    /// With the other class.
    Overlap(String),
    WrongLength,
    NotAPosition,
    OutOfOrder,
    Missing,
    LeavesTheBox,
    NoAnswer,
    Illegal(String),
    NotSafe {
        position: String,
        goal: Goal,
    },
    BadEnd {
        position: String,
        goal: Goal,
    },
    RankDoesNotFall,
    NegativeRank,
    RulesInError,
    /// With what is wrong with the text.
    Unreadable(String),
    UnknownLemma,
    DoesNotFollow,
    BadShape(BadShape),
    WrongValue(WrongValue),
}

/// Why a kind of certificate can say nothing about these rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Inapplicable {
    OnHeaps,
    NotOnHeaps,
    Partisan,
    NotNormalPlay,
    /// With the obstacle to proving that the rules repeat.
    NoRepetition(String),
    AddsToPile(String),
    DoesNotShrink(String),
    ThreeHeaps,
    OtherCode {
        code: String,
        left: String,
    },
    SignedMemory(String),
    NotLinear(String),
    OtherNumeration {
        term: String,
        needed: Numeration,
    },
    BeyondArgument(String),
    NotFree(String),
    FixedLength,
    HasScores,
    NoScores,
}

/// A part of a certificate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    Memory,
    Condition(String),
    Claim,
    Case(String),
    Reply(String),
    Move,
    Opening,
    Hint,
    Invariant,
    LosingPositions,
    LosingStarts,
    WinningMove,
    Step,
}

/// How a rank or an automaton is ill formed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadShape {
    RankLength,
    MissingTransition,
    UnknownState,
    AcceptingOutOfOrder,
    ReadsLeadingZeros,
    Axes,
    Ray,
}

/// Why a position or a heap does not have the value that is claimed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WrongValue {
    OtherResult,
    // In a list of positions.
    Inexact,
    MoveConcedes,
    MoveGains,
    HasWinningMove,
    NotBestLength,
    // In a periodic table.
    LostAndDrawn,
    LostButEscapes,
    WonWithoutMove,
    DrawnButWins,
    DrawnWithoutMove,
    // In automata.
    LosingOutsideInvariant,
    LeavesInvariant,
    LosingButWins,
    WinningWithoutMove,
    // Among nim values.
    ReachesItself,
    MissesSmaller,
    // Among scores.
    PointsAfterTheEnd,
    LeadNotReached,
    OtherTotals,
}

impl Flaw {
    pub fn at(self, place: impl Into<String>) -> Failure {
        Failure::Rejected(Rejection { place: place.into(), flaw: self })
    }
}

impl From<Inapplicable> for Failure {
    fn from(why: Inapplicable) -> Failure {
        Flaw::Inapplicable(why).at("the rules")
    }
}

impl From<WrongValue> for Flaw {
    fn from(why: WrongValue) -> Flaw {
        Flaw::WrongValue(why)
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let aim = |goal: &Goal| if *goal == Goal::Win { "a win" } else { "a win or a draw" };
        match self {
            Flaw::OtherGame(how) => write!(f, "the certificate is for another game: {how}"),
            Flaw::Inapplicable(why) => write!(f, "this kind of certificate does not apply: {why}"),
            Flaw::NoClaims => write!(f, "nothing is claimed"),
            Flaw::StartUnsettled => write!(f, "the claims do not settle who wins"),
            Flaw::ZeroPeriod => write!(f, "it must be at least 1"),
            Flaw::BadResidue => write!(f, "the residue must be `from` modulo the period"),
            Flaw::UnknownMove(label) => write!(f, "{label:?} is not a move of this game"),
            Flaw::UnknownMemory(name) => write!(f, "{name:?} is not a memory of this game"),
            Flaw::MisplacedTurn => write!(f, "`turn` is given where it matters, and only there"),
            Flaw::Repeated(part) => write!(f, "{part} is given twice"),
            Flaw::Unused(part) => write!(f, "{part} never applies"),
            Flaw::Misdescribed(part) => write!(f, "the description of {part} is wrong here"),
            Flaw::Empty => write!(f, "it holds no position that can arise"),
            Flaw::Overlap(other) => write!(f, "the position is also in {other}"),
            Flaw::WrongLength => write!(f, "it does not have one entry for each size"),
            Flaw::NotAPosition => write!(f, "it does not give a position of this game"),
            Flaw::OutOfOrder => write!(f, "the positions must be distinct and in increasing order"),
            Flaw::Missing => write!(f, "it can arise, but the certificate leaves it out"),
            Flaw::LeavesTheBox => write!(
                f,
                "the rules fail or give a draw here, or a move leads to no earlier position of the table"
            ),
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
            Flaw::Unreadable(why) => write!(f, "it cannot be read: {why}"),
            Flaw::UnknownLemma => write!(f, "no lemma has this name and so many variables"),
            Flaw::DoesNotFollow => {
                write!(f, "it does not follow from the rules and the lemmas cited")
            }
            Flaw::BadShape(shape) => write!(f, "it must be so that {}", shape.rule()),
            Flaw::WrongValue(why) => write!(f, "its value is wrong: {}", why.words()),
        }
    }
}

impl fmt::Display for Inapplicable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::HasScores => write!(f, "the game has scores"),
            Self::NoScores => write!(f, "the game has no scores"),
            Self::OnHeaps => write!(f, "the game is played on heaps"),
            Self::NotOnHeaps => write!(f, "the game is not played on heaps"),
            Self::Partisan => write!(f, "the rules tell the two players apart"),
            Self::NotNormalPlay => write!(f, "the player who cannot move does not lose"),
            Self::NoRepetition(obstacle) => f.write_str(obstacle),
            Self::AddsToPile(label) => write!(f, "`{label}` adds to the pile"),
            Self::DoesNotShrink(label) => write!(f, "`{label}` does not shrink the heap"),
            Self::ThreeHeaps => write!(f, "a move leaves more than two heaps"),
            Self::OtherCode { code, left } => {
                write!(f, "the rules and the code {code} differ on leaving {left}")
            }
            Self::SignedMemory(name) => {
                write!(f, "`{name}` may be negative, so it has no digits to read")
            }
            Self::BeyondArgument(term) => write!(f, "an argument cannot reason about `{term}`"),
            Self::FixedLength => write!(f, "the number of piles is not a free param"),
            Self::NotFree(term) => write!(f, "`{term}` cannot take every value"),
            Self::NotLinear(term) => write!(f, "`{term}` is not linear"),
            Self::OtherNumeration { term, needed } => {
                write!(f, "`{term}` needs the numeration \"{needed}\"")
            }
        }
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Memory => write!(f, "its memory"),
            Self::Condition(name) => write!(f, "`{name}`, or one of its values,"),
            Self::Claim => write!(f, "a claim for this player"),
            Self::Case(label) => write!(f, "the case `{label}`"),
            Self::Reply(label) => write!(f, "the reply to `{label}`"),
            Self::Move => write!(f, "the move"),
            Self::Opening => write!(f, "the opening"),
            Self::Hint => write!(f, "the hint"),
            Self::Invariant => write!(f, "the invariant"),
            Self::LosingPositions => write!(f, "the losing positions"),
            Self::LosingStarts => write!(f, "the losing starts"),
            Self::Step => write!(f, "the step, in this place,"),
            Self::WinningMove => write!(f, "the winning move"),
        }
    }
}

impl BadShape {
    fn rule(self) -> &'static str {
        match self {
            Self::RankLength => {
                "every mode has as many parts, each with a number for each track and a constant"
            }
            Self::MissingTransition => {
                "there is a state, and each has a transition for each combination of digits"
            }
            Self::Axes => {
                "each pile and memory has one axis, as has a turn that matters, and `along` is not the turn's"
            }
            Self::Ray => {
                "a ray has an amount for each pile, fits the box, and runs only along axes that rise from 0 and do not come after that of the rows"
            }
            Self::UnknownState => "every state that is named exists",
            Self::AcceptingOutOfOrder => "the accepting states are in increasing order",
            Self::ReadsLeadingZeros => "leading zeros leave it in state 0",
        }
    }
}

impl WrongValue {
    pub(crate) fn at(self, place: impl Into<String>) -> Failure {
        Flaw::WrongValue(self).at(place)
    }

    fn words(self) -> &'static str {
        match self {
            Self::OtherResult => "the game is over, with another result",
            Self::Inexact => "a complete certificate gives exact values",
            Self::MoveConcedes => "the strategy's move leaves the opponent too much",
            Self::MoveGains => "this move gives the mover more than the row admits",
            Self::HasWinningMove => "it is marked as lost, but a move leaves a lost position",
            Self::NotBestLength => "its rank is not the length of best play",
            Self::LostAndDrawn => "a position is both lost and drawn",
            Self::LostButEscapes => {
                "it is marked lost, but not every move leads to a smaller won position"
            }
            Self::WonWithoutMove => {
                "it is marked won, but no move leads to a smaller lost position"
            }
            Self::DrawnButWins => "it is marked drawn, but a move leads to a lost position",
            Self::DrawnWithoutMove => "it is marked drawn, but no move leads to a drawn position",
            Self::LosingOutsideInvariant => "it is losing, but outside the invariant",
            Self::LeavesInvariant => "a move leaves the invariant",
            Self::LosingButWins => "it is losing, but a move leads to a losing position",
            Self::WinningWithoutMove => {
                "it is winning, but no move leads to a losing position of lower rank"
            }
            Self::PointsAfterTheEnd => "the game is over, so no points are left to earn",
            Self::LeadNotReached => "no move gives the mover so great a lead",
            Self::OtherTotals => "the first best move gives other totals",
            Self::ReachesItself => "a move reaches the same nim value",
            Self::MissesSmaller => "no move reaches one of the smaller nim values",
        }
    }
}
