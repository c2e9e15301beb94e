//! The facts about integers that an argument may cite. `lemmas.txt` states them.

use std::sync::LazyLock;

use super::logic::{Prop, Sum};
use super::lower::{Lowering, State};
use crate::term::Cond;
use crate::{Failure, Game, Limits};

/// Its conditions read its variables as slots.
#[derive(Debug)]
pub struct Lemma {
    pub name: &'static str,
    pub variables: Vec<&'static str>,
    /// A game whose piles are the variables.
    pub scope: Game,
    pub condition: Cond,
    pub conclusion: Cond,
}

pub static LEMMAS: LazyLock<Vec<Lemma>> = LazyLock::new(|| {
    let lines =
        include_str!("lemmas.txt").lines().filter(|it| !it.is_empty() && !it.starts_with('#'));
    lines.map(|line| read(line).expect("the tests read every lemma")).collect()
});

fn read(line: &'static str) -> Option<Lemma> {
    let (head, statement) = line.split_once(':')?;
    let (name, variables) = head.split_once(' ')?;
    let (variables, limits) = (Vec::from_iter(variables.split(' ')), Limits::default());
    let scope = Game::read(&format!("pile {}", variables.join("\npile ")), &limits).ok()?;
    let (condition, conclusion) = statement.split_once("=>")?;
    let condition = scope.read_condition(condition, &limits).ok()?;
    let conclusion = scope.read_condition(conclusion, &limits).ok()?;
    Some(Lemma { name, variables, scope, condition, conclusion })
}

impl Lemma {
    pub fn named(name: &str) -> Option<&'static Lemma> {
        LEMMAS.iter().find(|lemma| lemma.name == name)
    }

    /// The condition and the conclusion, with a term for each variable.
    pub fn of(&self, terms: &[Sum], lowering: &mut Lowering) -> Result<(Prop, Prop), Failure> {
        let at = State::of(terms.to_vec());
        let both = |me: &mut Lowering| {
            Ok((me.condition(&self.condition, &at)?, me.condition(&self.conclusion, &at)?))
        };
        Ok(lowering.soundly(both)?.0)
    }
}
