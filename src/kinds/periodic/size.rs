//! How many classes and cases a periodic certificate has.

use kernel::Value;
use kernel::kinds::periodic::certificate::Table;
use kernel::kinds::periodic::{Evidence, Facts, Options};

pub fn classes_and_cases(facts: &Facts) -> (usize, usize) {
    match &facts.evidence {
        Evidence::Strategy(strategy) => {
            (strategy.classes.len(), strategy.classes.iter().map(|class| class.cases.len()).sum())
        }
        Evidence::Table(table) => safe_entries(facts, table),
    }
}

/// The lost or drawn entries of a table that can arise, and the moves from them.
fn safe_entries(facts: &Facts, table: &Table) -> (usize, usize) {
    let (arena, rows) = (&facts.arena, table.threshold + table.period);
    // With modulus 1 all large sizes have the same positions, so their marks are counted by words.
    let alike = if arena.modulus == 1 { arena.threshold.min(rows) } else { rows };
    let singly = (0..alike)
        .flat_map(|size| arena.positions(size))
        .map(|(place, options)| (usize::from(facts.value_at(table, place) != Value::Win), options));
    let together = arena.positions(alike).map(|(place, options)| {
        let column = facts.column(table, place.state);
        (column.lost.count(alike..rows) + column.drawn.count(alike..rows), options)
    });
    singly.chain(together).fold((0, 0), |(entries, moves), (safe, options)| match options {
        Options::Moves(edges) => (entries + safe, moves + safe * edges.len()),
        Options::Over(_) => (entries + safe, moves),
    })
}

#[cfg(test)]
mod tests {
    use kernel::certificate::Certificate;
    use kernel::{Game, Limits};

    use crate::opening::check;

    use crate::emit::json::verdict;
    use crate::solve::{Detail, Request, solve};

    #[test]
    fn a_table_has_the_same_counts_by_words_as_size_by_size() {
        for moves in [
            "move take k in {5, 37, 70}: n -= k",
            "move take k in {61, 90, 187}: n -= k\nstuck: next wins",
            "move take k in {3, 70, 80}: n -= k\nend if n == 1: draw",
            "memory last = 0\nmove take k in {1, 2, 70} if k != last: n -= k, last = k\nstuck: draw",
        ] {
            let (rules, limits) = (format!("pile n\n{moves}\n"), Limits::default());
            let request = Request { detail: Detail::Complete, ..Request::default() };
            let by_words = solve(&Game::read(&rules, &limits).unwrap(), &request).unwrap().checked;
            // The assumption makes the modulus 2, and changes nothing else.
            let proof = by_words.certificate().proof.clone();
            let slow = Certificate::new(&format!("{rules}assume n % 2 >= 0"), proof);
            let by_sizes = check(slow, None, &limits).unwrap();
            let verdict = |checked| verdict(checked, &Default::default());
            assert_eq!(verdict(&by_words), verdict(&by_sizes), "{rules}");
        }
    }
}
