//! The leads of a game with scores, by trying every play.

use kernel::kinds::scores::Facts;
use kernel::{Checked, Int, Limits, Position, Referee};

/// The most positions that are looked at from one row.
const VISITS: usize = 500;

/// Returns how many leads it was able to judge.
pub fn compare(checked: &Checked, facts: &Facts) -> usize {
    let mut referee = Referee::new(checked.game(), &Limits::default());
    let is_judged = |row: &usize| {
        let mut position = Position::default();
        facts.position(*row, &mut position);
        let found = lead(&mut referee, &position, &mut { VISITS });
        found
            .inspect(|lead| assert_eq!(*lead, facts.entries[*row].lead(), "{position:?}"))
            .is_some()
    };
    (0..facts.entries.len().min(VISITS)).filter(is_judged).count()
}

fn lead(referee: &mut Referee, position: &Position, visits: &mut usize) -> Option<Int> {
    *visits = visits.checked_sub(1)?;
    let mut moves = Vec::new();
    referee.expand(position, |step| moves.push((step.gain.clone(), step.next.clone()))).ok()?;
    let worth = |(gain, next): (Int, Position)| Some(&gain - &lead(referee, &next, visits)?);
    let worths: Vec<Int> = moves.into_iter().map(worth).collect::<Option<_>>()?;
    Some(worths.into_iter().max().unwrap_or(Int::ZERO))
}
