//! Files that are not quite certificates.

use serde_json::json;

use super::specimens::{PLAIN_RULES, check, plain_strategy, plain_table, with};
use crate::common::{certificate, check_with_both};

const MALFORMED: &str = "this is not a certificate";

fn texts() -> [String; 2] {
    [plain_strategy(), plain_table()].map(|proof| certificate(PLAIN_RULES, &proof).to_string())
}

/// The plain strategy, with a piece of its text replaced.
fn respelled(from: &str, to: &str) -> crate::common::Run {
    let [text, _] = texts();
    assert!(text.contains(from), "{text}");
    check_with_both(text.replacen(from, to, 1), &[])
}

#[test]
fn every_truncation_is_malformed() {
    for text in texts() {
        check_with_both(&text, &[]).success();
        for end in 0..text.len() {
            check_with_both(&text[..end], &[]).fails(2, "error: ");
        }
    }
}

#[test]
fn a_key_cannot_be_given_twice() {
    for field in [r#""version":1"#, r#""period":3"#, r#""residue":0"#, r#""reply":"take 2""#] {
        respelled(field, &format!("{field},{field}")).fails(2, "duplicate field");
    }
    let table = plain_table().to_string();
    let both = format!(r#"{},"periodic":"#, &table[1..table.len() - 1]);
    respelled(r#""periodic":"#, &both).fails(2, MALFORMED);
}

#[test]
fn a_case_or_a_class_cannot_be_given_twice() {
    let case = r#"{"move":"take 1","reply":"take 2"}"#;
    respelled(case, &format!("{case},{case}")).fails(1, "is given twice");
    let class = plain_strategy()["periodic"]["classes"][0].to_string();
    respelled(&class, &format!("{class},{class}")).fails(1, "is also in class 1");
}

#[test]
fn unknown_fields_kinds_and_versions_are_refused() {
    respelled(r#""period":3"#, r#""period":3,"trusted":true"#).fails(2, "unknown field `trusted`");
    respelled(r#""periodic""#, r#""obvious""#).fails(2, "unknown variant `obvious`");
    respelled(r#""version":1"#, r#""version":2"#).fails(2, "has version 2");
}

#[test]
fn a_number_has_one_spelling() {
    for three in ["3.0", "3e0", "\"3\"", "[3]", "03", "-3", "18446744073709551619"] {
        respelled(r#""period":3"#, &format!(r#""period":{three}"#)).fails(2, MALFORMED);
    }
    let holding = |value| format!(r#""memory":[{{"name":"m","values":[{value}]}}],"cases""#);
    respelled(r#""cases""#, &holding("9007199254740993")).fails(2, "must be written as a string");
    for value in [r#""9007199254740992""#, r#""09007199254740993""#, r#""-""#, r#""""#] {
        respelled(r#""cases""#, &holding(value)).fails(2, "only an integer beyond 2^53");
    }
}

#[test]
fn a_value_of_two_to_the_53_is_still_a_json_number() {
    for value in [1_i64 << 53, -(1 << 53)] {
        let memory = format!("\nmemory m in {value}..{value} = {value}\nmove");
        let rules = PLAIN_RULES.replace("\nmove", &memory);
        check(&rules, &with(plain_table(), "/columns/0/memory", json!([value]))).success();
    }
}

#[test]
fn a_value_of_the_wrong_type_is_told_what_was_expected() {
    for (path, value, expected) in [
        ("/columns/0/memory", json!([true]), "expected an integer: a number up to 2^53"),
        ("/columns/0/lost", json!("8000000000000000"), "expected a list of strings"),
    ] {
        check(PLAIN_RULES, &with(plain_table(), path, value)).fails(2, expected);
    }
}

#[test]
fn an_optional_field_is_left_out_and_never_null() {
    let automaton = json!({"accepting": [], "next": [[0, 0]]});
    let automatic = json!({"automatic": {"numeration": "base 2", "description": {},
        "modes": [{"losing": automaton, "rank": []}]}});
    let grundy = json!({"grundy": {"values": ["0"]}});
    for (proof, paths) in [
        (plain_strategy(), "/claims/1/starts/0/opening /classes/0/turn /classes/0/cases/0/reply"),
        (plain_strategy(), "/classes/0/sizes/size /classes/0/sizes/residue /classes/0/sizes/from"),
        (plain_table(), "/columns/0/turn"),
        (automatic.clone(), "/modes/0/turn /modes/0/invariant"),
        (automatic, "/description/starts /description/invariant /description/losing"),
        (grundy, "/octal /period /sparse"),
    ] {
        for path in paths.split(' ') {
            check(PLAIN_RULES, &with(proof.clone(), path, json!(null)))
                .fails(2, "invalid type: null");
        }
    }
}

#[test]
fn junk_is_not_skipped() {
    let [text, table] = texts();
    for junk in ["x", "{}", "\0", "// fine"] {
        check_with_both(format!("{text}{junk}"), &[]).fails(2, "trailing characters");
    }
    for digits in ["800000000000000g", "80000000 00000000", "8", "+800000000000000"] {
        check_with_both(table.replace("8000000000000000", digits), &[]).fails(2, "groups of 16");
    }
    check(&format!("{PLAIN_RULES}\n???"), &plain_strategy()).fails(2, "the certificate's rules");
}

#[test]
fn deep_nesting_does_not_overflow_the_stack() {
    let deep = 100_000;
    respelled(r#""rules":"#, &format!(r#""rules":{}"#, "[".repeat(deep))).fails(2, MALFORMED);
    for (open, close) in [("(", ")"), ("-", ""), ("abs(", ")"), ("1 ^ ", ""), ("", " + 0")] {
        let amount = format!("{}k{}", open.repeat(deep), close.repeat(deep));
        let rules = format!("pile n\nmove take k in 1..2: n -= {amount}");
        check(&rules, &plain_strategy()).fails(3, "levels deep");
    }
}

#[test]
fn a_param_cannot_hide_the_pile_or_the_turn() {
    for definition in ["1..n", "{if turn == first then 1 else 2}"] {
        let rules = format!("pile n\nparam S = {definition}\nmove take k in S: n -= k");
        check(&rules, &plain_strategy()).fails(2, "param");
    }
}

#[test]
fn a_title_cannot_redraw_the_terminal() {
    for control in ['\u{1b}', '\r', '\u{8}', '\u{9b}'] {
        let run = check(&format!("game \"a{control}[2J\"\n{PLAIN_RULES}"), &plain_strategy());
        assert!(!run.stdout.contains(control) && !run.stderr.contains(control), "{run:?}");
    }
}
