//! Well-formed certificates that do not establish what they claim.

use serde_json::{Value, json};

use super::specimens::*;
use crate::common::{Scratch, certificate, check_with_both};

fn spoiled(path: &str, value: Value) -> crate::common::Run {
    check(PLAIN_RULES, &with(plain_strategy(), path, value))
}

#[test]
fn acceptance_prints_the_rules_and_the_claims() {
    let run = check(PLAIN_RULES, &plain_strategy());
    for line in [
        "move take k in 1..2: n -= k",
        "The second player wins when n ≡ 0 (mod 3).",
        "Every start is settled.",
        "From n = 10: the first player wins, opening with `take 1`.",
    ] {
        assert!(run.success().contains(line), "{run}");
    }
    let run = check(PLAIN_RULES, &plain_table());
    assert!(run.success().contains("the first player wins, opening with `take 1`"), "{run}");
}

/// That the second player wins from these sizes, in a game with no moves.
fn without_moves(period: usize, sizes: Value) -> crate::common::Run {
    let claims = json!([{"player": "second", "goal": "win", "starts": [{"sizes": sizes}]}]);
    check("pile n", &json!({"periodic": {"period": period, "claims": claims, "classes": []}}))
}

#[test]
fn a_claim_that_begins_late_says_so() {
    for (period, residue, from, sizes) in [
        (1, 0, 0, "n ≥ 0"),
        (1, 0, 5, "n ≥ 5"),
        (3, 2, 2, "n ≡ 2 (mod 3)"),
        (3, 2, 8, "n ≡ 2 (mod 3) from 8 on"),
    ] {
        let run = without_moves(period, json!({"residue": residue, "from": from}));
        assert!(
            run.success().contains(&format!("The second player wins when {sizes}.\n")),
            "{run}"
        );
    }
}

#[test]
fn a_claim_cannot_name_one_residue_and_begin_at_another() {
    spoiled("/claims/1/starts/0/sizes", json!({"residue": 1, "from": 3}))
        .fails(1, "residue 1 from 3: the residue must be `from` modulo the period");
}

#[test]
fn excluded_starts_need_no_claim() {
    // No position of 20 stones or more can arise.
    let run = check(&PLAIN_RULES.replace("\nmove", "\nassume n < 20\nmove"), &plain_strategy());
    let claim = "n ≡ 0 (mod 3), where `assume` allows it.\nEvery start is settled.";
    assert!(run.success().contains(claim), "{run}");
}

#[test]
fn a_class_may_ask_for_several_memories_but_names_nothing_twice() {
    let rules = PLAIN_RULES.replace("\nmove", "\nmemory a = 1\nmemory b = 2\nmove");
    let holding = |memory| check(&rules, &with(plain_strategy(), "/classes/0/memory", memory));
    let is = |name: &str, values: &[i32]| json!({"name": name, "values": values});
    holding(json!([is("a", &[1]), is("b", &[1, 2])])).success();
    holding(json!([is("a", &[1]), is("b", &[1])])).fails(1, "holds no position that can arise");
    for memory in [json!([is("a", &[1, 1])]), json!([is("a", &[1]), is("a", &[1])])] {
        holding(memory).fails(1, "`a`, or one of its values, is given twice");
    }
}

#[test]
fn every_case_and_reply_must_apply_somewhere() {
    let mut cases = plain_strategy()["periodic"]["classes"][0]["cases"].take();
    cases.as_array_mut().unwrap().push(json!({"move": "take 3"}));
    let proof = with(plain_strategy(), "/classes/0/cases", cases.clone());
    check(PLAIN_RULES, &proof).fails(1, "the case `take 3` never applies");

    // Now taking 3 is legal, and loses at once.
    let rules = "pile n\nmemory last = 0\nmove take k in 1..3: n -= k, last = k\n\
                 end if last == 3: next wins";
    let proof = with(proof, "/classes/0/memory", json!([{"name": "last", "values": [0, 1, 2]}]));
    check(rules, &proof).success();
    cases[2]["reply"] = json!("take 1");
    check(rules, &with(proof, "/classes/0/cases", cases))
        .fails(1, "the reply to `take 3` never applies");
}

#[test]
fn a_rejection_names_the_goal_that_is_missed() {
    let classless = with(plain_strategy(), "/classes", json!([]));
    for (goal, aim) in [("win", "a win"), ("not-lose", "a win or a draw")] {
        check(PLAIN_RULES, &with(classless.clone(), "/claims/0/goal", json!(goal)))
            .fails(1, &format!("is not safe for {aim}\n"));
    }
}

#[test]
fn empty_evidence_proves_nothing() {
    spoiled("/claims", json!([])).fails(1, "nothing is claimed");
    spoiled("/claims/0/starts", json!([])).fails(1, "nothing is claimed");
    spoiled("/classes", json!([])).fails(1, "is not safe for a win");
    spoiled("/classes/0/cases", json!([])).fails(1, "the strategy has no move to make");
    spoiled("/period", json!(0)).fails(1, "the period: it must be at least 1");
    check(PLAIN_RULES, &with(plain_table(), "/columns", json!([]))).fails(1, "leaves it out");
    let no_rows = with(with(plain_table(), "/period", json!(0)), "/columns/0/lost", json!([]));
    check(PLAIN_RULES, &no_rows).fails(1, "the period: it must be at least 1");
    let no_period = with(with(plain_table(), "/period", json!(0)), "/threshold", json!(3));
    check(PLAIN_RULES, &no_period).fails(1, "the period: it must be at least 1");
}

#[test]
fn a_rejection_names_the_class_the_move_and_the_reason() {
    spoiled("/classes/0/cases/0/reply", json!("take 1")).fails(
        1,
        "class 1 (n ≡ 0 (mod 3)), at n = 3, after the opponent's move `take 1`: \
         the position left, n = 1, is not safe for a win",
    );
}

#[test]
fn holes_are_not_allowed() {
    let one_case = json!([{"move": "take 1", "reply": "take 2"}]);
    spoiled("/classes/0/cases", one_case).fails(1, "`take 2`: the strategy has no move to make");
    let no_reply = json!([{"move": "take 1"}, {"move": "take 2", "reply": "take 1"}]);
    spoiled("/classes/0/cases", no_reply).fails(1, "`take 1`: the strategy has no move to make");
    let no_opening = json!([{"sizes": {"residue": 1}}]);
    spoiled("/claims/0/starts", no_opening).fails(1, "the strategy has no move to make");
}

#[test]
fn moves_come_from_the_rules_and_not_from_the_cases() {
    spoiled("/classes/0/cases/0/reply", json!("take 5")).fails(1, "`take 5` is not legal");
    spoiled("/claims/0/starts/0/opening", json!("take 4")).fails(1, "`take 4` is not legal");
    let wider = PLAIN_RULES.replace("1..2", "1..3");
    check(&wider, &plain_strategy()).fails(1, "`take 3`: the strategy has no move to make");
    check(&wider, &plain_table()).fails(1, "n = 3: its value is wrong");
}

#[test]
fn finished_games_take_the_ordinary_path() {
    for ending in ["stuck: next wins", "stuck: draw", "end if n == 0: next wins"] {
        let rules = format!("{PLAIN_RULES}\n{ending}");
        check(&rules, &plain_strategy()).fails(1, "the game ends at n = 0, and not in a win");
        check(&rules, &plain_table()).fails(1, "the game is over, with another result");
    }
    let no_moves = "pile n\nmove take k in 1..0: n -= k";
    let claim = |player| {
        let claims =
            json!([{"player": player, "goal": "win", "starts": [{"sizes": {"residue": 0}}]}]);
        json!({"periodic": {"period": 1, "claims": claims, "classes": []}})
    };
    check(no_moves, &claim("second")).success();
    check(no_moves, &claim("first")).fails(1, "the game ends at n = 0, and not in a win");
}

#[test]
fn some_starts_are_not_all_starts() {
    let partial = with(plain_strategy(), "/claims/1/starts/0/sizes", json!({"size": 0}));
    assert!(check(PLAIN_RULES, &partial).success().contains("Not every start is settled."));
    check(&PLAIN_RULES.replace("10", "9"), &partial).fails(1, "do not settle who wins");
}

#[test]
fn not_losing_is_not_winning() {
    spoiled("/classes/0/goal", json!("not-lose")).fails(1, "is not safe for a win");
    spoiled("/claims/0/goal", json!("not-lose")).fails(1, "do not settle who wins");
}

#[test]
fn a_position_cannot_support_itself() {
    let rules = "pile n\nmove wait: nothing";
    let strategy = json!({"periodic": {
        "period": 1,
        "claims": [{"player": "second", "goal": "win", "starts": [{"sizes": {"residue": 0}}]}],
        "classes": [{"sizes": {"residue": 0}, "goal": "win", "rank": 1,
                     "cases": [{"move": "wait", "reply": "wait"}]}]}});
    check(rules, &strategy).fails(1, "the rank does not fall");

    let rules = "pile n\nmemory m in 0..1 = 0\nmove wait: m = 1 - m";
    for ranks in [[0, 0], [0, 1], [1, 0]] {
        let table = json!({"periodic-table": {"threshold": 0, "period": 1, "columns": [
            {"memory": [0], "lost": ["8000000000000000"], "ranks": [ranks[0]]},
            {"memory": [1], "lost": ["0000000000000000"], "ranks": [ranks[1]]}]}});
        check(rules, &table).fails(1, "its value is wrong");
    }

    let (game, proof) = two_passes();
    check(&game.to_string(), &with(proof, "/classes/1/rank", json!(1)))
        .fails(1, "the rank does not fall");
}

#[test]
fn a_decided_game_cannot_be_called_a_draw() {
    let drawn = with(plain_table(), "/columns/0/drawn", json!(["6000000000000000"]));
    check(PLAIN_RULES, &drawn).fails(1, "it is marked drawn, but a move leads to a lost position");
}

#[test]
fn whose_turn_it_is_cannot_be_left_out_or_swapped() {
    let rules = format!("{PLAIN_RULES}\nstuck: second wins");
    check(&rules, &plain_strategy()).fails(1, "`turn` is given where it matters");
    check(&rules, &plain_table()).fails(1, "`turn` is given where it matters");
    check(&rules, &with(plain_strategy(), "/classes/0/turn", json!("second")))
        .fails(1, "second player to move, and not in a win");
    spoiled("/classes/0/turn", json!("first")).fails(1, "`turn` is given where it matters");
}

#[test]
fn assume_excludes_starts_and_not_the_positions_after_them() {
    let rules = "pile n\nassume n > 20\nmove take k in 1..2: n -= k\nend if n == 6: next wins";
    check(rules, &plain_strategy()).fails(1, "the game ends at n = 6");
    check(rules, &plain_table()).fails(1, "n = 6: its value is wrong");
    let excluded = "pile n = 10\nassume n > 20\nmove take k in 1..2: n -= k";
    check(excluded, &plain_strategy()).fails(2, "excluded by `assume`");
}

#[test]
fn memory_that_only_large_starts_reach_is_checked_down_to_the_empty_pile() {
    let rules = "pile n\nmemory m in 0..1 = if n > 500 then 1 else 0\n\
                 move take k in 1..2: n -= k\nend if n == 0 and m == 1: next wins";
    check(rules, &plain_strategy()).fails(1, "the game ends at n = 0, m = 1");
    check(rules, &with(plain_table(), "/columns/0/memory", json!([0]))).fails(1, "leaves it out");
}

#[test]
fn a_proof_of_another_game_is_refused() {
    let scratch = Scratch::new();
    let file = certificate(PLAIN_RULES, &plain_strategy()).to_string();
    let against = |rules: &str| check_with_both(&file, &["--game", &scratch.file("a.game", rules)]);
    against(&format!("# The same game.\n{PLAIN_RULES}")).success();
    for other in [
        PLAIN_RULES.replace("10", "11"),
        PLAIN_RULES.replace(" = 10", ""),
        PLAIN_RULES.replace("1..2", "1..3"),
        PLAIN_RULES.replace("\nmove", "\nassume n > 1\nmove"),
        format!("{PLAIN_RULES}\nstuck: next wins"),
    ] {
        against(&other).fails(1, "the certificate is for another game");
    }
}

#[cfg(feature = "solver")]
#[test]
fn nothing_is_exported_from_a_rejected_certificate() {
    let scratch = Scratch::new();
    let wrong = with(plain_strategy(), "/classes/0/cases/0/reply", json!("take 1"));
    let file = scratch.file("wrong.json", certificate(PLAIN_RULES, &wrong).to_string());
    for format in ["text", "markdown", "dot", "certificate", "rules"] {
        let run = crate::common::prove(&["check", &file, "--emit", format]);
        assert_eq!(run.fails(1, "is not safe for a win").stdout, "");
    }
    let run = crate::common::prove(&["check", &file, "--emit", "json"]);
    assert_eq!((run.code, &run.any_json()["rejected"]), (1, &json!(true)), "{run}");
}
