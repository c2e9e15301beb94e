//! `-o` writes what standard output would get, and destroys nobody's work.

use super::shell::bash;
use crate::common::{Scratch, prove};

const RULES: &str = "pile n = 5 # mine\nmove take: n -= 1\n";

#[test]
fn an_input_is_never_replaced_even_if_it_is_redirected() {
    let folder = Scratch::new();
    folder.file("rules", RULES);
    folder.file("a.strategy", "claim first wins\nsafe if n % 2 == 0");
    bash(&folder, "prove rules -o c.json").success();
    let certificate = folder.read("c.json");
    for command in [
        "prove - --emit markdown -o rules < rules",
        "prove - --force -o rules < rules",
        "prove /dev/stdin -o rules < rules",
        "prove check - --emit json -o c.json < c.json",
        "prove check c.json --game - -o rules < rules",
        "prove check a.strategy --game - -o rules < rules",
        "prove table - -o rules < rules",
        "prove table rules -o ./rules",
    ] {
        bash(&folder, command).fails(2, "is the input, and would be lost");
    }
    assert_eq!((folder.read("rules"), folder.read("c.json")), (RULES.into(), certificate));
    bash(&folder, "touch other && prove - -o other < rules").success();
}

#[test]
fn hand_written_files_are_replaced_only_by_force() {
    let folder = Scratch::new();
    bash(&folder, "prove -o c.json && ln -s mine.game link.txt").success();
    for (command, file) in [
        ("prove -o mine.game", "mine.game"),
        ("prove -o MINE.Game", "MINE.Game"),
        ("prove -o mine.strategy", "mine.strategy"),
        ("prove --emit markdown -o mine.game", "mine.game"),
        ("prove -o link.txt", "mine.game"),
        ("prove check c.json -o mine.strategy", "mine.strategy"),
        ("prove table --format csv -o mine.game", "mine.game"),
        ("cat mine.game | prove - -o mine.game", "mine.game"),
    ] {
        folder.file(file, RULES);
        bash(&folder, command).fails(2, "would be lost").fails(2, "--force");
        assert_eq!(folder.read(file), RULES, "{command}");
        bash(&folder, &format!("{command} --force")).success();
        assert_ne!(folder.read(file), RULES, "{command}");
    }
}

#[test]
fn a_file_that_is_empty_or_the_same_needs_no_force() {
    let folder = Scratch::new();
    bash(&folder, "touch a.game && prove -o a.game && prove -o a.game").success();
    assert_eq!(folder.read("a.game"), prove(&["--emit", "rules"]).success());
}

#[test]
fn a_table_goes_to_a_file_in_the_format_of_its_extension() {
    let folder = Scratch::new();
    for (options, file, expected) in [
        ("", "t.csv", "n,winner,openings\n3,first,take 3\n4,second,\n"),
        ("", "t", "n  winner  openings\n3  first   take 3\n4  second\n"),
        ("--count", "t.JSONL", "{\"first\":1,\"second\":1,\"draw\":0}\n"),
        ("--count --format csv", "t.dat", "first,second,draw\n1,1,0\n"),
    ] {
        let command = format!("prove table --take 1..3 --over n=3..4 {options} -o {file}");
        assert_eq!(bash(&folder, &command).success(), "");
        assert_eq!(folder.read(file), expected);
    }
}

#[test]
fn a_table_that_fails_leaves_its_file_unless_the_failure_is_a_row() {
    let folder = Scratch::new();
    folder.file("t.csv", "earlier");
    bash(&folder, "prove table --max-moves 1 -o t.csv").fails(3, "--max-moves");
    assert_eq!(folder.read("t.csv"), "earlier");
    let sweep = "prove table --over K=2..3 --max-moves 1 --format csv";
    bash(&folder, &format!("{sweep} -o t.csv")).fails(3, "no answer for K = 2 and 1 more");
    assert_eq!(folder.read("t.csv"), bash(&folder, sweep).stdout);
}

#[test]
fn a_name_that_coq_refuses_gets_a_warning() {
    let folder = Scratch::new();
    let warning = |name| bash(&folder, &format!("prove --take 1 -o {name} && test -s {name}"));
    for (name, better) in [("no-repeats.v", "no_repeats.v"), ("0.77.v", "game_0_77.v")] {
        warning(name).fails(0, "Coq refuses the name").fails(0, &format!("to {better}\n"));
    }
    for name in ["./no_repeats2.v", "no-repeats.lean"] {
        assert_eq!(warning(name).stderr, "");
    }
}
