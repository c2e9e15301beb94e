//! The list of kinds. Each has a folder with its certificate's data and its checker, whose facts
//! are a [`Theorem`].

pub mod argument;
pub mod automatic;
pub mod finite;
pub mod grundy;
mod parallel;
pub mod periodic;
mod repeats;
pub mod scores;
mod terms;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::theorem::Theorem;
use crate::{Failure, Game, Inapplicable, Limits};

/// What errors call the rules that a certificate carries.
pub const CERTIFICATE_RULES: &str = "the certificate's rules";

/// The claims of a certificate, and the evidence for them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Proof {
    Periodic(Arc<periodic::certificate::Strategy>),
    PeriodicTable(Arc<periodic::certificate::Table>),
    Finite(finite::certificate::Finite),
    FiniteBox(Arc<finite::dense::certificate::Dense>),
    FiniteScores(Arc<scores::certificate::Scores>),
    Automatic(Arc<automatic::certificate::Automatic>),
    Grundy(Arc<grundy::certificate::Grundy>),
    Argument(Arc<argument::certificate::Argument>),
}

/// What the checker learnt on the way to accepting a proof.
#[derive(Debug)]
pub enum Facts {
    Periodic(Box<periodic::Facts>),
    Finite(Box<finite::Listing>),
    FiniteBox(Box<finite::dense::Facts>),
    Scores(Box<scores::Facts>),
    Automatic(Box<automatic::Facts>),
    Grundy(grundy::Facts),
    Argument(Box<argument::Facts>),
}

impl Proof {
    pub fn kind(&self) -> &'static str {
        match self {
            Proof::Periodic(_) | Proof::PeriodicTable(_) => "periodic",
            Proof::Finite(_) | Proof::FiniteBox(_) | Proof::FiniteScores(_) => "finite",
            Proof::Automatic(_) => "automatic",
            Proof::Grundy(_) => "grundy",
            Proof::Argument(_) => "argument",
        }
    }

    pub(crate) fn check(&self, game: &Game, limits: &Limits) -> Result<Facts, Failure> {
        // No other checker looks at what a move earns.
        match (self, game.has_scores()) {
            (Proof::FiniteScores(_), false) => return Err(Inapplicable::NoScores.into()),
            (Proof::FiniteScores(_), true) | (_, false) => {}
            (_, true) => return Err(Inapplicable::HasScores.into()),
        }
        Ok(match self {
            Proof::FiniteScores(it) => Facts::Scores(scores::check(game, it, limits)?.into()),
            Proof::Periodic(it) => {
                Facts::Periodic(periodic::check_strategy(game, it, limits)?.into())
            }
            Proof::PeriodicTable(it) => {
                Facts::Periodic(periodic::check_table(game, it, limits)?.into())
            }
            Proof::Finite(it) => Facts::Finite(finite::check(game, it, limits)?.into()),
            Proof::FiniteBox(it) => {
                Facts::FiniteBox(finite::dense::check(game, it, limits)?.into())
            }
            Proof::Automatic(it) => Facts::Automatic(automatic::check(game, it, limits)?.into()),
            Proof::Grundy(it) => Facts::Grundy(grundy::check(game, it, limits)?),
            Proof::Argument(it) => Facts::Argument(argument::check(game, it, limits)?.into()),
        })
    }
}

impl Facts {
    pub(crate) fn theorem(&self) -> &dyn Theorem {
        match self {
            Facts::Periodic(facts) => &**facts,
            Facts::Finite(listing) => &**listing,
            Facts::FiniteBox(facts) => &**facts,
            Facts::Scores(facts) => &**facts,
            Facts::Automatic(facts) => &**facts,
            Facts::Grundy(facts) => facts,
            Facts::Argument(facts) => &**facts,
        }
    }
}
