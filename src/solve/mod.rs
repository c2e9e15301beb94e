//! Finds certificates. Nothing here is trusted: whatever it finds goes through the checker.

pub mod budget;
pub mod cube;
pub mod paths;
pub mod retrograde;
pub mod schedule;
pub mod vector;

use std::ops::RangeInclusive;

use kernel::certificate::{Certificate, Proof};
use kernel::{
    Checked, Diagnostic, Failure, Game, Int, Limits, Position, Referee, Remedy, comma_separated,
};

pub use crate::kinds::Method;
pub use schedule::{Aim, Obstacle};

/// How much the certificate should hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Detail {
    /// Only what the claims need; but a strategy too long for anyone to read may be packed.
    #[default]
    Pruned,
    /// Only what the claims need, with every case spelled out however many there are.
    AllCases,
    /// The value of every position.
    Complete,
    /// Whatever is quickest, since only the verdict will be read.
    Verdict,
}

/// How to solve a game. Start from `Request::default()`, and set what you need.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Request {
    /// `None` proves as much as it can.
    pub method: Option<Method>,
    /// Seek a theorem with the full budget, even where the start alone is settled in a moment.
    pub thorough: bool,
    /// The params for every value of which one theorem is wanted.
    pub for_all: Vec<String>,
    /// How much the certificate should hold.
    pub detail: Detail,
    /// Bounds on the work, and the effort of the search.
    pub limits: Limits,
    /// A finite certificate must list its positions, with their moves and lengths.
    pub(crate) listed: bool,
    /// Past the starts, play is not followed from a position with a move that wins at once.
    pub(crate) stops_at_wins: bool,
}

#[derive(Debug)]
pub struct Solution {
    pub checked: Checked,
    /// Why only the given start is settled, where more was tried.
    pub obstacle: Option<Obstacle>,
    /// What the search did, for whoever asks. These are not results.
    pub log: Vec<String>,
}

/// Proves as much as it can with the method asked for: all starts, or else the given one.
pub fn solve(game: &Game, request: &Request) -> Result<Solution, Failure> {
    let start = Referee::new(game, &request.limits).given_start()?;
    if !request.for_all.is_empty() {
        crate::kinds::scores::refuse(game, "a theorem for every value of a param")?;
        if !request.allows(Method::Argument) {
            return Err(Failure::malformed("only an argument can hold for every value of a param"));
        }
        let mut log = Vec::new();
        let checked = crate::kinds::argument::search::for_all(game, request, &mut log)?;
        return Ok(Solution { checked, obstacle: None, log });
    }
    let starts = start.as_ref().map(Starts::only);
    schedule::schedule(game, start.as_ref(), starts.as_ref(), Aim::Theorem, request)
}

/// Some starts, which may be too many to hold.
pub struct Starts<'a> {
    /// At least as many as there are.
    pub count: Int,
    /// The sizes that each pile or heap has among them.
    pub sizes: Vec<RangeInclusive<Int>>,
    /// Runs through them, as often as it is called.
    pub each: Box<dyn Fn() -> Positions<'a> + 'a>,
}

pub type Positions<'a> = Box<dyn Iterator<Item = Result<Position, Failure>> + 'a>;

impl<'a> Starts<'a> {
    pub fn only(start: &'a Position) -> Starts<'a> {
        Starts {
            count: Int::ONE,
            sizes: start.values.iter().map(|size| size.clone()..=size.clone()).collect(),
            each: Box::new(|| Box::new([Ok(start.clone())].into_iter())),
        }
    }

    pub fn largest(&self) -> Int {
        self.sizes.iter().map(|sizes| sizes.end().clone()).fold(Int::ZERO, Int::max)
    }
}

/// Settles other starts than the game's own, which plays no part.
pub fn solve_starts(
    game: &Game,
    starts: Option<&Starts>,
    aim: Aim,
    request: &Request,
) -> Result<Solution, Failure> {
    schedule::schedule(&without_start(game), None, starts, aim, request)
}

pub fn without_start(game: &Game) -> Game {
    let mut game = game.clone();
    for pile in game.piles.iter_mut().chain(&mut game.heaps) {
        pile.start.clear();
        pile.start_values.clear();
    }
    game
}

/// A start for only some piles would be ignored, which is never what was meant.
pub fn require_whole_start(game: &Game) -> Result<(), Failure> {
    let missing: Vec<_> = game.piles.iter().filter(|pile| pile.start.is_empty()).collect();
    let Some(first) = missing.first().filter(|_| missing.len() < game.piles.len()) else {
        return Ok(());
    };
    let names = comma_separated(missing.iter().map(|pile| format!("`{}`", pile.name)));
    let help = "give every pile a start, or give none";
    let message = format!("some piles have a start, but there is none for {names}");
    Err(Diagnostic::new(message)
        .at(&game.source, first.span)
        .help(help)
        .remedy(Remedy::GiveStart)
        .into())
}

impl Request {
    pub(crate) fn allows(&self, method: Method) -> bool {
        self.method.is_none_or(|asked| asked == method)
    }
}

/// Puts a proof before the checker, which reads the rules afresh from their text.
pub fn certify(game: &Game, proof: Proof, request: &Request) -> Result<Checked, Failure> {
    kernel::progress::stage("checking the certificate");
    crate::opening::check(Certificate::new(&game.to_string(), proof), Some(game), &request.limits)
}

pub fn unsolved(reason: impl Into<String>) -> Failure {
    Failure::unsolved(Diagnostic::new(reason))
}

pub fn no_starts() -> Failure {
    Failure::malformed("`assume` excludes every start, so there is nothing to prove")
}
