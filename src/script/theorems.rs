//! What a script proves.

use kernel::certificate::Goal;
use kernel::{Verdict, Winner};

use super::model::Model;
use super::term::{Assistant, Term};

#[derive(Clone)]
pub struct Theorem {
    pub name: &'static str,
    pub statement: String,
    /// A term for Lean, and a tactic for Coq.
    pub proof: String,
}

impl Theorem {
    /// About the start that the rules give.
    pub fn given_start(model: &Model, verdict: &Verdict, to: Assistant, proof: String) -> Theorem {
        let statement = result_of(verdict.winner, model.start_at(&verdict.start)).text(to);
        Theorem { name: "given_start", statement, proof }
    }
}

/// The name of the theorem about all the starts with this winner.
pub fn name(winner: Winner) -> &'static str {
    match winner {
        Winner::First => "first_player_wins",
        Winner::Second => "second_player_wins",
        Winner::Draw => "neither_player_wins",
    }
}

/// That the start has this result exactly when the condition holds, or only whenever it does.
pub fn claim(winner: Winner, start: Term, condition: Term, exact: bool) -> Term {
    let result = result_of(winner, start);
    if exact { result.iff(condition) } else { condition.implies(result) }
}

/// A draw is that neither player wins.
fn result_of(winner: Winner, start: Term) -> Term {
    let [win, lose] = ["Win", "Lose"].map(|name| Term::apply(name, [start.clone()]));
    match winner {
        Winner::First => win,
        Winner::Second => lose,
        Winner::Draw => Term::And(vec![win.negation(), lose.negation()]),
    }
}

/// The constructor of `Result` for a start with this winner.
pub fn result(winner: Winner, to: Assistant) -> String {
    let name = match winner {
        Winner::First => "nextWins",
        Winner::Second => "previousWins",
        Winner::Draw => "noWinner",
    };
    Term::constructor(name).text(to)
}

/// The constructor for what a player is after.
pub fn aim(goal: Goal, to: Assistant) -> String {
    Term::constructor(if goal == Goal::Win { "toWin" } else { "notToLose" }).text(to)
}
