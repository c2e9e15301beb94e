//! Names in any script are read, written in every format, and set in columns by their width.

use crate::common::{check_with_both, prove_with_input};

fn game(pile: &str, take: &str) -> String {
    format!("pile {pile} = 5\nmove {take} k in 1..2: {pile} -= k\n")
}

#[test]
fn names_in_any_script_are_accepted() {
    // Viramas, a tone mark, a joiner and a native digit; then letters outside the identifier classes.
    for name in ["पत्थर", "கற்கள்", "ก้อน", "سنگ\u{200c}ها", "ढेर१", "ⓐ", "\u{345}x", "ⸯ"]
    {
        let run = prove_with_input(&["-", "--emit", "certificate"], game(name, "take"));
        let report = check_with_both(run.success(), &[]);
        assert!(report.success().contains(&format!("From {name} = 5: the first player wins")));
    }
}

#[test]
fn the_middle_dot_between_names_is_a_product() {
    let rules = "param a = 2\nparam b = 3\npile n = a·b";
    assert!(prove_with_input(&["-", "--emit", "rules"], rules).success().contains("n = a * b\n"));
}

#[test]
fn every_format_keeps_a_name_whole() {
    let written = |format| prove_with_input(&["-", "--emit", format], game("पत्थर", "लें"));
    for format in "text markdown html dot svg lean coq certificate strategy rules".split(' ') {
        let run = written(format);
        assert!(run.success().contains("पत्थर"), "{format}");
        assert_eq!(
            run.stdout.matches("पत").count(),
            run.stdout.matches("पत्थर").count(),
            "{format}"
        );
    }
    assert_eq!(written("json").json()["opening"], "लें 2");
}

#[test]
fn wide_characters_take_two_columns() {
    let rules = game("石头", "取");
    let table = prove_with_input(&["table", "-", "--over", "石头=2..3"], &rules);
    assert_eq!(table.success(), "石头  winner  openings\n2     first   取 2\n3     second\n");

    let two = "pile 甲\npile 乙\nmove m: 甲 -= 1";
    let grid = prove_with_input(&["table", "-", "--over", "甲=0..0", "--over", "乙=0..1"], two);
    assert!(grid.success().starts_with("甲 \\ 乙  0 1\n      0  S S\n"), "{grid}");

    let proof = prove_with_input(&["-", "--emit", "markdown"], &rules);
    let columns = |line: &str| line.chars().count() + line.matches(['石', '头', '取']).count();
    let blocks = proof.success().split("\n\n").filter(|block| block.starts_with('|'));
    let tables = Vec::from_iter(blocks.map(|table| Vec::from_iter(table.lines().map(columns))));
    assert!(!tables.is_empty(), "{proof}");
    assert!(tables.iter().all(|rows| rows.iter().all(|row| *row == rows[0])), "{proof}");
}

#[test]
fn carets_stand_under_their_place() {
    for (rules, carets) in [
        ("pile 石头\nmove 取: 石头 -= 木头", "|                  ^^^^\n"),
        ("pile e\u{301}\nmove m: e\u{301} -= x", "|              ^\n"),
    ] {
        prove_with_input(&["-"], rules).fails(2, carets);
    }
}
