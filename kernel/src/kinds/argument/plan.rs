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
pub enum Claim {
    Positions(Positions),
    /// The replies read `smaller` as their first local.
    Heaps {
        value: Num,
        smaller: Name,
    },
    /// The replies and the exits read the witnesses as their first locals.
    Totals(Totals),
}

/// The fields are those of [`certificate::Piles`]. There is at least one total.
#[derive(Clone, Debug)]
pub struct Totals {
    pub totals: Vec<(Num, Name)>,
    pub facts: Vec<Cond>,
    pub safe: Cond,
    pub stuck: Option<Cond>,
    pub exits: Vec<Play>,
    pub measure: Num,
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

/// It must be one that the game does not use.
fn require_name(game: &Game, name: &Name, field: &str, limits: &Limits) -> Result<(), Failure> {
    match game.read_numbers(name, std::slice::from_ref(name), limits).map_err(unreadable(name))?[..]
    {
        [Num::Local(_)] => Ok(()),
        _ => Err(Flaw::Unreadable("it is not a name".into()).at(field)),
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
        if let Some(it) = &part.piles {
            if part.positions.is_some() || part.heaps.is_some() || it.totals.is_empty() {
                let flaw =
                    Flaw::Unreadable("it needs a total, and no other claim beside it".into());
                return Err(flaw.at("`piles`"));
            }
            let names = Vec::from_iter(it.totals.iter().map(|it| Name::from(&*it.witness)));
            for name in &names {
                require_name(game, name, "`witness`", limits)?;
            }
            let totals = it.totals.iter().map(|it| number(&it.total));
            let totals = Totals {
                totals: totals
                    .zip(&names)
                    .map(|(it, name)| Ok((it?, name.clone())))
                    .collect::<Result<_, Failure>>()?,
                facts: it.facts.iter().map(condition).collect::<Result<_, _>>()?,
                safe: condition(&it.safe)?,
                stuck: optional(&it.stuck)?,
                exits: plays(&it.exits, &names)?,
                measure: number(&it.measure)?,
            };
            return Ok(Plan {
                when,
                replies: plays(&part.replies, &names)?,
                claim: Claim::Totals(totals),
            });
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
                require_name(game, &smaller, "`smaller`", limits)?;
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
