//! How the work is shared among the methods, and what is said when a search stops.

use crate::common::{Scratch, prove, prove_with_input};

const SHORT: &str = "a short search found no theorem for all starts; --effort 1 searches longer";

const MOST_STONES: &str = "pile n = 25\nmemory mine = 0\nmemory theirs = 0
move take k in {1,3,4}: n -= k, mine = theirs, theirs = mine + k
end if n == 0 and mine > theirs: next wins\nend if n == 0 and mine == theirs: draw";

/// The best lead of the player to move in that game.
fn lead(stones: i32) -> i32 {
    [1, 3, 4].into_iter().filter(|k| *k <= stones).map(|k| k - lead(stones - k)).max().unwrap_or(0)
}

fn winner(lead: i32) -> &'static str {
    ["second", "draw", "first"][(lead.signum() + 1) as usize]
}

#[test]
fn a_small_start_does_not_wait_for_a_long_search() {
    let run = prove_with_input(&["-", "--emit=json"], MOST_STONES);
    assert_eq!(run.json()["winner"], winner(lead(25)));
    assert!(run.stderr.contains(SHORT), "{run}");
    // Only `take 1` is ever legal from 5 stones, so the parity decides.
    let run = prove(&["--take=1,1000000", "--n=5", "--emit=json"]);
    assert_eq!((&run.json()["winner"], &run.json()["scope"]), (&"first".into(), &"start".into()));
    assert!(run.stderr.contains(SHORT), "{run}");
}

#[test]
fn naming_an_effort_or_a_method_brings_back_the_long_search() {
    let game = ["--octal=0.6", "--n=7", "--max-positions=200000", "--emit=json"];
    let short = prove(&game);
    assert!(short.stderr.contains(SHORT), "{short}");
    for flag in ["--effort=1", "--method=auto", "--method=grundy"] {
        let long = prove(&[&game[..], &[flag]].concat());
        assert_eq!(long.success(), short.success());
        assert!(long.stderr.contains("--max-positions raises it"), "{long}");
    }
}

#[test]
fn a_table_is_the_same_by_every_method() {
    let rows = prove_with_input(&["table", "-", "--over=n=1..10", "--format=csv"], MOST_STONES);
    let winners = rows.success().lines().skip(1).map(|row| row.split(',').nth(1).unwrap());
    assert_eq!(Vec::from_iter(winners), Vec::from_iter((1..=10).map(|n| winner(lead(n)))));
    let table = ["table", "wythoff", "--over=a=0..20", "--over=b=0..20", "--format=csv"];
    let by = |method| prove(&[&table[..], &["--method", method]].concat());
    assert!(by("automatic").success().contains("\n12,20,second,\n"));
    assert_eq!(by("automatic").success(), by("finite").success());
    assert_eq!(by("automatic").success(), prove(&table).success());
    by("periodic").fails(3, "this is not a periodic game");
}

#[test]
fn play_that_grows_for_ever_is_shown() {
    let put = "pile n = 10\nmove take k in 1..3: n -= k\nmove put: n += 1";
    prove_with_input(&["-"], put).fails(3, "without end").fails(3, "`put` leaves n = 11");
    let by_turns = "pile n = 9\nmove put if turn == first: n += 3
        move take k in 1..2 if turn == second or is_prime(n): n -= k";
    prove_with_input(&["-"], by_turns).fails(3, "without end");
    let beans = "pile n = 7\nmove halve if n % 2 == 0 and n > 0: n = n / 2
        move up if n % 2 == 1 and n > 1: n = 3 * n + 1\nmove down if n % 2 == 1 and n > 1: n = 3 * n - 1";
    let run = prove_with_input(&["-", "--max-digits=300"], beans);
    run.fails(3, "larger and larger positions")
        .fails(3, "--max-digits")
        .fails(3, "begins at n = 7");
}

#[test]
fn play_that_grows_for_long_but_ends_is_solved() {
    // A single size stops it, which no sample would hit. There are 60,001 forced moves.
    let rules = "pile n = 0\nmove put: n += 1\nend if n == 60001: previous wins";
    assert_eq!(
        prove_with_input(&["-", "--method=finite", "--emit=json"], rules).json()["winner"],
        "first"
    );
}

#[test]
fn the_note_names_what_stood_in_the_way_of_a_theorem() {
    let note = |rules: &str| {
        let run = prove_with_input(&["-"], rules);
        run.success();
        run.stderr
    };
    let race = "pile a = 7\npile s = 31\nmove addA: a += 1\nmove addS: s += 1
        move doubleA: a *= 2\nmove doubleS: s *= 2\nend if a + s >= 77: previous wins";
    let said = note(race);
    assert!(said.contains("from a = 0, s = 0, playing `doubleA` comes back there"), "{said}");
    assert!(said.contains("`assume a >= 1 and s >= 1` excludes such play"), "{said}");
    let mended = race.replace("move addA", "assume a >= 1 and s >= 1\nmove addA");
    assert_eq!(prove_with_input(&["-", "--emit=json"], mended).json()["scope"], "all");

    // Each move empties a pile for good, so play ends; but no sum falls.
    let said = note(
        "pile h[1..3] = 2, 1, 3\nmove share i in 1..3, j in 1..3, x in 1..h[i] \
         if i != j and h[j] > 0: h[i] = 0, h[j] += h[i]",
    );
    assert!(said.contains("it was not proved that play always ends"), "{said}");

    let said = note(
        "pile n = 6\nmemory lead in -100..100 = 0\nmove one: n -= 1, lead = -lead - 1
         move half if n % 2 == 0 and n > 0: n = n / 2, lead = -lead - n / 2",
    );
    assert!(said.contains("which is outside its range -100..100"), "{said}");
}

#[test]
fn a_smaller_start_is_one_that_the_claimed_winner_wins() {
    let scratch = Scratch::new();
    let game = scratch.file(
        "bowls.game",
        "players \"Albert\", \"Betty\"\npile a = 100\npile b = 0\npile c = 100\npile d = 0
         move reds: c -= 2, b += 2\nmove blues: a -= 2, d += 2
         move dropRed: a -= 1, b -= 1\nmove dropBlue: c -= 1, d -= 1
         end if a == 0 or c == 0: previous wins",
    );
    let mirror = scratch.file("bowls.strategy", "claim second wins\nsafe if a == c and b == d");
    let run = prove(&["check", &mirror, "--game", &game]);
    run.fails(1, "the argument does not hold");
    // From 2 and 2 Albert wins at once, whatever Betty plans.
    for said in [
        "which Betty can win",
        "Start: a = 4, b = 0, c = 4, d = 0",
        "from the given start, Betty wins",
    ] {
        assert!(run.stdout.contains(said), "{run}");
    }
}

#[test]
fn a_wrong_strategy_at_a_huge_start_is_refuted_at_a_small_one() {
    let scratch = Scratch::new();
    let rules = "pile n = 10^18\nmove take k in 1..2 if not is_square(n) or k == 1: n -= k";
    let game = scratch.file("squares.game", rules);
    let strategy = scratch.file("one.strategy", "claim first wins\nplay take 1");
    let run = prove(&["check", &strategy, "--game", &game, "--max-positions=20000"]);
    run.fails(3, "it fails from the smaller one above").fails(3, "the first player can win");
    run.fails(3, "Start: n = 2\n");
}

#[test]
fn parts_with_unrelated_periods_end_the_short_search() {
    // Naming `a` wins just when `a + 1` divides the size, and 503 is prime.
    let rules = "pile n\nmemory a in 0..20 = 0\nmove name v in 2..20 if a == 0: a = v
move take k in 1..a if a != 0: n -= k";
    for (size, winner) in [("--n=500", "first"), ("--n=503", "second")] {
        let run = prove_with_input(&["-", size, "--emit=json"], rules);
        assert_eq!(run.json()["winner"], winner);
        assert!(run.stderr.contains("parts whose periods have a huge common multiple"), "{run}");
    }
}
