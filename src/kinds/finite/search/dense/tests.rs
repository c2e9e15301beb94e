//! The referee for blocks, the scan and the checker, against the plain referee on random games.

use std::sync::Arc;

use fastrand::Rng;
use kernel::certificate::{Certificate, Proof};
use kernel::kinds::finite::dense::certificate::{Axis, Dense, Layout};
use kernel::kinds::finite::dense::grid::Grid;
use kernel::kinds::finite::dense::{Facts, LANES};
use kernel::{Failure, Flaw, Game, Limits, Position, Referee, Value, WrongValue};

use super::{add_rays, scan::scan};

fn pick<'a>(random: &mut Rng, options: &[&'a str]) -> &'a str {
    options[random.usize(..options.len())]
}

fn number(random: &mut Rng, names: &[&str], depth: u32) -> String {
    if depth == 0 || random.u8(..4) == 0 {
        let constants = ["0", "1", "2", "3", "7", "63", "64", "65", "2^31", "2^62", "2^63"];
        return match random.u8(..12) {
            0 => pick(random, &constants),
            1..4 => pick(random, &constants[..5]),
            _ => pick(random, names),
        }
        .to_string();
    }
    let shapes = [
        "(A + B)",
        "(A - B)",
        "(A * B)",
        "(A / B)",
        "(A % B)",
        "(A % 4)",
        "(A % 3)",
        "(A / 5)",
        "(-A)",
        "(A ^ (B % 4))",
        "min(A, B)",
        "max(A, B)",
        "abs(A)",
        "isqrt(A)",
        "gcd(A, B)",
        "xor(A, B)",
        "(if C then A else B)",
        "sum(h)",
        "max(h)",
        "min(h)",
        "h[1 + A % 2]",
        "odd_part(A % 99)",
        "size({J for J in 1..A % 5 if J != B})",
    ];
    let shape = pick(random, &shapes);
    fill(random, shape, names, depth - 1)
}

fn condition(random: &mut Rng, names: &[&str], depth: u32) -> String {
    let shapes = [
        "A < B",
        "A <= B",
        "A == B",
        "A != B",
        "A > B",
        "A >= B",
        "A % 2 == B % 2",
        "1 < A <= B",
        "A in {1, 3..5, B}",
        "A not in 2..B",
        "is_prime(A % 1000)",
        "is_square(A % 1000)",
        "turn == first",
        "(C and C)",
        "(C or C)",
        "(not C)",
        "(if C then C else C)",
        "any(J == A for J in h)",
    ];
    let shape = pick(random, if depth == 0 { &shapes[..12] } else { &shapes });
    fill(random, shape, names, depth.saturating_sub(1))
}

/// Puts a number for each `A` and `B`, a condition for each `C`, and a new name for `J`.
fn fill(random: &mut Rng, shape: &str, names: &[&str], depth: u32) -> String {
    let variable = format!("j{}", random.u32(..));
    let part = |letter| match letter {
        'A' | 'B' => number(random, names, depth),
        'C' => condition(random, names, depth),
        'J' => variable.clone(),
        other => other.to_string(),
    };
    shape.chars().map(part).collect()
}

fn rules(random: &mut Rng) -> String {
    let (outer, inner) = (["h[1]", "h[2]", "m"], ["h[1]", "h[2]", "m", "k", "k"]);
    let mut text = "pile h[1..2]\nmemory m in 0..2 = 0\n".to_string();
    for rule in 0..random.usize(1..4) {
        let sets = [
            "1..h[1]",
            "1..h[2]",
            "1..max(h)",
            "2..min(h)",
            "18..h[2]",
            "1..h[2] / 2",
            "1..h[2] - 1",
            "1..3",
            "{1, 4, 63..65}",
            "1..A % 70",
            "1 + A % 3..h[2]",
            "{r^2 for r in 1..isqrt(h[2])}",
            "divisors(h[2])",
            "digits(h[1] + h[2])",
            "h",
            "(if C then 1..2 else {3})",
            "{r for r in 1..9 if C}",
        ];
        let effects = [
            "h[1] -= k",
            "h[2] -= k",
            "h[2] -= k",
            "h[1] -= k, h[2] -= k",
            "h[2] = h[2] - 2 * k",
            "h[1] -= k * 3, h[2] -= k",
            "h[2] -= k, m = k % 3",
            "h[1] -= 1, h[2] -= k, m = 1",
            "h[1] -= 1, h[2] = k",
            "h[1] -= k, h[2] += 1",
            "h[2] = h[2] / (k + 1)",
            "h[2] = k - 1",
            "h[2] -= 1 + abs(A) % 5",
            "h[1] -= 1, h[2] = A",
            "h[2] -= k, m = m + 1",
            "h[1 + m % 2] -= k",
            "h[1] -= k, h[1 + k % 2] -= 1",
        ];
        let (set, effect) = (pick(random, &sets), pick(random, &effects));
        let (set, effect) = (fill(random, set, &outer, 1), fill(random, effect, &inner, 2));
        let guard = match random.u8(..3) {
            0 => String::new(),
            1 => format!(" if {}", condition(random, &outer, 2)),
            _ => format!(" if {}", condition(random, &inner, 2)),
        };
        text += &format!("move m{rule} k in {set}{guard}: {effect}\n");
    }
    let results = ["previous wins", "next wins", "first wins", "draw"];
    if random.bool() {
        text += &format!("end if {}: {}\n", condition(random, &outer, 1), pick(random, &results));
    }
    if random.bool() {
        text += &format!("stuck: {}\n", pick(random, &results));
    }
    text
}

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
