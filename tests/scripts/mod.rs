//! Proof scripts, checked by the real Lean and Coq.

mod accepted;
mod arguments;
mod assistant;
mod automata;
mod finite;
mod heaps;
mod linear;
mod rejected;
mod samples;
mod scores;
mod size;

/// Makes two tests of each function. `scripts/test` skips them by the names of these modules.
macro_rules! with_each_assistant {
    ($($module:ident :: $test:ident),* $(,)?) => {
        mod with_lean {
            $(#[test]
            #[ignore = "needs lean"]
            fn $test() {
                crate::scripts::$module::$test(crate::scripts::assistant::Assistant::Lean);
            })*
        }
        mod with_coq {
            $(#[test]
            #[ignore = "needs coq"]
            fn $test() {
                crate::scripts::$module::$test(crate::scripts::assistant::Assistant::Coq);
            })*
        }
    };
}

with_each_assistant![
    accepted::default_game,
    accepted::strategies_that_hold,
    accepted::misere_play_with_a_preperiod,
    accepted::own_moves_and_one_pass,
    accepted::parity_of_hauls,
    accepted::endless_passes_draw,
    accepted::large_table,
    accepted::hostile_names_in_steps,
    accepted::hostile_names_in_marks,
    accepted::a_memory_for_every_letter,
    accepted::rules_that_read_the_pile,
    accepted::guards_that_bound_a_choice,
    accepted::quotients_under_a_remainder,
    accepted::random_games,
    accepted::no_moves_at_all,
    arguments::every_lemma_is_proved,
    arguments::divisors_and_an_ending,
    arguments::an_array_and_nim_sums,
    arguments::turns_and_a_comprehension,
    arguments::rounds_and_misere_piles,
    arguments::every_value_of_a_param,
    arguments::a_step_that_cites_many_lemmas,
    arguments::misere_heaps_by_a_formula,
    arguments::splitting_heaps_by_a_formula,
    arguments::corrupted_citation,
    finite::finite_draw_with_primes_and_digits,
    finite::misere_heaps,
    finite::complete_certificate,
    finite::corrupted_row,
    heaps::octal_game_for_all_heaps,
    heaps::small_heaps_without_a_period,
    heaps::corrupted_table,
    heaps::corrupted_period,
    heaps::false_claim,
    linear::two_odd_boxes_lose,
    linear::corrupted_description,
    linear::kinds_of_linear_game,
    linear::some_starts_of_a_strategy,
    linear::random_linear_games,
    rejected::false_claim_about_the_start,
    rejected::false_claim_about_all_sizes,
    rejected::corrupted_reply,
    rejected::corrupted_marks,
    samples::awkward_rules_agree_with_the_evaluator,
    samples::functions_agree_with_the_evaluator,
    scores::leads_are_proved,
    scores::false_lead,
];
