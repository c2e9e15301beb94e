//! An opening that is found outside the kernel.

use serde_json::{Value, json};

use crate::certificate::Certificate;
use crate::{Checked, Failure, Flaw, Int, Label, Limits, WrongValue, check};

fn checked(rules: &[&str], proof: Value) -> Checked {
    let file = json!({"format": "prove-certificate", "version": 1, "rules": rules, "proof": proof});
    check(Certificate::read(&file.to_string()).unwrap(), None, &Limits::default()).unwrap()
}

/// Why a move is turned down, in which case the verdict must stay as it was.
fn flaw(checked: &mut Checked, label: Label) -> Flaw {
    let before = checked.to_string();
    let Err(Failure::Rejected(rejection)) = checked.confirm_opening(label, &Limits::default())
    else {
        panic!("the move was not rejected")
    };
    assert_eq!(checked.to_string(), before);
    rejection.flaw
}

#[test]
fn only_a_legal_move_to_a_lost_position_is_confirmed() {
    let values = || json!({"grundy": {"period": 3, "values": ["0 1 2"]}});
    let rule = "move take k in 1..2: n -= k";
    let take = |values: &[i64], heap: Option<i64>| Label {
        rule: 0,
        values: values.iter().copied().map(Int::from).collect(),
        heap: heap.map(Int::from),
    };
    let mut five = checked(&["heaps n = 5", rule], values());
    assert_eq!(flaw(&mut five, take(&[1], Some(5))), WrongValue::MoveConcedes.into());
    assert_eq!(flaw(&mut five, take(&[5], Some(5))), Flaw::Illegal("take 5 from 5".into()));
    assert_eq!(flaw(&mut five, take(&[2], Some(8))), Flaw::Illegal("take 2 from 8".into()));
    assert_eq!(flaw(&mut five, take(&[2], None)), Flaw::UnknownMove("take 2".into()));
    let spare = take(&[2, 2], Some(5));
    assert_eq!(flaw(&mut five, spare), Flaw::UnknownMove("take 2 2 from 5".into()));
    five.confirm_opening(take(&[2], Some(5)), &Limits::default()).unwrap();
    assert!(five.to_string().ends_with("wins, opening with `take 2 from 5`.\n"), "{five}");

    let mut no_start = checked(&["heaps n", rule], values());
    assert_eq!(flaw(&mut no_start, take(&[2], Some(5))), Flaw::StartUnsettled);
}

#[test]
fn the_winner_of_a_start_says_nothing_of_that_size_with_other_memory() {
    // Each game lasts two moves. The start 4 is lost, but 4 after one move is won.
    let rules =
        ["pile n = 5", "memory left in 0..2 = 2", "move take if left > 0: n -= 1, left -= 1"];
    let column = |left: u8, lost: &str| json!({"memory": [left], "lost": [format!("{lost}000000000000000")]});
    let columns = [column(0, "e"), column(1, "8"), column(2, "a")];
    let table = json!({"periodic-table": {"threshold": 2, "period": 1, "columns": columns}});
    let take = Label { rule: 0, values: Vec::new(), heap: None };
    assert_eq!(flaw(&mut checked(&rules, table), take), WrongValue::MoveConcedes.into());
}
