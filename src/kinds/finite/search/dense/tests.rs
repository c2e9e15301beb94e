//! The referee for blocks, the scan and the checker, against the plain referee on random games.

use std::sync::Arc;

use fastrand::Rng;
use kernel::certificate::{Certificate, Proof};
use kernel::kinds::finite::dense::certificate::{Axis, Dense, Layout};
use kernel::kinds::finite::dense::grid::Grid;
use kernel::kinds::finite::dense::{Facts, LANES};
use kernel::{Failure, Flaw, Game, Limits, Position, Referee, Value, WrongValue};

use super::{add_rays, scan::scan};
use box_games::rules;

#[path = "../../../../../kernel/src/tests/box_games.rs"]
mod box_games;

fn axis(name: &str, from: i32, to: i32) -> Axis {
    Axis { name: name.to_string(), from, to }
}

/// The value of each position by the plain referee, or `None` where no table can have one.
fn plain_values(game: &Game, layout: &Layout, grid: &Grid) -> Vec<(Position, Option<Value>)> {
    let names = [game.slot_names(), vec!["turn".to_string()]].concat();
    let rank = |position: &Position| {
        let place = grid.place(position)?;
        let slots = layout.axes.iter().map(|axis| names.iter().position(|it| *it == axis.name));
        slots.map(|slot| Some(grid.steps(slot?, place))).collect::<Option<Vec<_>>>()
    };
    let places = (0..grid.bits()).filter(|it| it % grid.width < grid.axes[grid.along].len);
    let mut positions = Vec::from_iter(places.map(|place| grid.position(place)));
    positions.sort_by_cached_key(rank);
    let (mut referee, mut values) =
        (Referee::new(game, &Limits::default()), vec![None; grid.bits()]);
    let value = |position: Position| {
        let mut best = Some(Value::Loss);
        let end = referee.expand(&position, |step| {
            let left = grid.place(step.next).and_then(|place| values[place]);
            best = best.zip(left).map(|(best, left): (Value, Value)| best.max(left.reversed()));
        });
        let value = end.ok().and_then(|end| end.map(|end| end.value).or(best));
        let value = value.filter(|value| *value != Value::Draw);
        values[grid.place(&position).unwrap()] = value;
        (position, value)
    };
    positions.into_iter().map(value).collect()
}

fn check(game: &Game, bits: &Dense) -> Result<(), Flaw> {
    let certificate = Certificate::new(&game.source, Proof::FiniteBox(Arc::new(bits.clone())));
    match kernel::check(certificate, None, &Limits::default()) {
        Ok(_) => Ok(()),
        Err(Failure::Rejected(rejection)) => Err(rejection.flaw),
        Err(other) => panic!("{other:?}"),
    }
}

/// Returns how many positions the table values, and how many it could.
fn hold_to_the_referee(rules: &str, mut layout: Layout, random: &mut Rng) -> [usize; 3] {
    let limits = Limits::default();
    let game = Game::read(rules, &limits).unwrap_or_else(|error| panic!("{error}\n{rules}"));
    if game.is_partisan() {
        layout.axes.push(if random.bool() { axis("turn", 0, 1) } else { axis("turn", 1, 0) });
    }
    add_rays(&game, &mut layout, &limits).unwrap();
    let grid = Grid::new(&game, &layout, &limits).unwrap();
    let valued = scan(&game, &grid, &limits).unwrap();
    let plain = plain_values(&game, &layout, &grid);
    let bits = Dense { layout, lost: valued.lost, outside: valued.outside };
    let facts = Facts { grid, bits: Arc::new(bits.clone()) };
    for (position, value) in &plain {
        let found = facts.value(position);
        assert!(found.is_none() || found == *value, "{position:?} {:?}\n{rules}", bits.layout);
    }
    assert_eq!(check(&game, &bits), Ok(()), "{:?}\n{rules}", bits.layout);
    for (position, value) in random.choose_multiple(plain.iter(), 3) {
        let (mut forged, place) = (bits.clone(), facts.grid.place(position).unwrap());
        let (word, bit) = (place / 64, 1 << (place % 64));
        let reasons = if facts.value(position).is_some() {
            forged.lost.words[word] ^= bit;
            vec![WrongValue::HasWinningMove.into(), WrongValue::OtherResult.into(), Flaw::NoAnswer]
        } else if value.is_none() {
            forged.outside.words[word] ^= bit;
            forged.lost.words[word] |= bit * u64::from(random.bool());
            vec![Flaw::LeavesTheBox]
        } else {
            continue;
        };
        let flaw = check(&game, &forged).expect_err(rules);
        assert!(reasons.contains(&flaw), "{flaw:?} at {position:?}\n{rules}");
    }
    [
        facts.count(),
        plain.iter().filter(|(_, value)| value.is_some()).count(),
        facts.grid.rays.len(),
    ]
}

#[test]
fn a_box_agrees_with_the_plain_referee_on_random_games() {
    let (mut random, mut totals) = (Rng::with_seed(18), [0; 3]);
    for _ in 0..std::env::var("BOX_GAMES").map_or(400, |games| games.parse().unwrap()) {
        let long = [9, 62, 63, 64, 127, 128, 200][random.usize(..7)];
        let lens = if random.u8(..4) == 0 { [long, 3] } else { [random.i32(0..6), long] };
        let mut axes = vec![axis("h[1]", 0, lens[0]), axis("h[2]", 0, lens[1]), axis("m", 0, 2)];
        match random.u8(..8) {
            0 => axes.swap(0, 1),
            1 => axes[2] = axis("m", 2, 0),
            2 => axes[1].from = 2,
            3 => axes = vec![axis("m", 2, 0), axes[0].clone(), axes[1].clone()],
            _ => {}
        }
        let along = axes.iter().position(|axis| axis.to == long).unwrap();
        let layout = Layout { axes, along, rays: Vec::new() };
        let counts = hold_to_the_referee(&rules(&mut random), layout, &mut random);
        (0..3).for_each(|it| totals[it] += counts[it]);
    }
    let [valued, possible, rays] = totals;
    assert!(valued * 10 > possible * 8 && possible > 50_000 && rays > 20, "{totals:?}");
}

#[test]
fn long_rows_and_many_slabs_agree_too() {
    let (mut random, long) = (Rng::with_seed(1), i32::try_from(LANES).unwrap() + 70);
    let one = |from, to| Layout { axes: vec![axis("n", from, to)], along: 0, rays: Vec::new() };
    let two = |a, b, along| Layout { axes: vec![a, b], along, rays: Vec::new() };
    for (rules, layout) in [
        ("pile n\nmove a k in {r^2 for r in 1..isqrt(n)}: n -= k\nstuck: next wins", one(0, long)),
        (
            "pile n\nmove a k in 1..n if n % 500 == 7: n -= 97 * k\nmove b k in {2, 5}: n -= k",
            one(0, long),
        ),
        (
            "pile n\nmove a k in n - 90..n - 1 if n % 4 == 0: n = k / 2\nmove b: n -= 3",
            one(0, long),
        ),
        ("pile n\nmove a k in {2, 7, 70}: n += k\nend if n >= 16380: next wins", one(long, 0)),
        (
            "pile n\nmemory m in 0..3 = 0\nmove a k in 1..3 if k != m: n -= k, m = k",
            two(axis("n", 0, long), axis("m", 0, 3), 0),
        ),
        (
            "pile a\npile b\nmove x k in 1..a: a -= k\nmove y k in 1..b: b -= 2 * k\n\
             move z k in 1..a: a -= k, b -= 2 * k",
            two(axis("a", 0, 70), axis("b", 0, 130), 1),
        ),
    ] {
        let [valued, possible, _] = hold_to_the_referee(rules, layout, &mut random);
        assert!(valued == possible && valued > 9000, "{valued} of {possible}\n{rules}");
    }
}
