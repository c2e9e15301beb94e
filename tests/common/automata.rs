//! Reads what an `automatic` certificate says of a position, sharing nothing with the product.

use serde_json::Value;

use super::brute::Worth;

fn accepts(automaton: &Value, numeration: &str, numbers: &[i64]) -> bool {
    let base = numeration.strip_prefix("base ").map(|base| base.parse::<i64>().unwrap());
    let (radix, mut rest) = (base.unwrap_or(2), numbers.to_vec());
    let mut places = vec![1, radix];
    while numbers.iter().any(|number| number >= places.last().unwrap()) {
        let [before, last] = *places.last_chunk().unwrap();
        places.push(base.map_or(before + last, |base| base * last));
    }
    let mut state = 0;
    for place in places.into_iter().rev() {
        let letter = rest.iter().fold(0, |letter, number| letter * radix + number / place);
        rest.iter_mut().for_each(|number| *number %= place);
        state = automaton["next"][state][letter as usize].as_u64().unwrap() as usize;
    }
    automaton["accepting"].as_array().unwrap().contains(&state.into())
}

/// The worth that a mode claims for the position with these tracks, if it claims any.
pub fn claimed(automatic: &Value, mode: &Value, tracks: &[i64]) -> Option<Worth> {
    let holds = |set: &Value| accepts(set, automatic["numeration"].as_str().unwrap(), tracks);
    (mode["invariant"].is_null() || holds(&mode["invariant"]))
        .then(|| if holds(&mode["losing"]) { Worth::Loss } else { Worth::Win })
}
