//! The referee for blocks against the plain one, move for move.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::{box_games, game};
use crate::kinds::finite::dense::LANES;
use crate::kinds::finite::dense::certificate::{Axis, Layout};
use crate::kinds::finite::dense::grid::Grid;
use crate::kinds::finite::dense::moves::BlockReferee;
use crate::lanes::signed;
use crate::{Limits, Referee, Value};

/// Returns how many lanes are sound by each referee, and how many moves those of the blocks have.
fn compare(rules: &str, lens: [i32; 2], along: usize) -> [usize; 3] {
    let (game, limits) = (game(rules), Limits::default());
    let axes = [("h[1]", lens[0]), ("h[2]", lens[1]), ("m", 2), ("turn", 1)];
    let axes = axes[..3 + usize::from(game.is_partisan())].iter();
    let axes = axes.map(|(name, to)| Axis { name: name.to_string(), from: 0, to: *to }).collect();
    let grid = Grid::new(&game, &Layout { axes, along, rays: Vec::new() }, &limits).unwrap();
    let (mut blocks, mut plain) =
        (BlockReferee::new(&game, &grid, &limits), Referee::new(&game, &limits));
    let mut counts = [0; 3];
    for block in (0..grid.slabs).flat_map(|slab| grid.blocks(slab, 0..LANES)) {
        let mut edges = Vec::new();
        blocks.expand(&block, &mut |edge| edges.push(edge)).unwrap();
        for lane in 0..block.len {
            let has = |words: &[u64]| words[lane / 64] >> (lane % 64) & 1 == 1;
            let (position, mut expected) = (grid.position(block.first + lane), BTreeSet::new());
            let end = plain.expand(&position, |step| {
                let is_back = *step.next < position;
                expected.insert(grid.place(step.next).filter(|_| is_back).map(signed));
            });
            let end = end.map(|end| end.map(|end| end.value)).ok();
            let is_sound =
                end.is_some_and(|it| it != Some(Value::Draw)) && !expected.contains(&None);
            counts[0] += usize::from(is_sound);
            if has(&blocks.lanes.faults) {
                continue;
            }
            let from_here = edges.iter().filter(|edge| edge.from.has(lane));
            let found =
                from_here.map(|edge| Some(signed(block.first + lane) + edge.shift.at(lane)));
            assert!(is_sound, "{position:?}\n{rules}");
            assert_eq!(BTreeSet::from_iter(found), expected, "{position:?}\n{rules}");
            assert_eq!(has(&blocks.won), end == Some(Some(Value::Win)), "{position:?}\n{rules}");
            (counts[1], counts[2]) = (counts[1] + 1, counts[2] + expected.len());
        }
    }
    counts
}

#[test]
fn a_lane_without_a_fault_has_just_the_legal_moves() {
    let (mut random, mut totals) = (Rng::with_seed(20), [0; 3]);
    for _ in 0..1000 {
        let (long, along) = ([9, 9, 63, 64, 130][random.usize(..5)], random.usize(..2));
        let lens = if along == 0 { [long, 3] } else { [2, long] };
        let counts = compare(&box_games::rules(&mut random), lens, along);
        (0..3).for_each(|it| totals[it] += counts[it]);
    }
    let [sound, without_fault, moves] = totals;
    assert!(without_fault * 10 > sound * 9 && moves > 500_000, "{totals:?}");
}

#[test]
fn a_block_is_spared_the_values_that_no_lane_can_take() {
    for (rule, most) in [
        ("k in 1..n if k * k <= n: n -= k * k", 2000),
        ("k in 1..n: n -= k^2", 2000),
        ("i in 0..n, j in 0..n if 75 * i + 10 * j == 115: n -= i + j", 100),
        ("k in n - 40..n if k < n: n = k", 600),
    ] {
        let (game, limits) = (game(&format!("pile n\nmove m {rule}")), Limits::default());
        let axes = vec![Axis { name: "n".to_string(), from: 0, to: 9999 }];
        let grid = Grid::new(&game, &Layout { axes, along: 0, rays: Vec::new() }, &limits).unwrap();
        let mut referee = BlockReferee::new(&game, &grid, &limits);
        let block = grid.blocks(0, 0..LANES).next().unwrap();
        referee.expand(&block, &mut |_| {}).unwrap();
        let steps = referee.lanes.meter.spent;
        assert!(steps < most, "{steps}: {rule}");
    }
}
