//! Short certificates that would take all the memory or the stack.

use serde_json::json;

use super::Draft;
use crate::{Failure, Limit, Limits};

fn nested(depth: usize, core: &str, wrap: &str) -> String {
    (0..depth).fold(core.into(), |inner: String, level| {
        wrap.replace('V', &format!("v{level}")).replace('X', &inner)
    })
}

fn draft(rules: &str, safe: &[String]) -> Draft {
    let positions = json!({"theorem": "0 == 0", "safe": safe, "measure": "0"});
    Draft::new(rules, &[], json!([{"positions": positions, "replies": [], "steps": []}]))
}

#[test]
fn whatever_grows_meets_the_limit_on_memory() {
    let choices = Vec::from_iter((0..30).map(|it| format!("i{it} in 1..2"))).join(", ");
    let indices = Vec::from_iter((0..30).map(|it| format!("h[i{it}]"))).join(" + ");
    let endings = String::from_iter((0..2000).map(|it| format!("; end if n == {it}: draw")));
    let moves = String::from_iter((0..200).map(|it| format!("; move m{it}: h[1] -= 1")));
    let safe = |condition: String| draft("pile n; pile h[1..60]", &[condition]);
    let drafts = [
        safe(format!("{} > 0", nested(60, "n", "(X)^2"))),
        safe(format!("{} > 0", nested(6, "sum(h)", "(X)^2"))),
        safe(nested(60, "n > 0", "if (X) then n > 1 else n > 2")),
        safe(format!("{} > 0", nested(40, "n", "(if 0 < X < 2 then 1 else n)"))),
        safe(nested(20, "0 == 0", "all(X for V in 1..60)")),
        safe(format!("n in {}", nested(60, "1..n", "{V for V in X}"))),
        draft(&format!("pile h[1..2]; move m {choices}: h[1] = {indices}"), &[]),
        draft(&format!("pile n{endings}"), &[]),
        draft(&format!("pile h[1..5000]{moves}"), &[]),
        draft("pile h[1..250]; move m: h[1] -= 1", &vec!["0 == 0".into(); 2000]),
    ];
    for (index, draft) in drafts.iter().enumerate() {
        match draft.check_within(&Limits { megabytes: 20, ..Limits::default() }) {
            Err(Failure::Limit(it)) => assert_eq!(it.limit, Limit::Megabytes, "{index}"),
            other => panic!("{index}: {:?}", other.map(drop)),
        }
    }
}

#[test]
fn a_goal_that_is_too_large_is_undecided() {
    let wide = draft("pile h[1..301]", &["0 == 0".into()]);
    let long = draft("pile n", &[nested(15, "n > 0", "if (X) then n > 1 else n > 2")]);
    for draft in [wide, long, draft("pile n", &["n < 2^56 + 1".into()])] {
        let failure = draft.check_within(&Limits::default()).unwrap_err();
        assert!(failure.exit_code() == 3 && failure.to_string().contains("too large"), "{failure}");
    }
}

#[test]
fn the_deepest_expressions_fit_the_stack() {
    let sum = format!("{} >= 0", nested(190, "n", "X + 1"));
    let choice = format!("({}) >= 0", nested(190, "n", "if 1 < 0 then 0 else X"));
    for safe in [sum, choice, nested(190, "n >= 0", "not X")] {
        draft("pile n", &[safe]).accepted();
    }
}
