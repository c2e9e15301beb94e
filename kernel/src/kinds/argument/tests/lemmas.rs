//! Every lemma, on small integers.

use super::super::lemmas::{LEMMAS, Lemma};
use super::{frozen, tuples};
use crate::{Evaluator, Int, Limits, Player};

/// A condition that is in error could be taken to hold, so it must have a value everywhere.
#[test]
fn every_lemma_is_true_and_applies_somewhere() {
    for lemma in LEMMAS.iter() {
        let most = [3000, 130, 36, 14, 8][lemma.variables.len() - 1];
        let values = Vec::from_iter((-3..=most).map(Int::from));
        let (mut evaluator, mut uses) = (Evaluator::new(&"".into(), &Limits::default()), 0);
        for values in tuples(&values, lemma.variables.len()) {
            evaluator.enter(&values, Player::First).unwrap();
            let mut holds = |condition| {
                evaluator.truth(condition).unwrap_or_else(|_| panic!("{} {values:?}", lemma.name))
            };
            if holds(&lemma.condition) {
                assert!(holds(&lemma.conclusion), "{} is false of {values:?}", lemma.name);
                uses += 1;
            }
        }
        assert!(uses >= 4, "{} applies {uses} times", lemma.name);
    }
}

#[test]
fn no_two_lemmas_share_a_name() {
    for lemma in LEMMAS.iter() {
        assert!(std::ptr::eq(Lemma::named(lemma.name).unwrap(), lemma), "{}", lemma.name);
    }
}

/// Stored certificates cite them by name.
#[test]
fn released_lemmas_are_unchanged() {
    let current = Vec::from_iter(include_str!("../lemmas.txt").lines());
    for line in frozen("lemmas.txt").lines() {
        assert!(current.contains(&line), "this lemma has changed: {line}");
    }
}
