//! `prove play`, with its moves read from a pipe.

use crate::common::{Run, Scratch, game_path, prove_with_input};

fn play(arguments: &str, input: &str) -> Run {
    let arguments: Vec<_> = ["play"].into_iter().chain(arguments.split_whitespace()).collect();
    prove_with_input(&arguments, input)
}

fn play_rules(rules: &str, arguments: &str, input: &str) -> Run {
    let scratch = Scratch::new();
    play(&format!("{} {arguments}", scratch.file("rules.game", rules)), input)
}

/// The run must succeed, and say these things in this order.
#[track_caller]
fn says(run: &Run, parts: &[&str]) {
    let mut rest = run.success();
    for part in parts {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("expected {part:?}: {run}")).1;
    }
}

fn replies(run: &Run) -> Vec<&str> {
    run.success()
        .lines()
        .filter_map(|line| line.strip_prefix("I play `")?.strip_suffix("`."))
        .collect()
}

#[test]
fn right_play_wins_and_a_mistake_is_punished() {
    // The lost sizes are the multiples of 4.
    let right = play("--take 1..3 --n 5", "take 1\nhint\n3\n");
    says(
        &right,
        &["5 stones", "take 1..3", "You can win: play `take 3`", "I cannot move. You win"],
    );
    let wrong = play("--take 1..3 --n 9", "2\nhint\n3\n");
    assert_eq!(replies(&wrong), ["take 3", "take 1"]);
    says(&wrong, &["Every move loses", "You cannot move. I win, as the second player."]);
    says(&play("--take 1..3 --n 1 --misere", "1\n"), &["I cannot move. I win"]);
    says(&play("--take 1..3 --n 0 --as second", ""), &["I cannot move. You win"]);
}

#[test]
fn a_huge_start_is_played() {
    let run = play("--take 1..3 --n 10^30+7 --as second", "1\n");
    assert_eq!(replies(&run), ["take 3", "take 3"]);
    says(&run, &[&format!("1{} stones", "0".repeat(30)), "left unfinished"]);
}

#[test]
fn illegal_input_says_why_and_asks_again() {
    let input = "undo\n9\ngrab 1\ntake\ntake x\n\n\u{1b}[2J\nhelp\nTAKE 1\nundo\nquit\n2\n";
    says(&play("--n 4", "5\n"), &["it takes more than there is"]);
    let run = play("--n 40", input);
    let said = [
        "no move to take back",
        "k must be in 1..5",
        "`grab` is no move or command",
        "A move is written `take k`",
        "`x` is not a number",
        "leave the game",
        "You play `take 1`",
        "taken back",
        "40 stones; nothing has been taken",
    ];
    says(&run, &said);
    assert!(!run.stdout.contains('\u{1b}') && replies(&run).len() == 1, "{run}");
    // The published opening is `take 4`.
    let repeat = play("--as second", "4\n");
    says(&repeat, &["the last move took 4", "take 1..3, take 5", "it needs `k != last`"]);
}

#[test]
fn a_heap_is_named_only_where_it_matters() {
    let run = play("--take 1..9 --heaps 5,3", "2\n1 from 4\n4\n1\n");
    let said =
        ["fits several", "no heap of 4", "You play `take 4 from 5`", "I play `take 2 from 3`"];
    says(&run, &said);
    says(&run, &["I win"]);
}

#[test]
fn the_players_have_their_names() {
    says(
        &play("unequal-moves --n 1", "1\n"),
        &["You are Left, and I am Right", "You win, as Left"],
    );
}

#[test]
fn a_won_game_is_finished_although_it_could_go_round() {
    // `stall` keeps the win and comes first, but the opponent can only undo it.
    let rules = "memory held in 0..1 = 0\nmove stall if turn == first: held = 1 - held\n\
        move take if turn == first: n -= 1\nmove wait if turn == second: nothing\n\
        end if n == 0: first wins";
    for piles in ["pile n = 3", "pile n = 3\npile idle = 1"] {
        let run = play_rules(&format!("{piles}\n{rules}"), "--as second", &"wait\n".repeat(20));
        assert_eq!(replies(&run), ["take"; 3]);
        says(&run, &["The game is over. I win"]);
    }
}

#[test]
fn a_draw_is_held_until_a_mistake() {
    // Only passing holds at 4, since any other move lets the opponent take the rest.
    let run = play_rules("pile n = 4\nmove take k in 0..3 if n > 0: n -= k", "", "hint\n0\n0\n1\n");
    assert_eq!(replies(&run), ["take 0", "take 0", "take 3"]);
    says(&run, &["`take 0` holds the draw"]);
}

#[test]
fn a_finite_game_is_played() {
    // Wythoff's game: (1, 2) and (3, 5) are lost, and (2, 3) is not.
    let rules = "pile a = 2\npile b = 3\nmove a k in 1..a: a -= k\nmove b k in 1..b: b -= k\n\
        move both k in 1..a: a -= k, b -= k";
    let run = play_rules(rules, "", "1\nboth 1\n");
    says(&run, &["fits several", "Position: a = 1; b = 2.", "I play"]);
    play(&format!("{} --max-positions 100", game_path("imo1990-5")), "")
        .fails(3, "--max-positions");
}

#[test]
fn many_moves_are_not_all_listed() {
    let wide = "pile a = 4\npile b = 0\nmove take k in 1..200000 if isqrt(k) <= 1: a -= k";
    says(
        &play_rules(wide, "--as second", "3\n"),
        &["I play `take 1`", "too many to try", "You win"],
    );
    let sparse = "pile a = 99\nmove take k in 1..99 if k % 2 == 1: a -= k";
    says(&play_rules(sparse, "", ""), &["take 1, take 3,", "take 23 and 38 more"]);
}

#[test]
fn a_move_may_be_called_like_a_command() {
    let run = play_rules("pile n = 1\nmove hint: n -= 1", "", "/hint\nhint\n");
    says(&run, &["You can win", "You play `hint`", "You win"]);
}

#[test]
fn what_cannot_be_played_is_refused() {
    play("--take 1..3", "").fails(2, "without a start");
    play("-", "pile n = 1").fails(2, "the moves come from standard input");
    play("--as third", "").fails(2, "invalid value 'third'");
    play("--n 5", &"1".repeat(1_000_001)).fails(2, "a line of input has over");
}
