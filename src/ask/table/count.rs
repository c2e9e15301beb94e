//! How many starts each player takes.

use kernel::{Checked, Failure, Int, Limits};

use super::starts::Starts;
use crate::ask::write::Counts;
use crate::kinds::solved;

pub fn count(checked: &Checked, starts: &Starts, limits: &Limits) -> Result<Counts, Failure> {
    let (solved, mut counts) = (solved(checked), Counts::default());
    match solved.count(&starts.ranges(), limits)? {
        Some(tally) => tally.iter().for_each(|(winner, count)| counts.add(*winner, count)),
        None => {
            for start in starts.admitted(checked.game(), limits) {
                counts.add(solved.winner_from(&start?.position)?, &Int::ONE);
            }
        }
    }
    Ok(counts)
}
