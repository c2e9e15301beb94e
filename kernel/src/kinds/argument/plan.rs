//! A part of an argument with its expressions read.

use super::certificate;
use crate::term::{Cond, Name, Node, Num};
use crate::{Error, Failure, Flaw, Game, Inapplicable, Limits, Play};

#[derive(Clone, Debug)]
pub struct Plan {
    pub when: Option<Cond>,
    pub replies: Vec<Play>,
    pub claim: Claim,
}

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "there are few")]
pub enum Claim {
    Positions(Positions),
    /// The replies read `smaller` as their first local.
    Heaps {
        value: Num,
        smaller: Name,
    },
}

/// The fields are those of [`certificate::Positions`].
#[derive(Clone, Debug)]
pub struct Positions {
    pub theorem: Cond,
    pub invariant: Option<Cond>,
    pub safe: Vec<Cond>,
    pub answered: Option<Cond>,
    pub stuck: Option<Cond>,
    pub exits: Vec<Play>,
    pub measure: Num,
    pub rounds: bool,
}

/// A text that cannot be read makes the certificate wrong, not its rules.
pub(super) fn unreadable(text: &str) -> impl Fn(Box<Error>) -> Failure {
    move |error| match *error {
        Error::Rules(why) => Flaw::Unreadable(why.message).at(crate::syntax::quote(text)),
        _ => error.into(),
    }
}

impl Plan {
    pub fn read(part: &certificate::Part, game: &Game, limits: &Limits) -> Result<Plan, Failure> {
        let condition = |text: &String| game.read_condition(text, limits).map_err(unreadable(text));
        let optional = |text: &Option<String>| text.as_ref().map(condition).transpose();
        let number = |text: &String| game.read_number(text, limits).map_err(unreadable(text));
        let plays = |all: &[String], locals: &[Name]| -> Result<Vec<Play>, Failure> {
            all.iter()
                .map(|it| game.read_play_with(it, locals, limits).map_err(unreadable(it)))
                .collect()
        };
        let when = optional(&part.when)?;
        if when.iter().map(Node::Cond).any(|it| it.reads_turn() || it.reads_slot(|_| true)) {
            return Err(Flaw::Unreadable("it may read only params".into()).at("`when`"));
        }
        let (claim, locals) = match (&part.positions, &part.heaps, &game.heaps) {
            (Some(it), None, None) => {
                let positions = Positions {
                    theorem: condition(&it.theorem)?,
                    invariant: optional(&it.invariant)?,
                    safe: it.safe.iter().map(condition).collect::<Result<_, _>>()?,
                    answered: optional(&it.answered)?,
                    stuck: optional(&it.stuck)?,
                    exits: plays(&it.exits, &[])?,
                    measure: number(&it.measure)?,
                    rounds: it.rounds,
                };
                (Claim::Positions(positions), Vec::new())
            }
            (None, Some(it), Some(_)) => {
                let smaller = Name::from(&*it.smaller);
                let read = game.read_numbers(&smaller, std::slice::from_ref(&smaller), limits);
                if !matches!(read.map_err(unreadable(&smaller))?[..], [Num::Local(_)]) {
                    return Err(Flaw::Unreadable("it is not a name".into()).at("`smaller`"));
                }
                (
                    Claim::Heaps { value: number(&it.value)?, smaller: smaller.clone() },
                    vec![smaller],
                )
            }
            (None, None, _) => return Err(Flaw::NoClaims.at("the argument")),
            (_, _, Some(_)) => return Err(Inapplicable::OnHeaps.into()),
            (_, _, None) => return Err(Inapplicable::NotOnHeaps.into()),
        };
        Ok(Plan { when, replies: plays(&part.replies, &locals)?, claim })
    }
}
