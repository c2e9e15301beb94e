//! The rows of a finite certificate.

use kernel::kinds::finite::{Listing, dense};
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

/// The first positions of a box.
pub fn compare_box<'c>(checked: &'c Checked, facts: &dense::Facts) -> Truth<'c> {
    let grid = &facts.grid;
    let places = (0..grid.bits()).filter(|place| place % grid.width < grid.axes[grid.along].len);
    let valued = places.take(2_000).map(|place| grid.position(place));
    let valued = Vec::from_iter(valued.filter_map(|it| Some((facts.value(&it)?, it))));
    let truth = explore(checked, valued.iter().map(|(_, position)| position.clone()));
    for (value, position) in &valued {
        truth.require_value(*value, "a bit", position);
        truth.require_no_error(position);
    }
    truth
}
