//! Direct proofs for all starts of linear games, and the fallback to one start.

use super::accepted::proves;
use super::assistant::Assistant;
use super::rejected::fails_after;
use crate::common::random::seeds;
use crate::common::{Scratch, game_path};

const AUTOMATIC: [&str; 3] = ["-", "--method", "automatic"];

/// Only the direct proof defines this.
const DIRECT: &str = "EachAction";

/// Each shows something that the tactics must cope with. `PROVE_GAMES` says how many are tried.
const KINDS: &str = include_str!("games/linear-kinds.txt");

fn empty_and_divide(assistant: Assistant) -> String {
    assistant
        .emit(&[&game_path("empty-and-divide"), "--method", "automatic"], "")
        .success()
        .to_string()
}

pub fn two_odd_boxes_lose(assistant: Assistant) {
    let claims = [DIRECT, "↔ box1 % 2 = 1 ∧ box2 % 2 = 1", "Win (start [12"];
    proves(assistant, &empty_and_divide(assistant), &claims);
}

pub fn corrupted_description(assistant: Assistant) {
    let odd = assistant.spell("box2 % 2 = 1", "box2 mod 2 = 1");
    fails_after(assistant, &empty_and_divide(assistant), odd, &odd.replace("= 1", "= 0"));
}

pub fn kinds_of_linear_game(assistant: Assistant) {
    let games = Vec::from_iter(KINDS.split("\n\n"));
    for seed in seeds(1).take(games.len()) {
        let rules = games[usize::try_from(seed).unwrap() % games.len()];
        println!("{rules}");
        proves(assistant, assistant.emit(&AUTOMATIC, rules).success(), &[DIRECT]);
    }
}

/// Copying the other player is a strategy only where the stacks are close.
pub fn some_starts_of_a_strategy(assistant: Assistant) {
    let scratch = Scratch::new();
    let game =
        scratch.file("near.game", "pile h[1..2] = 10\nmove take i in 1..2, k in 1..2: h[i] -= k");
    let replies = [(1, 2, 1), (2, 1, 1), (1, 2, 2), (2, 1, 2)]
        .map(|(i, j, k)| format!("play take {i}, {k} if h[{i}] == h[{j}] + {k}\n"));
    let strategy =
        scratch.file("near.strategy", format!("claim second wins\n{}", replies.concat()));
    let run = assistant.emit(&["check", &strategy, "--game", &game], "");
    let whenever = assistant.spell("→ Lose (start [h1, h2])", "-> Lose (start [h1; h2])");
    proves(assistant, run.success(), &[DIRECT, whenever]);
}

/// Whenever a direct proof is written, it checks.
pub fn random_linear_games(assistant: Assistant) {
    for seed in seeds(1) {
        let mut random = fastrand::Rng::with_seed(seed);
        let direct = (0..50).find_map(|_| {
            let rules = invented(&mut random);
            let run =
                assistant.emit(&[&AUTOMATIC[..], &["--max-moves", "3000000"]].concat(), &rules);
            assert!([0, 3].contains(&run.code), "{rules}\n{run}");
            run.stdout.contains(DIRECT).then_some((rules, run.stdout))
        });
        let (rules, script) = direct.expect("most of these games are linear");
        println!("seed {seed}\n{rules}");
        assistant.accepts(&script);
    }
}

fn invented(random: &mut fastrand::Rng) -> String {
    let mut pick = |options: &[&'static str]| options[random.usize(..options.len())];
    let sets =
        ["1..2", "1..3", "{1}", "{1, 3}", "{2, 3}", "1..a", "1..b", "1..a - b", "1..min(b, 2)"];
    let guards = ["", "", "", " if a > b", " if a % 2 == 0", " if turn == first", " if -b + a < 2"];
    let effects =
        ["a -= k", "a -= k", "b -= k", "b -= k", "a -= k, b -= k", "a -= k, b += 1", "b -= 2 * k"];
    let mut lines = vec!["pile a\npile b".to_string()];
    for name in ["one", "two"] {
        lines.push(format!(
            "move {name} k in {}{}: {}",
            pick(&sets),
            pick(&guards),
            pick(&effects)
        ));
    }
    let endings = ["", "", "end if a == 0: next wins", "end if abs(a - b) == 3: previous wins"];
    let rest = [pick(&endings), pick(&["", "stuck: next wins"]), pick(&["", "", "assume a >= b"])];
    lines.extend(rest.map(String::from));
    lines.join("\n") + "\n"
}

#[test]
fn the_note_and_the_header_say_why_one_start_is_proved() {
    let run = Assistant::Coq.emit(&[&game_path("half-35-sticks"), "--method", "automatic"], "");
    let reason = "a Coq script cannot cover all starts, because no linear description";
    assert!(run.stderr.contains(reason) && run.stderr.contains("proves only this start"), "{run}");
    let (header, rest) = run.success().split_once("*)").unwrap();
    assert!(header.contains(reason) && header.contains("Only the given start is proved"), "{run}");
    assert!(rest.contains("given_start") && !rest.contains("second_player_wins"), "{run}");
}

/// Either assistant would take minutes over the alternatives.
#[test]
fn an_intricate_description_is_declined() {
    let rules = "pile a\npile b\n\
        move one k in 1..min(b, 2) if (a + b) % 3 != 0: b -= 2 * k\n\
        move two k in 1..min(b, 2) if a > b: a -= k\n";
    Assistant::Coq.emit(&AUTOMATIC, rules).fails(2, "would have too many cases");
}

#[test]
fn with_no_start_there_is_nothing_to_fall_back_on() {
    Assistant::Coq
        .emit(&AUTOMATIC, "pile n\nmove take k in 1..n / 2: n -= k\n")
        .fails(2, "cannot cover all starts")
        .fails(2, "the game has no start");
}
