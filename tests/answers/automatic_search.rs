//! One game for each thing that the search for an automaton must manage, against brute force.

use crate::common::brute::{self, Options, Worth};
use crate::common::prove_with_input;

/// The rules, whose first pile is `n`, get a theorem for all starts, and it is right at these
/// sizes. A player with no move has lost; `moves` may list positions with a negative number.
#[track_caller]
fn settles<const N: usize>(
    rules: &str,
    sizes: &[i64],
    start: impl Fn(i64) -> [i64; N],
    moves: impl Fn([i64; N]) -> Vec<[i64; N]>,
) {
    let solved = brute::solve(sizes.iter().map(|size| start(*size)), |position| {
        let legal = moves(*position).into_iter().filter(|next| next.iter().all(|it| *it >= 0));
        match Vec::from_iter(legal.map(|next| (String::new(), next))) {
            none if none.is_empty() => Options::Over(Worth::Loss),
            some => Options::Moves(some),
        }
    });
    let worths = Vec::from_iter(sizes.iter().map(|size| solved.worth(&start(*size))));
    assert!(worths.contains(&Worth::Win) && worths.contains(&Worth::Loss), "{worths:?}");
    for (size, worth) in sizes.iter().zip(worths) {
        let set = format!("n={size}");
        let options = ["-", "--method", "automatic", "--set", &set, "--emit", "json"];
        let verdict = prove_with_input(&options, rules).json();
        assert_eq!(verdict["scope"], "all");
        assert_eq!(verdict["winner"], worth.winner(), "{set}");
    }
}

#[test]
fn a_pile_that_grows_to_a_param() {
    let rules = "param GOAL = 29\npile n\nassume 1 <= n < GOAL\nmove add: n += 1\n\
                 move double: n *= 2\nend if n >= GOAL: previous wins";
    let moves = |[n]: [i64; 1]| if n < 29 { vec![[n + 1], [2 * n]] } else { Vec::new() };
    settles(rules, &[7, 13, 14], |n| [n], moves);
}

#[test]
fn growth_towards_a_goal() {
    let rules = "pile n\nmemory x = 0\nmove add k in 1..3: x += k\nend if x >= n: previous wins";
    let moves = |[n, x]: [i64; 2]| (1..=3).filter(|_| x < n).map(|k| [n, x + k]).collect();
    settles(rules, &[400, 401], |n| [n, 0], moves);
}

#[test]
fn a_race_without_repeats() {
    let rules = "pile n\nmemory x = 0\nmemory last in 0..5 = 0\n\
                 move add k in 1..5 if k != last and x + k <= n: x += k, last = k";
    let moves =
        |[left, last]: [i64; 2]| (1..=5).filter(|k| *k != last).map(|k| [left - k, k]).collect();
    settles(rules, &[1300, 1301], |n| [n, 0], moves);
}

#[test]
fn a_lexicographic_rank() {
    let rules = "pile n\npile b = 0\nmove trade k in 2..3: n -= 1, b += k\n\
                 move take k in 1..2: b -= k";
    let moves = |[n, b]: [i64; 2]| (1..=2).flat_map(|k| [[n - 1, b + k + 1], [n, b - k]]).collect();
    settles(rules, &[0, 1, 40, 41], |n| [n, 0], moves);
}

#[test]
fn an_endless_loop_that_no_start_reaches() {
    let rules = "pile n\nassume n % 2 == 0\nmove take k in {2, 4}: n -= k\n\
                 move grow if n % 2 == 1: n += 2";
    settles(rules, &[600, 602], |n| [n], |[n]| vec![[n - 2], [n - 4]]);
}

#[test]
fn an_error_that_no_start_reaches() {
    let rules = "pile n\nmemory m = 2 * n\nmove take k in 1..2 if k <= n: n -= k, m -= 2 * k";
    settles(rules, &[600, 601], |n| [n], |[n]| vec![[n - 1], [n - 2]]);
}

#[test]
fn base_three() {
    let rules = "pile n\nmove third if n > 0: n = n / 3\nmove one: n -= 1";
    let moves = |[n]: [i64; 1]| if n > 0 { vec![[n / 3], [n - 1]] } else { Vec::new() };
    settles(rules, &[0, 3000, 3001], |n| [n], moves);

    let rules = "pile n\nmove take k in 1..n if is_power(k, 3): n -= k";
    settles(rules, &[200, 201], |n| [n], |[n]| (0..6).map(|e| [n - 3i64.pow(e)]).collect());
}

#[test]
fn a_range_that_the_guard_cuts_short() {
    let rules = "pile n\nmove take k in 1..n if k <= 3: n -= k";
    settles(rules, &[400, 401], |n| [n], |[n]| (1..=3).map(|k| [n - k]).collect());
}

#[test]
fn slides_with_a_single_pass() {
    let rules = "pile n\npile b = 20\nmemory pass in 0..1 = 1\nmove left k in 1..n: n -= k\n\
                 move right k in 1..b: b -= k\nmove skip if pass == 1 and n + b > 0: pass = 0";
    let moves = |[n, b, pass]: [i64; 3]| {
        let slides = (1..=n + b).flat_map(|k| [[n - k, b, pass], [n, b - k, pass]]);
        slides.chain((n + b > 0).then_some([n, b, pass - 1])).collect()
    };
    settles(rules, &[19, 20, 21], |n| [n, 20, 1], moves);
}

#[test]
fn a_search_that_the_limits_cut_short_blames_them() {
    let rules = "pile n\nmemory most = n\nmove take k in 1..most: n -= k, most = 3 * k";
    prove_with_input(&["-", "--method", "automatic", "--max-moves", "300000"], rules)
        .fails(3, "within the limits on moves and positions");
}

/// With no bound on `b`, the automaton of this game is too hard to check.
#[test]
fn a_number_that_the_start_bounds() {
    let moves = |[n, b]: [i64; 2]| {
        let left = (1..=n).step_by(2).map(|k| [n - k, b]);
        let right = (1..=b).step_by(2).map(|k| [n, b - k]);
        let pairs = (1..=n).flat_map(|k| (1..=b).map(move |l| (k, l)));
        let both = pairs.filter(|(k, l)| *k < 4 * l + 4 && *l < 4 * k + 4);
        left.chain(right).chain(both.map(|(k, l)| [n - k, b - l])).collect()
    };
    let rules = "move left k in 1..n if k % 2 == 1: n -= k\n\
                 move right k in 1..b if k % 2 == 1: b -= k\n\
                 move both k in 1..n, l in 1..b if k < 4 * l + 4 and l < 4 * k + 4: n -= k, b -= l";
    for (declared, b) in [
        ("pile b = 0\nassume b <= 1", 0),
        ("pile b = 2\nassume b < 3", 2),
        ("pile b = 2\nassume n != 5 and (b == 2 or b in 0..1)", 2),
        ("memory b = 2", 2),
    ] {
        settles(&format!("pile n\n{declared}\n{rules}"), &[0, 41], |n| [n, b], moves);
    }
    let in_array = rules.replace("b ", "b[2] ");
    let declared = "pile b[1..2] = 0, 2\nassume max(b) <= 2";
    settles(&format!("pile n\n{declared}\n{in_array}"), &[0, 41], |n| [n, 2], moves);
}
