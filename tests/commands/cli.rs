//! The command line, through the real programs: flags, exit codes, messages and files.

use crate::common::{Scratch, prove, prove_check, prove_with_input};
use serde_json::{Value, json};

const TAKE_THREE: &str = "pile n = 21\nmove take k in 1..3: n -= k\n";

/// Runs `prove` with arguments that hold no spaces.
fn line(arguments: &str) -> crate::common::Run {
    prove(&arguments.split_whitespace().collect::<Vec<_>>())
}

fn verdict(arguments: &str) -> Value {
    line(&format!("{arguments} --emit json")).json()
}

fn rules(arguments: &str) -> String {
    line(&format!("{arguments} --emit rules")).success().to_string()
}

fn saved(scratch: &Scratch, arguments: &str) -> String {
    scratch.file("saved.json", line(&format!("{arguments} --emit certificate")).success())
}

#[test]
fn the_default_game_has_the_published_solution() {
    let published = json!({
        "winner": "first", "opening": "take 4", "scope": "all", "method": "periodic",
        "theorem": "n % 13 in {0, 7}", "period": 13, "preperiod": 0, "classes": 4, "cases": 18,
    });
    assert_eq!(verdict(""), published);
    assert_eq!(verdict("--take 1..5 --no-repeat --n 2000"), published);
    assert_eq!(verdict("--n 13*10^30+7")["winner"], "second");
}

#[test]
fn only_a_win_for_the_first_player_has_an_opening() {
    let lost = verdict("--take 1..3 --n 20");
    assert_eq!((&lost["winner"], lost.get("opening")), (&json!("second"), Some(&Value::Null)));
    let drawn = verdict("--take 0..3 --n 20");
    assert_eq!((&drawn["winner"], drawn.get("opening")), (&json!("draw"), Some(&Value::Null)));
    let theorem = verdict("--take 1..3");
    assert_eq!((theorem.get("winner"), &theorem["period"]), (None, &json!(4)));
}

#[test]
fn shorthand_flags_produce_rules() {
    assert_eq!(
        rules("--take 1,3,4 --misere --n 9"),
        "game \"Take 1, 3 or 4, misère\"\npile n = 9\nmove take k in {1, 3, 4}: n -= k\n\
         stuck: next wins\n"
    );
    assert_eq!(
        rules("--take 1..3 --heaps 3,4"),
        "game \"Take 1 to 3 from one heap\"\nheaps n = 3, 4\nmove take k in 1..3: leave n - k\n"
    );
    assert_eq!(
        rules("--octal .137 --n 8"),
        "game \"Octal game 0.137\"\nheaps n = 8\n\
         move clear k in {1, 2, 3} if n == k: leave 0\n\
         move take k in {2, 3} if n > k: leave n - k\n\
         move split k in {3}, a in 1..(n - k) / 2: leave a, n - k - a\n"
    );
    assert!(rules("--octal 4.3").contains("move split k in {0}, a in"));
}

#[test]
fn no_repeat_forbids_nothing_at_the_start() {
    assert!(rules("--take 2,9..11,4 --no-repeat").contains("memory last in 0..11 = 0\n"));
    assert!(rules("--take 0..3 --no-repeat").contains("memory last in 0..4 = 4\n"));
    assert!(rules("--take 1..10^20 --no-repeat").contains("0..100000000000000000000 = 0\n"));
    // The first player passes, and the second can neither pass nor take.
    assert_eq!(verdict("--take 0..3 --no-repeat --n 0")["opening"], "take 0");
}

#[test]
fn the_text_of_take_is_a_set_and_nothing_more() {
    for text in ["1..3: n -= k\nstuck: next wins #", "1..3\nstuck: next wins", "1..3 if k != 2"] {
        prove(&["--take", text, "--emit", "rules"]).fails(2, "--> --take:");
    }
    assert_eq!(prove(&["--take", "1..3 # \"", "--emit", "rules"]).success(), rules("--take 1..3"));
}

#[test]
fn senseless_arguments_are_refused() {
    for (arguments, reason) in [
        ("--take 1..3 --octal 0.77", "--take and --octal each state a game"),
        ("--no-repeat", "--no-repeat needs --take"),
        ("--octal 0.77 --no-repeat", "--no-repeat needs --take"),
        ("--take 1..3 --no-repeat --heaps 3,4", "--no-repeat cannot be used with --heaps"),
        ("--misere", "--misere needs --take or --octal"),
        ("--heaps 3,4", "--heaps needs --take or --octal"),
        ("--take 1..3 --heaps 3,4 --n 5", "it is already set by --heaps"),
        ("some.game --take 1..3", "--take states a game of its own"),
        ("a.game b.game", "name at most one game"),
        ("--n 5 check a.json", "`check` comes before all options"),
        ("a.json", "run `prove check a.json`"),
        ("a.strategy", "run `prove check a.strategy --game GAME`"),
        ("check a.game", "run `prove a.game`"),
        ("--take 1..n", "for more, write a rules file"),
        ("--take 5..1", "there is no amount to take"),
        ("--take -1..3", "an amount cannot be below 0"),
        ("--octal 77", "an octal code has a point"),
        ("--octal 1.7", "only 0 or 4 can stand before the point"),
        ("--octal 0.7é", "the digits of a code are 0 to 7"),
        ("--set K", "write `--set K=7`"),
        ("--set Q=3", "the game has no param or pile `Q`"),
        ("--n --misere", "its value is missing"),
        ("--graph full", "--graph needs --emit dot"),
        ("--body-only", "--body-only needs --emit latex"),
        ("--body-only --emit markdown", "--body-only needs --emit latex"),
        ("--any-size", "--any-size needs --emit lean or coq"),
        ("--emit pdf", "possible values: text, markdown"),
        ("-o proof.pdf", "no format has the extension `.pdf`"),
        ("--max-moves 0", "--max-moves must be at least 1"),
        ("-n 5", "write `--n`"),
        ("-n5", "write `--n`"),
        ("table -take=1..3", "write `--take`"),
        ("-x", "unexpected argument '-x' found"),
        ("--force", "--output <FILE>"),
        ("table -o t.md", "no format of a table has the extension `.md`"),
        ("--frobnicate", "unexpected argument '--frobnicate'"),
        ("no-such.game", "cannot read no-such.game"),
        ("check - --game -", "cannot both be `-`"),
    ] {
        assert_eq!(line(arguments).fails(2, reason).stdout, "");
    }
}

#[test]
fn the_output_never_replaces_an_input() {
    let (scratch, rules) = (Scratch::new(), "pile n = 5 # mine\nmove take: n -= 1\n");
    let (game, strategy) = (scratch.file("a.game", rules), scratch.file("a.strategy", "claim"));
    for arguments in [
        &[&game, "-o", &scratch.path("./a.game")][..],
        &["check", &strategy, "--game", &game, "-o", &game],
        &["check", &strategy, "--game", &game, "-o", &strategy],
    ] {
        prove(arguments).fails(2, "is the input, and would be lost");
    }
    assert_eq!(
        (scratch.read("a.game"), scratch.read("a.strategy")),
        (rules.into(), "claim".into())
    );
}

#[test]
fn a_missing_start_is_bad_input_whatever_asks_for_it() {
    let scratch = Scratch::new();
    // No theorem settles this game, so a search that came first would end with exit code 3.
    let game = scratch.file("a.game", "pile n\nmove take k in 1..n if k * k <= n: n -= k * k");
    let strategy = scratch.file("a.strategy", "claim first wins\nsafe if n == 0");
    let certificate = saved(&scratch, "--take 1..3");
    for arguments in [
        &[&game, "--emit", "strategy"][..],
        &[&game, "--emit", "dot", "--graph", "full"],
        &[&game, "--method", "finite"],
        &["table", &game],
        &["play", &game],
        &["check", &strategy, "--game", &game],
        &["check", &certificate, "--emit", "strategy"],
        &["check", &certificate, "--emit", "dot", "--graph", "full"],
    ] {
        prove(arguments).fails(2, "start").fails(2, "--set");
    }
}

#[test]
fn heaps_without_a_formula_have_no_strategy_file() {
    line("kayles --emit strategy").fails(3, "no formula for the nim value is known");
}

#[test]
fn errors_point_into_the_text_that_the_user_wrote() {
    line("--n -5").fails(2, "below 0").fails(2, "--> --n:1:1\n  |\n1 | -5\n  | ^^\n");
    line("--take 1,x").fails(2, "--> --take:1:3\n  |\n1 | 1,x\n  |   ^\n");
    line("--octal 0.7G").fails(2, "--> --octal:1:4\n");
    let scratch = Scratch::new();
    let overflowing =
        "# Counts too far.\n\npile n = 9\nmemory c in 0..2 = 0\nmove m: n -= 1, c += 1";
    let game = scratch.file("count.game", overflowing);
    prove(&[&game]).fails(2, &format!("--> {game}:5:"));
    prove_with_input(&["-"], overflowing).fails(2, "--> standard input:5:");
}

#[test]
fn a_start_for_only_some_piles_names_the_others() {
    let game = "pile a = 3\npile b\npile c\nmove m: a -= 1\n";
    prove_with_input(&["-"], game).fails(2, "there is none for `b`, `c`");
    assert_eq!(prove_with_input(&["-", "--emit", "rules"], game).success(), game);
}

#[test]
fn a_limit_names_its_flag_and_may_be_an_expression() {
    line("--max-moves 10^1").fails(3, "the limit of 10 moves was reached; --max-moves raises it");
    line("--n 10^50 --max-digits 30").fails(3, "--max-digits raises it");
    assert_eq!(verdict("--max-moves 10^30")["winner"], "first");
}

#[test]
fn verbose_adds_only_to_standard_error() {
    let (quiet, verbose) = (line(""), line("--verbose"));
    assert_eq!(quiet.success(), verbose.success());
    assert!(quiet.stderr.is_empty() && !verbose.stderr.is_empty(), "{verbose}");
}

#[test]
fn a_certificate_has_one_rule_start_or_case_on_each_line() {
    let game = format!("game \"Signs: [{{,\\}}] \\\"\n{TAKE_THREE}");
    let run = prove_with_input(&["-", "--emit", "certificate"], &game);
    assert_eq!(run.json()["rules"], json!(game.lines().collect::<Vec<_>>()));
    let lines: Vec<&str> = run.stdout.lines().map(|line| line.trim_matches([' ', ','])).collect();
    for expected in [
        r#""pile n = 21""#,
        r#"{"sizes": {"residue": 1}, "opening": "take 1"}"#,
        r#"{"move": "take 1", "reply": "take 3"}"#,
    ] {
        assert!(lines.contains(&expected), "{expected}: {run}");
    }
}

#[test]
fn both_checkers_print_the_rules_and_the_claim() {
    let scratch = Scratch::new();
    let file = saved(&scratch, "--take 1..3 --n 21");
    let accepted = prove(&["check", &file]);
    assert!(accepted.success().contains("    move take k in 1..3: n -= k\n"), "{accepted}");
    assert!(accepted.stdout.contains("The second player wins when n ≡ 0 (mod 4)."), "{accepted}");
    assert_eq!(prove_check(&[&file]).success(), accepted.stdout);
    let piped = prove_with_input(&["check", "-"], scratch.read("saved.json"));
    assert_eq!(piped.success(), accepted.stdout);
}

#[test]
fn a_named_game_must_be_the_game_of_the_certificate() {
    let scratch = Scratch::new();
    let (file, game) = (saved(&scratch, "--take 1..3 --n 21"), scratch.file("a.game", TAKE_THREE));
    prove(&["check", &file, "--game", &game]).success();
    prove(&["check", &file, "--take", "1..3", "--n", "21"]).success();
    prove_check(&[&format!("--game={game}"), &file]).success();
    prove(&["check", &file, "--game", &game, "--n", "22"]).fails(1, "for another game");
    prove(&["check", &file, "--n", "21"]).fails(1, "for another game");
    let other = scratch.file("b.game", TAKE_THREE.replace("1..3", "1..4"));
    prove_check(&[&file, "--game", &other]).fails(1, "for another game");
}

#[test]
fn a_saved_certificate_gives_the_same_output_as_solving() {
    let scratch = Scratch::new();
    let file = saved(&scratch, "--n 20");
    for format in ["text", "markdown", "json", "certificate", "rules", "dot", "dot --graph full"] {
        let mut arguments = vec!["check", &file, "--emit"];
        arguments.extend(format.split(' '));
        assert_eq!(prove(&arguments).success(), line(&format!("--n 20 --emit {format}")).success());
    }
}

#[test]
fn a_rejection_is_json_when_json_was_asked_for() {
    let scratch = Scratch::new();
    saved(&scratch, "--take 1..3");
    let wrong = scratch.read("saved.json").replace(r#""reply": "take 3""#, r#""reply": "take 2""#);
    let run = prove_with_input(&["check", "-", "--emit", "json"], &wrong);
    let object = run.fails(1, "is not safe").any_json();
    assert_eq!(object["rejected"], true);
    assert_eq!(format!("rejected: {}\n", object["reason"].as_str().unwrap()), run.stderr);
    assert_eq!(prove_with_input(&["check", "-"], &wrong).fails(1, "is not safe").stdout, "");
    prove_with_input(&["check", "-", "--emit", "json"], "{").fails(2, "not a certificate");
}

#[test]
fn prove_check_reads_its_own_arguments() {
    let scratch = Scratch::new();
    let file = saved(&scratch, "");
    prove_check(&[]).fails(2, "name one certificate");
    prove_check(&[&file, &file]).fails(2, "name one certificate");
    prove_check(&[&file, "--game"]).fails(2, "--game needs a value");
    prove_check(&[&file, "--n", "5"]).fails(2, "there is no option --n");
    prove_check(&[&file, "--max-moves", "2^3"]).fails(3, "the limit of 8 moves");
    assert!(prove_check(&["--help"]).success().contains("--max-memory N"));
    assert!(prove_check(&["--version"]).success().contains(env!("CARGO_PKG_VERSION")));
    assert!(line("--help").success().contains("prove --n 2000 --emit markdown"));
}

#[test]
fn prove_check_takes_one_game_and_only_files_after_two_dashes() {
    prove_check(&["a.json", "--game", "a.game", "--game=b.game"]).fails(2, "--game is given twice");
    prove_check(&["-", "--game", "-"]).fails(2, "cannot both be `-`");
    prove_check(&["--", "--help"]).fails(2, "cannot read --help");
}

#[test]
fn the_extension_chooses_the_format_unless_emit_does() {
    let scratch = Scratch::new();
    for (name, format) in [
        ("a.txt", "text"),
        ("plain", "text"),
        ("a.MD", "markdown"),
        ("a.tex", "latex"),
        ("a.dot", "dot"),
        ("a.json", "certificate"),
        ("a.game", "rules"),
    ] {
        assert_eq!(prove(&["-o", &scratch.path(name)]).success(), "");
        assert_eq!(scratch.read(name), prove(&["--emit", format]).success());
    }
    prove(&["--emit", "json", "-o", &scratch.path("a.json")]).success();
    assert_eq!(scratch.read("a.json"), line("--emit json -o -").success());
}

#[test]
fn a_failure_leaves_the_folder_as_it_was() {
    let scratch = Scratch::new();
    let file = scratch.file("proof.md", "earlier");
    prove(&["--max-moves", "10", "-o", &file]).fails(3, "--max-moves");
    prove(&["-o", &scratch.path("missing/proof.md")]).fails(2, "cannot write");
    prove(&["--emit", "text", "-o", &scratch.path("")]).fails(2, "cannot write");
    assert_eq!(scratch.read("proof.md"), "earlier");
    assert_eq!(std::fs::read_dir(scratch.folder()).unwrap().count(), 1);
}

#[cfg(target_os = "linux")]
mod linux {
    use std::fs::{self, File, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::process::{Command, Stdio};

    use super::*;

    /// The exit code and standard error of `prove`, with its output sent elsewhere.
    fn redirected(arguments: &[&str], output: impl Into<Stdio>) -> (Option<i32>, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_prove"));
        let run = command.args(arguments).stdout(output).output().unwrap();
        (run.status.code(), String::from_utf8(run.stderr).unwrap())
    }

    #[test]
    fn a_file_is_replaced_whole_and_keeps_its_links_and_permissions() {
        let scratch = Scratch::new();
        let mode = |name| fs::metadata(scratch.path(name)).unwrap().permissions().mode() & 0o777;
        let file = scratch.file("old.game", "earlier");
        prove(&["-o", &scratch.path("new.game")]).success();
        assert_eq!(mode("new.game"), mode("old.game"));

        fs::set_permissions(&file, Permissions::from_mode(0o640)).unwrap();
        symlink("old.game", scratch.path("link.game")).unwrap();
        let reader = File::open(&file).unwrap();
        prove(&["--force", "-o", &scratch.path("link.game")]).success();
        assert_eq!((scratch.read("old.game"), mode("old.game")), (rules(""), 0o640));
        assert_eq!(std::io::read_to_string(reader).unwrap(), "earlier");
    }

    #[test]
    fn an_open_stream_is_written_to_and_not_replaced() {
        let scratch = Scratch::new();
        for stream in ["/dev/stdout", "/dev/fd/1"] {
            let log = File::options().append(true).open(scratch.file("log", "earlier\n")).unwrap();
            assert_eq!(redirected(&["--emit", "rules", "-o", stream], log).0, Some(0));
            assert_eq!(scratch.read("log"), format!("earlier\n{}", rules("")));
        }
    }

    #[test]
    fn a_closed_pipe_is_no_error_and_a_full_disk_is_one() {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(redirected(&[], writer), (Some(0), String::new()));
        let full = File::options().write(true).open("/dev/full").unwrap();
        let (code, message) = redirected(&[], full);
        assert_eq!(code, Some(2));
        assert!(message.starts_with("error: cannot write to standard output"), "{message}");
    }

    #[test]
    fn endless_input_is_cut_off() {
        line("/dev/zero").fails(2, "/dev/zero is not a game");
        line("check /dev/zero --max-memory 4").fails(3, "--max-memory raises it");
    }
}
