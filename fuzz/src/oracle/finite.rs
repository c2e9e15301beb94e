//! The rows of a finite certificate.

use kernel::kinds::finite::Listing;
use kernel::{Checked, Position};

use super::explore;
use super::truth::Truth;

pub fn compare<'c>(checked: &'c Checked, listing: &Listing) -> Truth<'c> {
    let rows = Vec::from_iter((0..listing.marks.len()).map(|row| {
        let mut position = Position::default();
        let label = listing.row(checked.game(), row, &mut position).unwrap();
        (position, label)
    }));
    let truth = explore(checked, rows.iter().map(|(position, _)| position.clone()));
    for ((position, label), mark) in rows.iter().zip(&listing.marks) {
        truth.require_within(mark.at_least, mark.at_most, "a row", position);
        if let Some(label) = label {
            truth.require_good_move(label, mark.at_least, position);
        }
        if let Some(length) = truth.length(position).filter(|_| mark.value().is_some()) {
            let rank = u64::from(mark.rank);
            let holds = if listing.complete { rank == length } else { rank >= length };
            truth.require(holds, "the length", position);
        }
    }
    for position in truth.positions().iter().filter(|_| listing.complete) {
        truth.require_no_error(position);
        truth.require(listing.find(position).is_some(), "that the list is complete", position);
    }
    truth
}
