//! What a programmer would write for one game, to measure `prove` against. These answer for one
//! start or find one period, and neither keep nor check a certificate.
//!
//! Usage: baseline no-repeat N | squares N | oooooob N | wythoff N | grundy N | period 5,37,43
//!        | each-number-once M,TARGET | belarus330 N | euler665 N | euler260 N

use std::collections::HashMap;

fn main() {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [game, argument] = &arguments[..] else { panic!("name a game and a size") };
    let size = |text: &str| text.parse::<usize>().expect("a size");
    let winner = |is_lost| println!("{}", if is_lost { "second" } else { "first" });
    let is_lost = match game.as_str() {
        "period" => return println!("{}", period(argument)),
        "euler665" => return println!("{}", euler665(size(argument))),
        "euler260" => return println!("{}", euler260(size(argument))),
        "each-number-once" => {
            let (numbers, target) = argument.split_once(',').expect("M,TARGET");
            let mut known = vec![0; 1 << size(numbers)];
            return winner(!reaches(size(numbers), 0, size(target), &mut known));
        }
        "belarus330" => belarus330,
        "no-repeat" => no_repeat,
        "squares" => squares,
        "oooooob" => oooooob,
        "wythoff" => wythoff,
        "grundy" => grundy,
        _ => panic!("there is no baseline for {game}"),
    };
    winner(is_lost(size(argument)));
}

/// Take 1 to 5, and never what the opponent just took.
fn no_repeat(size: usize) -> bool {
    let mut lost: Vec<[bool; 6]> = Vec::new();
    for n in 0..=size {
        let row = std::array::from_fn(|last| (1..=n.min(5)).all(|k| k == last || !lost[n - k][k]));
        lost.push(row);
    }
    lost[size][0]
}

/// A sieve: every size a square above a lost one is won.
fn squares(size: usize) -> bool {
    let mut lost = vec![true; size + 1];
    for n in 0..=size {
        if lost[n] {
            (1..=(size - n).isqrt()).for_each(|root| lost[n + root * root] = false);
        }
    }
    lost[size]
}

/// Two piles of this size; take one from either, or one from each.
fn oooooob(size: usize) -> bool {
    // The first row and column stand for piles below zero.
    let mut lost = vec![vec![false; size + 2]; size + 2];
    for a in 1..size + 2 {
        for b in 1..size + 2 {
            lost[a][b] = !(lost[a - 1][b] || lost[a][b - 1] || lost[a - 1][b - 1]);
        }
    }
    lost[size + 1][size + 1]
}

/// Two piles of this size. A position is lost if none is below it in its row, column or diagonal.
fn wythoff(size: usize) -> bool {
    let [mut rows, mut columns, mut diagonals] = [1, 1, 2].map(|k| vec![false; k * size + 1]);
    let mut lost = false;
    for a in 0..=size {
        for b in 0..=size {
            lost = !(rows[a] || columns[b] || diagonals[size + a - b]);
            if lost {
                (rows[a], columns[b], diagonals[size + a - b]) = (true, true, true);
            }
        }
    }
    lost
}

/// Split a heap into two of different sizes: the least excluded value, from the definition.
fn grundy(size: usize) -> bool {
    let mut values = vec![0; size + 1];
    // The last heap from which each value could be reached.
    let mut seen_at = vec![0; 2 * size + 2];
    for n in 1..=size {
        (1..n.div_ceil(2)).for_each(|part| seen_at[values[part] ^ values[n - part]] = n);
        values[n] = seen_at.iter().take_while(|heap| **heap == n).count();
    }
    values[size] == 0
}

/// Whether the mover wins by adding unused numbers up to `numbers`, with `left` still to go.
/// `known` holds 1 for a lost set of used numbers and 2 for a won one.
fn reaches(numbers: usize, used: usize, left: usize, known: &mut [u8]) -> bool {
    if known[used] == 0 {
        let mut free = (1..=numbers).filter(|k| used >> (k - 1) & 1 == 0);
        let wins =
            free.any(|k| k >= left || !reaches(numbers, used | 1 << (k - 1), left - k, known));
        known[used] = 1 + u8::from(wins);
    }
    known[used] == 2
}

/// Each player names a step from 2 to 9; then a turn takes 1 or either step.
fn belarus330(size: usize) -> bool {
    type Position = (usize, usize, usize);
    fn wins((n, a, b): Position, known: &mut HashMap<Position, bool>) -> bool {
        if let Some(wins) = known.get(&(n, a, b)) {
            return *wins;
        }
        let result = match (a, b) {
            (0, _) => (2..=9).any(|a| !wins((n, a, 0), known)),
            (_, 0) => (2..=9).any(|b| b != a && !wins((n, a, b), known)),
            _ => [1, a, b].iter().any(|k| *k <= n && !wins((n - k, a, b), known)),
        };
        known.insert((n, a, b), result);
        result
    }
    !wins((size, 0, 0), &mut HashMap::new())
}

/// Counts the lost pairs of piles up to this size. Each marks the five lines of moves through it.
fn euler665(size: usize) -> usize {
    let mut marked = vec![[false; 5]; 3 * size + 1];
    let mut count = 0;
    for a in 0..=size {
        for b in 0..=size {
            let lines = [a, b, size + a - b, size + 2 * a - b, size + 2 * b - a];
            if (0..5).all(|way| !marked[lines[way]][way]) {
                (0..5).for_each(|way| marked[lines[way]][way] = true);
                count += 1;
            }
        }
    }
    count
}

/// Counts the lost triples of piles up to this size, in any order, by marking lines likewise.
fn euler260(size: usize) -> usize {
    let side = size + 1;
    // By the two piles that stay; by the one that stays and the gap of the others; by both gaps.
    let [mut one, mut two, mut three] = [(); 3].map(|()| vec![false; side * side]);
    let mut count = 0;
    for a in 0..side {
        for b in a..side {
            for c in b..side {
                let ones = [a * side + b, a * side + c, b * side + c];
                let twos = [a * side + c - b, b * side + c - a, c * side + b - a];
                let gaps = (b - a) * side + c - a;
                if !(ones.iter().any(|it| one[*it])
                    || twos.iter().any(|it| two[*it])
                    || three[gaps])
                {
                    ones.iter().for_each(|it| one[*it] = true);
                    twos.iter().for_each(|it| two[*it] = true);
                    three[gaps] = true;
                    count += [1, 3, 6][usize::from(a < b) + usize::from(b < c)];
                }
            }
        }
    }
    count
}

/// A shift register that values one size a step, with Brent's cycle detection.
fn period(amounts: &str) -> u64 {
    let bit = |amount: &str| 1_u128.checked_shl(amount.parse::<u32>().ok()?.checked_sub(1)?);
    let bits = amounts.split(',').map(|amount| bit(amount).expect("an amount from 1 to 128"));
    let taps = bits.fold(0, |taps, bit| taps | bit);
    let width = u128::MAX >> taps.leading_zeros();
    // Bit `i` says whether the size that is `i + 1` lower is lost.
    let step = |lost: u128| (lost << 1 | u128::from(lost & taps == 0)) & width;
    let (mut checkpoint, mut lost) = (0, step(0));
    let (mut period, mut patience) = (1_u64, 1);
    while lost != checkpoint {
        if period == patience {
            (checkpoint, period, patience) = (lost, 0, 2 * patience);
        }
        lost = step(lost);
        period += 1;
    }
    period
}
