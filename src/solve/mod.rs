//! Finds certificates. Nothing here is trusted: whatever it finds goes through the checker.

pub mod graph;
mod periodic;

use crate::certificate::{Certificate, Proof};
use crate::check::{Checked, Failure, check};
use crate::rules::{Diagnostic, Game, Limits, Referee};

/// A kind of certificate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Periodic,
    Automatic,
    Grundy,
    Finite,
}

/// How much the certificate should hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Detail {
    /// Only what the claims need; but a strategy too long for anyone to read may be packed.
    #[default]
    Pruned,
    /// Only what the claims need, with every case spelled out however many there are.
    AllCases,
    /// The value of every position.
    Complete,
}

#[derive(Clone, Debug, Default)]
pub struct Request {
    /// `None` proves as much as it can.
    pub method: Option<Method>,
    pub detail: Detail,
    pub limits: Limits,
}

#[derive(Debug)]
pub struct Solution {
    pub checked: Checked,
    /// What the search did, for whoever asks. These are not results.
    pub log: Vec<String>,
}

pub fn solve(game: &Game, request: &Request) -> Result<Solution, Failure> {
    let start = Referee::new(game, &request.limits).given_start()?;
    let mut log = Vec::new();
    let proof = match request.method {
        None | Some(Method::Periodic) => periodic::solve(game, start.as_ref(), request, &mut log)?,
        Some(_) => return Err(unsolved("only periodic games can be solved so far")),
    };
    Ok(Solution { checked: certify(game, proof, &request.limits)?, log })
}

/// Puts a proof before the checker, which reads the rules afresh from their text.
fn certify(game: &Game, proof: Proof, limits: &Limits) -> Result<Checked, Failure> {
    check(Certificate::new(&game.to_string(), proof), Some(game), limits)
}

fn unsolved(reason: impl Into<String>) -> Failure {
    Failure::Unsolved(Box::new(Diagnostic::new(reason)))
}
