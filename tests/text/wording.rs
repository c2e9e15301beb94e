//! Familiar rules get a problem's words, and rules that only look familiar do not.
use crate::common::prove_with_input;

fn proof(rules: &str, game: &str) -> String {
    let arguments = Vec::from_iter(game.split(' ').chain(["--emit", "markdown"]));
    prove_with_input(&arguments, rules).success().to_string()
}

/// Each game's proof has the first words, and lacks the second.
#[track_caller]
fn assert_wording(cases: &[(&str, &str, &str)]) {
    for (game, present, absent) in cases {
        let whole = if game.starts_with("--") { proof("", game) } else { proof(game, "-") };
        let (words, _) = whole.split_once("## The rules, formally").unwrap();
        assert!(words.contains(present), "{present:?} is not in:\n{words}");
        assert!(!words.contains(absent), "{absent:?} is in:\n{words}");
    }
}

#[test]
fn octal_games_clear_take_and_split() {
    assert_wording(&[
        ("--octal 0.1", "must remove a whole heap of 1 stone.", "+0"),
        ("--octal 0.22", "take 1 or 2 stones from one heap without emptying it.", "several heaps"),
        ("--octal 0.07", "`split 2 a`: take 2 stones from a heap and split the rest", "replace"),
        ("--octal 4.0", "must split a heap into two non-empty heaps", "where k"),
    ]);
}

#[test]
fn a_split_is_called_one_only_if_it_allows_every_division() {
    let split = |rest: &str| format!("heaps n = 7\nmove cut a in {rest}");
    assert_wording(&[
        (&split("1..n - 1: leave n - a, a"), "split a heap into two non-empty heaps (", "Here n"),
        (&split("1..n - 1 if a != n - a: leave a, n - a"), "of different sizes", "smaller of"),
        (
            &split("1..n - 1 if n - a > a: leave a, n - a"),
            "sizes (the smaller of size a)",
            "provided",
        ),
        (&split("1..n - 1 if a > n - a: leave a, n - a"), "provided that a > n − a", "different"),
        (&split("1..n - 2: leave a, n - a"), "where a is from 1 to n − 2", "split a heap"),
        (&split("2..n - 2: leave a, n - a"), "where a is from 2 to n − 2", "split a heap"),
        (&split("1..n - 1: leave a, a"), "replace a heap by two heaps", "split a heap"),
    ]);
}

#[test]
fn what_the_params_decide_goes_unsaid() {
    let game = |value: u8| {
        format!(
            "param P = {value}\npile n = 5\nassume P <= 1\nmove take k in 1..2: n -= k\n\
             move leap if P == 1: n -= 4\nend if n == 0 and P == 1: next wins"
        )
    };
    assert_wording(&[
        (&game(0), "where k is 1 or 2. A player who cannot move loses.", "leap"),
        (&game(1), "`leap`: take 4 stones.", "1 = 1"),
        (&game(1), "When the pile is empty, the player to move has won", "can arise"),
    ]);
}

#[test]
fn provisos_join_the_amounts() {
    let game = |choice: &str| format!("pile n = 9\nmove take k in {choice}: n -= k");
    assert_wording(&[
        (&game("digits(20508) if k != 0"), "must take 2, 5 or 8 stones.", "provided"),
        (&game("1..3 if k != n"), "where k is 1, 2 or 3, provided that k ≠ n", "1 to 3 stones"),
        (&game("1..n if gcd(k, 6) == 1"), "any positive number k of stones, provided", "where k"),
    ]);
}

#[test]
fn numbers_are_piles_only_if_nothing_is_added() {
    let game = |effect: &str| format!("pile a = 2\npile b = 3\nmove m: a -= 1, {effect}");
    assert_wording(&[
        (&game("b -= 1"), "take 1 stone from each of the piles a and b.", "No move may"),
        (&game("b -= 2"), "1 stone from pile a and take 2 stones from pile b.", "each of the"),
        (&game("b += 1"), "No move may make one of them negative.", "stone"),
    ]);
}

#[test]
fn tables_have_no_idle_rows_and_positions_no_code() {
    let drawn = "pile n\nmove go: n -= 1\nstuck: draw";
    let unequal = "players \"Ann\", \"Ben\"\npile n\nmove a k in {2, 3} if turn == first: n -= k\n\
                   move b k in {1, 2} if turn == second: n -= k";
    assert_wording(&[
        ("--take 1,3,4 --misere", "For n = 0 no move is needed", "| none"),
        ("--take 1", "When n ≡ 1 (mod 2), the first player takes 1, which leaves", "| Start"),
        (drawn, "does not lose. Apart from that, when n ≥ 0, the first", "or safe"),
        ("--take 2,3,5", "n = 0 (A) or n = 1 (B): the opponent cannot move", "Result"),
        ("--take 2,4,7", "| Result", "| Kind"),
        (unequal, "A move for Ann is to take 2 or 3 stones.", "first player"),
        (unequal, "with 1 stone left when Ann is to move", "`"),
    ]);
}

#[test]
fn no_reply_is_promised_after_the_game_has_ended() {
    let take = "pile n = 13\nmove take k in 1..3: n -= k\n";
    let finite = |rules: &str| proof(rules, "- --method finite");
    assert!(finite(&take.replace("13", "12")).contains("allow this reply in every case."));
    let misere = finite(&format!("{take}stuck: next wins"));
    assert!(misere.contains("allow this reply whenever the game goes on."), "{misere}");
    let race = "pile goal = 20\nmemory t = 0\nmove add k in 1..3: t += k\nend if t >= goal:";
    let by_automata = |result| proof(&format!("{race} {result}"), "- --method automatic");
    let (misere, normal) = (by_automata("next wins"), by_automata("previous wins"));
    assert!(misere.contains("another, unless the game ends in our win"), "{misere}");
    assert!(!misere.contains("another."), "{misere}");
    assert!(
        normal.contains("a reply that leaves another.") && !normal.contains("unless"),
        "{normal}"
    );
}

#[test]
fn an_index_is_read_before_the_move() {
    let game = "pile h[0..1] = 3, 4\nmemory p in 0..1 = 0\nmove go:";
    assert_wording(&[
        (&format!("{game} p = 1 - p, h[p] -= 1"), "values before the move", "Each player"),
        (&format!("{game} p = 1 - p, h[0] -= 1"), "set p to 1 − p and take", "before the move"),
    ]);
}

#[test]
fn a_list_within_a_list_keeps_its_brackets() {
    let game = |most| format!("pile a = 3\npile b = 4\npile c = 2\nmove go k in 1..{most}: a -= k");
    assert_wording(&[
        (&game("max(gcd(a, b), c)"), "to *max(gcd(a, b), c)*", "a and b and c"),
        (&game("(a^b)^c / b^c^c"), "⌊(a^b)^c/b^(c^c)⌋", "a^b^c"),
        (&game("sum({a * i for i in 1..b})"), "the sum, for i from 1 to b, of *a·i*", "`sum"),
        (&game("sum({a * i for i in 1..b if i != c})"), "if i != c})`", "the sum, for"),
    ]);
}

#[test]
fn a_name_is_introduced_before_the_proof_uses_it() {
    let last = "pile n = 12\nmemory last in 0..3 = 0\n\
                move take k in 1..3 if k != last: n -= k, last = k";
    let pass = "pile n = 9\nmemory used in 0..1 = 0\nmove take k in 1..2: n -= k\n\
                move pass if used == 0: used = 1";
    assert!(proof(last, "- --method finite").contains("Write *last* for the amount"));
    assert!(proof(pass, "- --method automatic").contains("Let *used* be 0 until `pass`"));
    assert_wording(&[
        (last, "not the amount that the opponent just took", "*last*"),
        (&pass.replace("if used", "if turn == first and used"), "only once", "either player"),
        ("pile h[1..2] = 3, 4\nmove pick i in 1..2: h[i] -= 1", "`pick 1` (take 1 from", "`h"),
    ]);
}

#[test]
fn counters_are_the_players_own_only_if_every_move_hands_them_over() {
    let game = |double: &str| {
        format!(
            "pile n = 12\nassume 1 <= n < 29\nmemory mine in 0..3 = 0\nmemory theirs in 0..3 = 0\n\
             move add k in 1..2 if mine != k: n += k, mine = theirs, theirs = k\n\
             move double if mine != 3: n *= 2, {double}\nend if n >= 29: previous wins"
        )
    };
    let own = game("mine = theirs, theirs = 3");
    assert_wording(&[
        (&own, "add k to n and set the mover's own counter to k, where", "set *mine*"),
        (&own, "exactly when n is 1, 3, 8, 10, 11 or 14.", "power of 2"),
        (&game("theirs = 3"), "set *mine* to *theirs*", "own counter"),
    ]);
}

#[test]
fn the_piles_are_spoken_of_together_only_if_all_are_meant() {
    let ending = |end: &str| {
        let nim = "pile h[1..3] = 1, 2, 3\nmove take i in 1..3, k in 1..h[i]: h[i] -= k";
        proof(&format!("{nim}\nend if {end}: next wins"), "- --method finite")
    };
    for (end, words) in [
        ("max(h) == 1", "When the largest pile is 1,"),
        ("xor(h[1], h[2], h[3]) == 1", "When the nim-sum of the piles is 1,"),
        ("max(h[1], h[2]) == 1", "When the larger of *h"),
        ("xor(h[1], h[2], h[2]) == 1", "When the nim-sum of *h"),
    ] {
        assert!(ending(end).contains(words), "{end}");
    }
}

#[test]
fn a_partisan_draw_has_a_table_for_each_side() {
    let game = "pile n = 2\nmove l k in {0, 2} if turn == first: n -= k\n\
                move r k in {0, 1} if turn == second: n -= k";
    let words = proof(game, "- --method finite --all-cases");
    let (_, tables) = words.split_once("When we play for the first player:").unwrap();
    let (first, second) = tables.split_once("When we play for the second player:").unwrap();
    // The opponent's amounts tell the tables apart.
    let amounts = |table: &str| {
        let cells = table.lines().filter_map(|row| row.split('|').nth(2)?.trim().parse().ok());
        cells.collect::<std::collections::BTreeSet<u8>>()
    };
    assert_eq!((amounts(first), amounts(second)), ([0, 1].into(), [0, 2].into()));
    assert!(!tables.lines().any(|row| row.starts_with('|') && row.contains("to move")));
}

#[test]
fn a_win_is_promised_only_from_safe_positions() {
    let take = "pile n = 30\nmove take k in {2, 3}: n -= k\n";
    let supposed = "a safe position, not just a holding one. Every move takes";
    assert_wording(&[
        (&format!("{take}stuck: draw\nend if n == 0: previous wins"), supposed, "each of them"),
        (&format!("{}end if n == 3: draw", take.replace("3}", "5}")), supposed, "above, each"),
        (take, "Every move takes", "Suppose"),
    ]);
}

#[test]
fn no_strategy_is_followed_where_no_move_can_be_made() {
    let empty = "pile n = 9\nmove take k in 5..1: n -= k\nstuck: next wins";
    let heaps = "heaps n = 3, 4\nmove take k in 1..2 if k > 5: n -= k";
    let piles = "pile a\npile b\nmove take k in 1..a if k > a + b: a -= k";
    assert_wording(&[
        (empty, "the rules give the result at once", "strategy"),
        (empty, "k is in the empty set `5..1`", "from 5 to 1"),
        (heaps, "No move is ever legal.", "nim"),
        (piles, "the rules give the result at once", "safe"),
        ("heaps n = 1, 1\nmove take: n -= 2", "No move can be made, so the second", "every time"),
        ("heaps n = 9\nmove cut if n == 3: leave 1, 1, 1", "a heap allows no move", "0 stones"),
        (
            "pile n\nmove take if n % 2 == 1: n -= 1\nstuck: next wins",
            "When n is even, the game is over at once, and the first player wins.",
            "as shown",
        ),
    ]);
}

#[test]
fn a_move_is_named_so_that_it_can_be_made() {
    let split = "heaps n = 7, 4\nmove split a in 1..n - 3: leave a, n - 2 - a\nmove take: n -= 2";
    let either = "pile a = 10\npile b = 6\nmove l k in 1..a: a -= k\nmove r k in 1..b: b -= k
                  end if a == 0 or b == 0: previous wins";
    let either = proof(either, "- --method automatic");
    assert!(either.contains("take everything from a."), "{either}");
    let halve = "pile n = 1000\nmove dec: n -= 1\nmove halve if n > 0: n = n / 2";
    assert_wording(&[
        (split, "`split 1 from 7` (a heap of 7 becomes heaps of 4 and 1).", "followed by"),
        (split, "is called an *octal game*", "In an octal game"),
    ]);
    let halve = proof(halve, "- --method automatic");
    assert!(halve.contains("| `dec` ") && !halve.contains("take 1 from n"), "{halve}");
}

#[test]
fn openings_say_when_they_mix_residues_and_sizes() {
    let note = "a residue too, unless its start is a single size";
    assert_wording(&[("--take 2,4,7", note, "| Kind"), ("--take 1,3,4", "| Leaving", note)]);
}

#[test]
fn quantifiers_and_prime_factors_are_put_into_words() {
    let rules = "pile n = 12
        move a if any(d % 2 == 1 for d in digits(n)): n /= 2
        move b if is_prime_power(n): n -= least_prime_factor(n)
        move c if n > 5 and all(d + 1 < n for d in divisors(n) if d < n): n = odd_part(n) - 1";
    let text = proof(rules, "- --method finite");
    for words in [
        "some digit d of n is odd",
        "divide n by 2, rounding down",
        "n is a power of a prime",
        "the least prime factor of n",
        "for every positive divisor d of n such that d < n, we have d + 1 < n",
        "(x) is the largest odd divisor of x",
    ] {
        assert!(text.contains(words), "{words}: {text}");
    }
}
