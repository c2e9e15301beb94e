//! A table that the kernel can search quickly.

use kernel::Int;

/// Lean is slow to read a long term, so a larger table is split into definitions.
const LEAVES_IN_DEFINITION: usize = 32;

/// Defines a balanced search tree of these entries, which are in the order of their keys.
pub fn table(name: &str, sort: &str, entries: &[(Int, String)]) -> String {
    let (mut parts, body) = match entries.len() > LEAVES_IN_DEFINITION {
        true => {
            let (left, right) = entries.split_at(entries.len() / 2);
            let [low, high] = ["L", "R"].map(|side| format!("{name}{side}"));
            let fork = format!(".fork {low} {} {high}", right[0].0);
            (vec![table(&low, sort, left), table(&high, sort, right)], fork)
        }
        false => (Vec::new(), tree(entries)),
    };
    parts.push(format!("noncomputable def {name} : Table {sort} :=\n  {body}"));
    parts.join("\n")
}

fn tree(entries: &[(Int, String)]) -> String {
    match entries {
        [] => ".leaf (by repeat constructor)".to_string(),
        [(_, only)] => format!(".leaf {only}"),
        _ => {
            let (left, right) = entries.split_at(entries.len() / 2);
            format!(".fork ({}) {}\n    ({})", tree(left), right[0].0, tree(right))
        }
    }
}
