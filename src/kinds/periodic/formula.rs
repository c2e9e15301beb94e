//! The starts that the second player wins, as a condition in the rules language.

use kernel::kinds::periodic::{Standing, Winners};
use kernel::{Winner, comma_separated};

/// With more numbers than this, the condition is not short.
const MOST_NUMBERS: usize = 24;
const MOST_SIZES: usize = 100_000;

pub fn second_wins(pile: &str, winners: &Winners) -> Option<String> {
    let Winners { preperiod, period, .. } = *winners;
    if !winners.settles_all() || preperiod + period > MOST_SIZES {
        return None;
    }
    let is_lost = |size: usize| winners.at(&size.into()) == Standing::Settled(Winner::Second);
    let repeats_lost = |size: usize| is_lost(size + preperiod.next_multiple_of(period));
    let residues = Vec::from_iter((0..period).filter(|rest| repeats_lost(*rest)));
    let is_exception = |size: &usize| {
        winners.at(&(*size).into()) != Standing::Excluded && is_lost(*size) != repeats_lost(*size)
    };
    let from = (0..preperiod).rfind(is_exception).map_or(0, |size| size + 1);
    let early = Vec::from_iter((0..from).filter(|size| is_lost(*size)));
    if early.len() + residues.len() > MOST_NUMBERS {
        return None;
    }
    let among = |term: &str, numbers: &[usize]| match numbers {
        [] => None,
        [only] => Some(format!("{term} == {only}")),
        _ => Some(format!("{term} in {{{}}}", comma_separated(numbers))),
    };
    let late = match among(&format!("{pile} % {period}"), &residues) {
        _ if residues.len() == period => Some(format!("{pile} >= {from}")),
        Some(late) if from > 0 => Some(format!("{pile} >= {from} and {late}")),
        late => late,
    };
    let cases = Vec::from_iter(among(pile, &early).into_iter().chain(late));
    Some(if cases.is_empty() { format!("{pile} < 0") } else { cases.join(" or ") })
}
