//! What needs both a complete table from the solver and an emitter.

use kernel::certificate::Certificate;
use kernel::{Game, Limits};

use crate::opening::check;

use super::render;
use crate::emit::{Format, Options};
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
        let json = |checked| render(checked, None, Format::Json, &Options::default()).unwrap();
        assert_eq!(json(&by_words), json(&by_sizes), "{rules}");
    }
}
