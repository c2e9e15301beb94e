//! Certificate to [`Checked`], or a rejection with its reason.
//!
//! Trusted. It imports only `rules` and `certificate`, and derives every legal move from the rules
//! text inside the certificate.

pub mod automatic;
pub mod console;
mod failure;
pub mod finite;
pub mod grundy;
mod parallel;
pub mod periodic;
#[cfg(feature = "solver")]
mod questions;
mod repeats;
pub mod standalone;
mod statement;

use crate::certificate::{Certificate, Goal, Number, Proof, Side};
use crate::rules::{Game, Int, Label, Limit, Limits, Player, Position, Referee, Value};

pub use failure::{Failure, Flaw, Rejection};

/// Who wins from a start when both play their best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Winner {
    /// The player who makes the first move wins.
    First,
    /// The other player wins.
    Second,
    /// Neither can force a win.
    Draw,
}

impl Winner {
    /// The winner of a start that has this value for the first player.
    pub(crate) fn of_start(value: Value) -> Winner {
        match value {
            Value::Win => Winner::First,
            Value::Loss => Winner::Second,
            Value::Draw => Winner::Draw,
        }
    }
}

/// What was established about the start that the rules give.
#[derive(Clone, Debug)]
pub struct Verdict {
    pub start: Position,
    pub winner: Winner,
    /// A first move that wins, or that holds the draw, unless the game is over at once.
    pub opening: Option<Label>,
}

/// What the checker learnt on the way, for each kind of certificate.
#[derive(Debug)]
pub enum Facts {
    Periodic(Box<periodic::Facts>),
    Finite(Box<finite::Listing>),
    Automatic(Box<automatic::Facts>),
    Grundy(grundy::Facts),
}

/// A certificate that the checker has accepted. Nothing else can make one.
#[derive(Debug)]
pub struct Checked {
    game: Game,
    certificate: Certificate,
    verdict: Option<Verdict>,
    facts: Facts,
}

impl Checked {
    /// The rules, as read from the certificate.
    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn certificate(&self) -> &Certificate {
        &self.certificate
    }

    /// `None` when the rules give no start.
    pub(crate) fn verdict(&self) -> Option<&Verdict> {
        self.verdict.as_ref()
    }

    pub(crate) fn facts(&self) -> &Facts {
        &self.facts
    }

    /// Who wins from the start that the rules give, if they give one.
    pub fn winner(&self) -> Option<Winner> {
        self.verdict.as_ref().map(|verdict| verdict.winner)
    }

    /// Whether the winner is established for every start.
    pub fn settles_all_starts(&self) -> bool {
        match &self.facts {
            Facts::Periodic(facts) => facts.winners.settles_all(),
            Facts::Automatic(facts) => facts.starts.are_all,
            Facts::Grundy(facts) => facts.repeats.is_some(),
            Facts::Finite(_) => false,
        }
    }

    /// The value, for the player to move, of a position that play reaches from a settled start.
    /// `None` unless the certificate is a complete one.
    pub(crate) fn value(&self, position: &Position) -> Option<Value> {
        match &self.facts {
            Facts::Periodic(facts) => facts.value(position),
            Facts::Finite(listing) if listing.complete => {
                listing.marks[listing.find(position)?].value()
            }
            Facts::Finite(_) => None,
            Facts::Automatic(facts) => facts.value(position).filter(|_| facts.complete),
            Facts::Grundy(facts) => facts.value(position),
        }
    }

    /// Whether the certificate values every position that play can reach from its starts.
    pub(crate) fn is_complete(&self) -> bool {
        match &self.facts {
            Facts::Periodic(facts) => matches!(facts.evidence, periodic::Evidence::Table(_)),
            Facts::Finite(listing) => listing.complete,
            Facts::Automatic(facts) => facts.complete,
            Facts::Grundy(_) => true,
        }
    }
}

/// Checks a certificate. With `expected`, it must also be for that game, with the same start.
pub fn check(
    certificate: Certificate,
    expected: Option<&Game>,
    limits: &Limits,
) -> Result<Checked, Failure> {
    let game = Game::read(&certificate.rules.join("\n"), &[], limits)
        .map_err(|error| Failure::from(error).in_text("the certificate's rules"))?;
    if let Some(difference) = expected.and_then(|expected| expected.difference(&game)) {
        return Err(Flaw::OtherGame(difference).at("the rules"));
    }
    let start = Referee::new(&game, limits).given_start()?;
    let (facts, verdict) = match &certificate.proof {
        Proof::Periodic(strategy) => periodic::check_strategy(&game, strategy, start, limits)?,
        Proof::PeriodicTable(table) => periodic::check_table(&game, table, start, limits)?,
        Proof::Finite(finite) => finite::check(&game, finite, start, limits)?,
        Proof::Automatic(automatic) => automatic::check(&game, automatic, start, limits)?,
        Proof::Grundy(grundy) => grundy::check(&game, grundy, start, limits)?,
    };
    Ok(Checked { game, certificate, verdict, facts })
}

/// Counts steps against the limit on moves.
struct Effort<'a> {
    limits: &'a Limits,
    spent: usize,
}

impl Effort<'_> {
    #[inline]
    fn spend(&mut self, steps: usize) -> Result<(), Failure> {
        self.spent = self.spent.saturating_add(steps);
        Ok(self.limits.allow(Limit::Moves, self.spent)?)
    }
}

impl From<Side> for Player {
    fn from(side: Side) -> Player {
        match side {
            Side::First => Player::First,
            Side::Second => Player::Second,
        }
    }
}

impl From<Player> for Side {
    fn from(player: Player) -> Side {
        match player {
            Player::First => Side::First,
            Player::Second => Side::Second,
        }
    }
}

/// The least value that meets the goal.
impl From<Goal> for Value {
    fn from(goal: Goal) -> Value {
        match goal {
            Goal::Win => Value::Win,
            Goal::NotLose => Value::Draw,
        }
    }
}

impl From<&Int> for Number {
    fn from(value: &Int) -> Number {
        Number::from_decimal(value.to_string())
    }
}

/// The value of a number in a certificate.
pub fn integer(number: &Number, limits: &Limits) -> Result<Int, Failure> {
    match number {
        Number::Plain(value) => Ok(Int::from(*value)),
        Number::Digits(digits) => {
            limits.allow(Limit::Digits, digits.trim_start_matches('-').len())?;
            Int::parse(digits).ok_or_else(|| Failure::malformed("a number is malformed"))
        }
    }
}

/// The move that a label in a certificate names.
fn label(game: &Game, text: &str, limits: &Limits) -> Result<Result<Label, Flaw>, Failure> {
    limits.allow(Limit::Digits, text.split(' ').skip(1).map(str::len).max().unwrap_or(0))?;
    Ok(game.parse_label(text).ok_or_else(|| Flaw::UnknownMove(text.to_string())))
}

/// A certificate says whose turn it is exactly when the rules care.
fn turn(game: &Game, side: Option<Side>) -> Result<Player, Flaw> {
    if side.is_some() != game.is_partisan() {
        return Err(Flaw::MisplacedTurn);
    }
    Ok(side.map_or(Player::First, Into::into))
}
