//! Finds short conditions that tell apart the positions at which one move plays out differently.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use kernel::Int;
use kernel::kinds::periodic::{Arena, Facts, Place};

use super::condition::{Condition, Feature, Test};
use crate::english::words::entries;

/// For each outcome, a condition that holds at its places and at none of the others. The places are
/// of one size, or lie within one period of the window, so no two are alike in every feature.
pub fn separate<T: Copy + Ord>(facts: &Facts, outcomes: &[(Place, T)]) -> BTreeMap<T, Condition> {
    let (arena, period) = (&facts.arena, facts.window.period);
    let decides = |modulus: &usize| {
        let mut seen = HashMap::new();
        outcomes.iter().all(|(place, outcome)| {
            *seen.entry((place.size % modulus, place.state)).or_insert(outcome) == outcome
        })
    };
    let mut divisors = (1..period).filter(|modulus| period.is_multiple_of(*modulus));
    let modulus = divisors.find(decides).unwrap_or(period);
    let slots = arena.states().first().map_or(0, |(memory, _)| memory.len());
    let features = [Feature::Residue(modulus)].into_iter().chain((1..=slots).map(Feature::Memory));
    let features = Vec::from_iter(features);
    let folded =
        |(place, outcome): &(Place, T)| (Place { size: place.size % modulus, ..*place }, *outcome);
    let outcomes = BTreeMap::from_iter(outcomes.iter().map(folded));
    let condition = |wanted: &T| {
        let places = |wants: bool| {
            let chosen = outcomes.iter().filter(|(_, outcome)| (*outcome == wanted) == wants);
            Vec::from_iter(chosen.map(|(place, _)| *place))
        };
        let (mut uncovered, others, mut alternatives) = (places(true), places(false), Vec::new());
        while !uncovered.is_empty() {
            let tests = alternative(arena, &features, &uncovered, &others);
            uncovered.retain(|place| !tests.iter().all(|test| test.holds(arena, *place)));
            alternatives.push(tests);
        }
        (*wanted, Condition(alternatives))
    };
    BTreeSet::from_iter(outcomes.values()).into_iter().map(condition).collect()
}

/// Starts from all the features of the first wanted place. Drops each test that is not needed to
/// keep the others out, and then widens each that is left.
fn alternative(
    arena: &Arena,
    features: &[Feature],
    wanted: &[Place],
    others: &[Place],
) -> Vec<Test> {
    let exact =
        |&feature: &Feature| Test { feature, values: [feature.at(arena, wanted[0])].into() };
    let mut tests = Vec::from_iter(features.iter().map(exact));
    // What one test sees of the places that pass all the rest.
    let seen = |tests: &[Test], index: usize, places: &[Place]| -> BTreeSet<Int> {
        let passes = |place: &&Place| {
            tests.iter().enumerate().all(|(at, test)| at == index || test.holds(arena, **place))
        };
        places.iter().filter(passes).map(|place| tests[index].feature.at(arena, *place)).collect()
    };
    let mut index = 0;
    while index < tests.len() {
        if seen(&tests, index, others).is_empty() {
            tests.remove(index);
        } else {
            index += 1;
        }
    }
    let length = |values: &BTreeSet<Int>| entries(&Vec::from_iter(values.iter().cloned())).len();
    for index in 0..tests.len() {
        let barred = seen(&tests, index, others);
        let held = &seen(&tests, index, wanted) - &barred;
        let test = &mut tests[index];
        let by_exclusion = match test.feature {
            Feature::Residue(_) => barred.len() == 1 && held.len() > 1,
            Feature::Memory(_) => length(&barred) < length(&held),
        };
        test.values = if by_exclusion { test.feature.other_values(arena, &barred) } else { held };
    }
    tests
}
