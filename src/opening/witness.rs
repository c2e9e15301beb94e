//! The piles that show the totals of a position not to be 0.

use kernel::kinds::argument::row::is_nim_sum;
use kernel::term::{Fold, Num, Set};
use kernel::{Evaluator, Game, Int, Result};

/// The index of the first such pile, where the evaluator stands. If the total is 0 it is no index.
pub fn witness(game: &Game, total: &Num, evaluator: &mut Evaluator) -> Result<Int> {
    let low = game.piles[0].indices.as_ref().map_or(Int::ZERO, |it| it.low.clone());
    let (Num::Fold(fold, set, _), whole) = (total, evaluator.number(total)?) else {
        unreachable!("a total is a fold")
    };
    for (offset, size) in evaluator.values.clone().into_iter().enumerate() {
        let (index, mut share) = (&low + &offset.into(), size.clone());
        if let Set::Comprehension { value, source, filter, .. } = &**set {
            evaluator.locals =
                vec![if matches!(**source, Set::Array(_)) { size } else { index.clone() }];
            if !filter.as_ref().map_or(Ok(true), |it| evaluator.truth(it))? {
                continue;
            }
            share = evaluator.number(value)?;
        }
        let is_witness = match is_nim_sum(total) {
            true => share.xor(&whole).is_some_and(|it| it < share),
            false => *fold == Fold::Size || share.is_positive(),
        };
        if is_witness {
            return Ok(index);
        }
    }
    Ok(&low - &2.into())
}
