//! A Lean proof for all starts from an automatic certificate.
//!
//! The obligations are formulas in the statement's own terms (`marks`). They are decided here once
//! more, by automata (`formulas`, `atoms`, `functions`), and each construction is written out with
//! the hints that let the kernel verify it transition by transition (`steps`). The library that
//! makes those checks mean something is in the `.lean` files of this folder.

mod atoms;
mod claims;
mod declarations;
mod formulas;
mod functions;
mod glue;
mod machine;
mod marks;
mod packing;
mod reduce;
mod steps;

use std::fmt;

use kernel::automata::Numeration;
use kernel::kinds::automatic::Facts;

use crate::script::template::{needed_parts, part};
use crate::script::{Argument, Script};
use formulas::Prover;
use marks::Marks;
use steps::Steps;

/// The parts that a statement may need.
const READING: &str = include_str!("reading.lean");
const PLAY: &str = include_str!("play.lean");
const LIBRARY: [&str; 7] = [
    include_str!("digits.lean"),
    include_str!("functions.lean"),
    include_str!("fibonacci.lean"),
    include_str!("walks.lean"),
    include_str!("steps.lean"),
    include_str!("logic.lean"),
    include_str!("ranks.lean"),
];

/// The most transitions of one walk, which bounds the kernel's memory, and the most lookups in all,
/// which bounds its time.
const MOST_TRANSITIONS: usize = 40_000;
const MOST_LOOKUPS: usize = 3_000_000;
/// How many times as much is written when the user insists.
const INSISTING: usize = 30;

/// Why there is no such proof. It displays as a clause.
#[derive(Debug)]
pub enum Obstacle {
    TooLarge,
    /// With the function or the sign that is to blame.
    NotLinear(String),
    Unproved,
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Obstacle::TooLarge => f.write_str("its automata would be too large to check"),
            Obstacle::NotLinear(name) => write!(f, "it has no automaton for this use of `{name}`"),
            Obstacle::Unproved => {
                f.write_str("the automata do not carry over to its statement of the rules")
            }
        }
    }
}

pub fn argument(script: &Script, facts: &Facts) -> Result<Argument, Obstacle> {
    let (model, verdict) = (&script.model, script.checked.verdict());
    let (numeration, room) =
        (facts.space.numeration, if script.options.any_size { INSISTING } else { 1 });
    let mut prover =
        Prover::new(Steps::new(numeration, room * MOST_TRANSITIONS), room * MOST_LOOKUPS);
    let marks = Marks::new(model, facts, &mut prover);
    let mut cases = marks.obligations(&mut prover)?;
    let claims = claims::claims(&marks, verdict, &mut prover)?;
    cases.push(claims.lemma);

    let system = match numeration {
        Numeration::Base(base) => format!("abbrev theSystem : System := baseSystem {base}"),
        Numeration::Fibonacci => "abbrev theSystem : System := fibonacciSystem".to_string(),
    };
    let definitions = marks.definitions();
    let steps = prover.steps.declarations.needed_by(&[&definitions[..], &cases].concat().join(" "));
    let own =
        [vec![system], steps, definitions, vec![part(PLAY, "play")], cases].concat().join("\n\n");
    Ok(Argument {
        definitions: claims.definitions,
        proof: [needed_parts(&LIBRARY, &own), vec![own]].concat(),
        theorems: claims.theorems,
        functions: READING,
        ..Argument::default()
    })
}
