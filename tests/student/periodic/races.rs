//! The proof for a race is one for a pile, in the distance to the goal.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::following;
use crate::common::brute::{self, Options, Worth};
use crate::common::model::Position;
use crate::common::prove_with_input;
use crate::common::random::{RESULTS, seeds};

struct Race {
    steps: Vec<i64>,
    head_start: i64,
    bars_repeats: bool,
    /// The results on the goal and beyond it. Without them, no move may pass it.
    results: Option<[&'static str; 2]>,
    stuck: &'static str,
}

impl Race {
    fn invent(rng: &mut fastrand::Rng) -> Race {
        let mut steps = Vec::from_iter((1..4).filter(|_| rng.bool()));
        steps.push(4);
        let mut result = || RESULTS[rng.usize(..2)];
        let (results, stuck) = ([result(), result()], result());
        let head_start = if rng.bool() { 0 } else { rng.i64(1..4) };
        let bars_repeats = steps.len() > 1 && rng.u8(..3) == 0;
        Race {
            steps,
            head_start,
            bars_repeats,
            results: (rng.u8(..3) > 0).then_some(results),
            stuck,
        }
    }

    fn rules(&self) -> String {
        let Race { head_start, stuck, .. } = self;
        let steps = Vec::from_iter(self.steps.iter().map(i64::to_string)).join(", ");
        let (memory, guard, effect) = match self.bars_repeats {
            true => ("memory m0 in 0..4 = 0\n", "k != m0", ", m0 = k"),
            false => ("", "k > 0", ""),
        };
        let (bound, endings) = match self.results {
            Some([on, beyond]) => {
                ("", format!("end if total == goal: {on}\nend if total > goal: {beyond}\n"))
            }
            None => (" and total + k <= goal", String::new()),
        };
        format!(
            "pile goal\nmemory total = {head_start}\n{memory}\
             move add k in {{{steps}}} if {guard}{bound}: total += k{effect}\n{endings}stuck: {stuck}"
        )
    }

    /// The size of a position is its distance.
    fn options(&self, at: &Position) -> Options<Position> {
        let over = |result| Options::Over(Worth::of_result(result, at.first_to_move));
        if let Some(results) = self.results.filter(|_| at.size <= 0) {
            return over(results[usize::from(at.size < 0)]);
        }
        let is_legal = |k: &&i64| **k != at.memory[0] && (self.results.is_some() || **k <= at.size);
        let moves = Vec::from_iter(self.steps.iter().filter(is_legal).map(|&k| {
            let memory = vec![if self.bars_repeats { k } else { 0 }];
            let left = Position { size: at.size - k, memory, first_to_move: !at.first_to_move };
            (format!("add {k}"), left)
        }));
        if moves.is_empty() { over(self.stuck) } else { Options::Moves(moves) }
    }
}

/// The argument, in the words of a proof for one pile.
fn as_for_a_pile(markdown: &str) -> String {
    let (_, argument) = markdown.split_once("## The strategy").expect("a race has a strategy");
    let bound = "lowers d, and no move is possible once it is negative";
    let argument = argument.replace(bound, "takes at least 1 from n").replace(" − ", " minus ");
    let argument = argument.replace('−', "-").replace(" minus ", " − ").replace(" d ", " n ");
    let argument = argument.replace("single distance", "single size");
    let argument = argument.replace("are distances", "are pile sizes").replace("distance", "pile");
    format!("# A race\n\n## The strategy{argument}")
}

#[test]
fn following_the_printed_proof_of_a_random_race_wins() {
    for seed in seeds(8) {
        let race = Race::invent(&mut fastrand::Rng::with_seed(seed));
        let run = prove_with_input(&["-", "--method=automatic", "--emit=markdown"], race.rules());
        let start = |size| Position { size, memory: vec![0], first_to_move: true };
        let starts = Vec::from_iter((-race.head_start..60).map(start));
        let solved = brute::solve(starts.clone(), |at| race.options(at));
        let follow = || following::follow_argument(solved, starts, &as_for_a_pile(run.success()));
        assert!(catch_unwind(AssertUnwindSafe(follow)).is_ok(), "seed {seed}\n{}", run.stdout);
    }
}
