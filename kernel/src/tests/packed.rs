//! Packed positions: remembered moves against the referee, and forged rows.

use std::ops::RangeInclusive;
use std::sync::Arc;

use fastrand::Rng;

use super::{game, random_text};
use crate::certificate::{Certificate, Proof};
use crate::kinds::finite::certificate::{Finite, Rows, Status};
use crate::kinds::finite::{Layout, Memo, Packed, PackedRow};
use crate::{Checked, Failure, Flaw, Int, Limits, Part, Player, Position, Referee, WrongValue};

fn grammar(kind: char, depth: usize) -> &'static str {
    match (kind, depth) {
        ('C', 0) => "u[i] == 0|n > 1|turn == first|m != k|h[1] < h[2]|k in u|u[k % 3] > 0",
        ('C', _) => "N == N|N < N|N >= N|C and C|C or C|not C|N in S|any(u[V] == N for V in 0..2)",
        ('S', _) => "0..2|{1, 2}|0..m|{n, 1}|h|{u[V] for V in 1..2}",
        (_, 0) => "0|1|1|2|i|k|k|n|m|u[i]|u[2 - i]|h[1]|h[2]",
        _ => "N + N|N - N|N % 2|N % 3|N / N|u[N]|h[1 + N % 2]|sum S|min(N, N)|if C then N else N",
    }
}

fn random_rules(random: &mut Rng) -> String {
    let mut rules =
        "pile n\npile h[1..2]\nmemory u[0..2] in 0..1 = 0\nmemory m in -1..3 = 0".to_string();
    let part = |random: &mut Rng, kind| {
        let depth = random.usize(0..3);
        random_text(random, grammar, kind, depth)
    };
    for name in ["a", "b", "c"].iter().take(random.usize(1..4)) {
        let ks = ["1..2", "{2, 0, 2}", "i..1", "0..n", "{h[1], 1}", "1..2 / i"];
        let targets = ["n -=", "n =", "h[1] -=", "h[1 + i % 2] -=", "u[i] =", "u[m] =", "m ="];
        let (ks, guard) = (random.choice(ks).unwrap(), part(random, 'C'));
        let effects =
            Vec::from_iter((0..random.usize(1..3)).map(|_| {
                format!("{} ({}) % 2", random.choice(targets).unwrap(), part(random, 'N'))
            }));
        rules += &format!("\nmove {name} i in 0..2, k in {ks} if {guard}: {}", effects.join(", "));
    }
    let endings =
        ["", "stuck: first wins", "end if n == m: second wins", "end if sum(u) == 3: draw"];
    rules + "\n" + random.choice(endings).unwrap()
}

#[test]
fn remembered_moves_are_the_referees() {
    let mut random = Rng::with_seed(464);
    let (mut with_moves, mut failed) = (0, 0);
    for _ in 0..300 {
        let rules = random_rules(&mut random);
        let game = game(&rules);
        let ranges = [1..=4, 0..=3, 0..=2, 0..=1, 0..=1, 0..=1, -1..=3];
        let layout = Layout::new(&game, &ranges).unwrap();
        let mut memo = Memo::new(&game, &layout, &Limits::default());
        let mut referee = Referee::new(&game, &Limits::default());
        for _ in 0..200 {
            let values = ranges.iter().map(|range| Int::from(random.i64(range.clone()))).collect();
            let second = game.is_partisan() && random.bool();
            let position =
                Position { values, turn: if second { Player::Second } else { Player::First } };
            let expected = referee.moves(&position).ok().and_then(|(moves, end)| {
                let keys = moves.iter().map(|(_, next)| layout.pack(next));
                Some((keys.collect::<Option<Vec<_>>>()?, end.map(|end| end.value)))
            });
            let mut next = vec![7];
            let end = memo.expand(layout.pack(&position).unwrap(), &mut next);
            assert_eq!(end.map(|end| (next[1..].to_vec(), end)), expected, "{rules}\n{position:?}");
            with_moves += usize::from(end == Some(None));
            failed += usize::from(end.is_none());
        }
    }
    assert!(with_moves > 10_000 && failed > 1000, "{with_moves} with moves, {failed} failed");
}

#[test]
fn keys_sort_as_positions_do_and_hold_nothing_else() {
    let game = game("pile n\nmemory m in -1..1 = 0\nmove t if turn == first: n -= 1");
    let layout = Layout::new(&game, &[3..=7, -1..=1]).unwrap();
    let positions = Vec::from_iter((0..256).filter(|key| layout.holds(*key)).map(|key| {
        let mut position = Position::default();
        layout.unpack(key, &mut position);
        assert_eq!(layout.pack(&position), Some(key));
        position
    }));
    assert!(positions.len() == 5 * 3 * 2 && positions.is_sorted_by(|a, b| a < b));
    for values in [&[2, 0][..], &[8, 0], &[3, -2], &[3, 2], &[3]] {
        let values = values.iter().map(|it| Int::from(*it)).collect();
        assert_eq!(layout.pack(&Position { values, turn: Player::First }), None);
    }
    let fits = |ranges: &[RangeInclusive<i64>]| Layout::new(&game, ranges).is_some();
    assert!(fits(&[0..=(1 << 58) - 1, -1..=1]) && !fits(&[0..=1 << 58, -1..=1]));
    assert!(!fits(&[-1..=7, 0..=1]) && !fits(&[0..=7, 0..=2]) && !fits(&[0..=7]));
}

/// Checks the rows for a pile of 4 less 1 or 2, whose keys are the sizes, after a change to them.
fn check(change: impl FnOnce(&mut Vec<PackedRow>)) -> Result<Checked, Failure> {
    let rules = "pile n = 4\nmove take k in 1..2: n -= k";
    let (won, lost) = (Status::Won, Status::Lost);
    let said = [(lost, 0, 0), (won, 1, 1), (won, 1, 2), (lost, 2, 0), (won, 3, 1)];
    let row = |(key, (status, rank, choice))| PackedRow { key, status, rank, choice };
    let mut rows = (0..).zip(said).map(row).collect();
    change(&mut rows);
    let limits = Limits::default();
    let packed = Packed { game: game(rules), limits, ranges: vec![0..=5], rows };
    let finite =
        Finite { complete: false, stops_at_wins: false, positions: Rows::Packed(Arc::new(packed)) };
    crate::check(Certificate::new(rules, Proof::Finite(finite)), None, &limits)
}

#[test]
fn packed_rows_are_written_as_text() {
    let text = serde_json::to_string(&check(|_| {}).unwrap().certificate().proof).unwrap();
    let rows = r#"["0: lost in 0","1: won in 1 by take 1","2: won in 1 by take 2","3: lost in 2","4: won in 3 by take 1"]"#;
    assert!(text.contains(rows), "{text}");
}

#[test]
fn forged_packed_rows_are_rejected() {
    type Change = fn(&mut Vec<PackedRow>);
    let forgeries: [(Change, Flaw); 14] = [
        (|rows| rows[0].status = Status::Won, WrongValue::OtherResult.into()),
        (|rows| rows[0].choice = 1, Flaw::UnknownMove("1".into())),
        (|rows| rows[1].choice = 0, Flaw::NoAnswer),
        (|rows| rows[1].choice = 2, Flaw::UnknownMove("2".into())),
        (|rows| rows[2].choice = 1, WrongValue::MoveConcedes.into()),
        (|rows| rows[3].choice = 1, Flaw::Unused(Part::Move)),
        (|rows| rows[3].rank = 1, Flaw::RankDoesNotFall),
        (|rows| rows[4].rank = 2, Flaw::RankDoesNotFall),
        (|rows| (rows[4].status, rows[4].choice) = (Status::Lost, 0), WrongValue::MoveGains.into()),
        (|rows| rows[4].status = Status::Drawn, WrongValue::MoveGains.into()),
        (|rows| _ = rows.remove(1), Flaw::Missing),
        (|rows| _ = rows.remove(3), Flaw::Missing),
        (|rows| rows[1].key = 0, Flaw::OutOfOrder),
        (|rows| rows[4].key = 6, Flaw::NotAPosition),
    ];
    for (change, flaw) in forgeries {
        match check(change) {
            Err(Failure::Rejected(rejection)) => assert_eq!(rejection.flaw, flaw),
            other => panic!("{other:?} in place of {flaw:?}"),
        }
    }
}
