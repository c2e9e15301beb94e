//! An argument, for the board.

use kernel::Game;
use kernel::game::Outcome;
use kernel::kinds::argument::plan::{Claim, Plan};
use kernel::kinds::argument::row::is_nim_sum;
use serde_json::{Value as Json, json};

use crate::board::terms::Terms;

pub fn part(general: &Game, plan: &Plan) -> Json {
    let terms = Terms(general);
    let mut part = match &plan.claim {
        Claim::Positions(it) => json!({
            "form": "formulas",
            "invariant": terms.optional(it.invariant.as_ref()),
            "safe": Json::from_iter(it.safe.iter().map(|it| terms.condition(it))),
            "answered": terms.optional(it.answered.as_ref()),
            "totals": [],
        }),
        Claim::Totals(it) => {
            let total =
                |(it, _): &(_, _)| json!({"term": terms.number(it), "isNimSum": is_nim_sum(it)});
            let totals = Json::from_iter(it.totals.iter().map(total));
            json!({"form": "formulas", "safe": [terms.condition(&it.safe)], "totals": totals})
        }
        Claim::Heaps { value, .. } => {
            let is_misere = general.stuck == Outcome::NextWins;
            json!({"form": "nim-values", "formula": terms.number(value), "isMisere": is_misere})
        }
    };
    part["when"] = terms.optional(plan.when.as_ref());
    part["replies"] = terms.replies(&plan.replies);
    part
}
