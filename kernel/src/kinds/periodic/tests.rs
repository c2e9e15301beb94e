use serde_json::json;

use super::{Evidence, Options, Place};
use crate::certificate::Certificate;
use crate::kinds::repeats;
use crate::{Facts, Int, Limits, Player, Position, Value, check};

#[test]
fn the_least_period_is_found_from_any_multiple() {
    for least in 1..=12 {
        for multiple in (1..=50).map(|factor| factor * least).chain([least << 60]) {
            // The entries are their indices modulo `least`, but for the first five.
            let agree = |from, shift, _| from >= 5 && shift % least == 0;
            assert_eq!(repeats::least(9, multiple, agree), (5, least), "from {multiple}");
        }
    }
}

/// Turning the dial from 1 to 0 wins. From 3 one can win by going to 2, which must go to 1, or by
/// going to 4, which must go back. Only an even pile starts as high as 3.
#[test]
fn a_table_tells_which_positions_arise_and_which_moves_make_progress() {
    let rules = [
        "pile n",
        "memory m in 0..4 = if n % 2 == 0 then 3 else 1",
        "move down if m > 0: m -= 1",
        "move up if m == 3: m += 1",
    ];
    let column = |m: usize| {
        let lost = if m.is_multiple_of(2) { "8000000000000000" } else { "0000000000000000" };
        json!({"memory": [m], "lost": [lost], "ranks": [10 * m]})
    };
    let table = json!({"threshold": 0, "period": 1, "columns": Vec::from_iter((0..5).map(column))});
    let file = json!({"format": "prove-certificate", "version": 1, "rules": rules,
        "proof": {"periodic-table": table}});
    let checked = check(Certificate::read(&file.to_string()).unwrap(), None, &Limits::default());
    let checked = checked.unwrap();
    let Facts::Periodic(facts) = checked.facts() else { panic!("the facts are of another kind") };
    let Evidence::Table(table) = &facts.evidence else { panic!("the evidence is a strategy") };
    let place = |size: usize, m: usize| {
        let position = Position { values: vec![Int::from(size), m.into()], turn: Player::First };
        Place { size, state: facts.arena.state_of(&position).unwrap() }
    };
    for m in 0..5 {
        assert!(facts.arena.can_arise(place(0, m)));
        assert_eq!(facts.arena.can_arise(place(1, m)), m <= 1);
        assert_eq!(facts.value_at(table, place(0, m)), [Value::Loss, Value::Win][m % 2]);
        assert_eq!(facts.rank_at(table, place(0, m)), 10 * m);
    }
    let from = place(0, 3);
    let Options::Moves(edges) = facts.arena.options(from) else { panic!("the game is over") };
    let progress = edges.iter().filter(|edge| facts.achieves(table, from, edge));
    assert_eq!(Vec::from_iter(progress.map(|edge| from.after(edge))), [place(0, 2)]);
}
