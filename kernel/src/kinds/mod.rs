//! The list of kinds: a certificate goes to the checker of its kind, and comes back as a [`Checked`].

pub mod automatic;
pub mod finite;
pub mod grundy;
mod parallel;
pub mod periodic;
mod repeats;
mod statement;
mod terms;

use crate::certificate::{Certificate, Proof};
use crate::{Game, Limit, Limits, Referee};
use terms::{label, turn};

use crate::{Failure, Flaw};
use crate::{Verdict, Winner};
pub use terms::integer;

/// What errors call the rules that a certificate carries.
pub const CERTIFICATE_RULES: &str = "the certificate's rules";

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
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn certificate(&self) -> &Certificate {
        &self.certificate
    }

    /// `None` when the rules give no start.
    pub fn verdict(&self) -> Option<&Verdict> {
        self.verdict.as_ref()
    }

    pub fn facts(&self) -> &Facts {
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
}

/// Checks a certificate. With `expected`, it must also be for that game, with the same start.
pub fn check(
    certificate: Certificate,
    expected: Option<&Game>,
    limits: &Limits,
) -> Result<Checked, Failure> {
    let game = Game::read(&certificate.rules.join("\n"), &[], limits)
        .map_err(|error| Failure::from(error).in_text(CERTIFICATE_RULES))?;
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
