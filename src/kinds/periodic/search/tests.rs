//! The paths that work by words, in the solver and the checker, against those that go size by size.

use kernel::certificate::{Certificate, Proof};
use kernel::kinds::periodic::Standing;
use kernel::kinds::periodic::certificate::Table;
use kernel::{Checked, Facts, Failure, Game, Limits, Position, check};

use super::graph::{self, Known};
use super::layers::{Layers, Spot};
use super::parts::Parts;
use super::{packed, sweep};

/// Makes the modulus 2 and changes nothing else, so that the checker goes size by size.
const BY_SIZES: &str = "assume n % 2 >= 0\n";

fn subtraction(amounts: &[usize], more: &str) -> String {
    let amounts: Vec<String> = amounts.iter().map(usize::to_string).collect();
    format!("pile n\nmove take k in {{{}}}: n -= k\n{more}", amounts.join(", "))
}

fn random_rules(seed: u64) -> String {
    let mut rng = fastrand::Rng::with_seed(seed);
    let (least, most) = [(1, 20), (3, 40), (5, 90), (60, 200)][rng.usize(..4)];
    let amounts: Vec<usize> = (0..rng.usize(1..5)).map(|_| rng.usize(least..most)).collect();
    let more = ["", "stuck: next wins\n", "assume n >= 70\n", "end if n == 1: draw\n"];
    subtraction(&amounts, more[rng.usize(..4)])
}

fn layers(rules: &str) -> Layers {
    let limits = Limits::default();
    let game = Game::read(rules, &limits).unwrap();
    Layers::new(&game, &game.repetition(&limits).unwrap(), &limits).unwrap()
}

fn swept(rules: &str) -> Table {
    let layers = layers(rules);
    sweep::sweep(&layers, &Known::default(), &mut Parts::new(&layers), &Limits::default())
        .unwrap()
        .table(&layers)
}

fn checked(rules: &str, table: &Table) -> Result<Checked, Failure> {
    let proof = Proof::PeriodicTable(table.clone().into());
    check(Certificate::new(rules, proof), None, &Limits::default())
}

/// The least period and preperiod that the checker finds, and the standing of each listed size.
fn winners(rules: &str, table: &Table) -> (usize, usize, Vec<Standing>) {
    let checked = checked(rules, table).unwrap();
    let Facts::Periodic(facts) = checked.facts() else { panic!("a table is periodic") };
    let standings = (0..table.threshold + table.period).map(|size| facts.winners.at(&size.into()));
    (facts.winners.period, facts.winners.preperiod, standings.collect())
}

/// The same values, listed for so many sizes that there are whole words of them.
fn lengthened(mut table: Table, rows: usize) -> Table {
    let listed = table.threshold + table.period;
    let rows = rows.max(listed);
    for bits in table.columns.iter_mut().flat_map(|it| [&mut it.lost, &mut it.drawn]) {
        if !bits.words.is_empty() {
            bits.words.resize(rows.div_ceil(64), 0);
            for size in listed..rows {
                if bits.get(size - table.period) {
                    bits.set(size);
                }
            }
        }
    }
    Table { threshold: rows - table.period, ..table }
}

#[test]
fn packed_tables_are_those_of_the_sweep() {
    let mut compared = 0;
    for rules in (0..150).map(random_rules) {
        if let Some(table) = packed::table(&layers(&rules), &Limits::default()).unwrap() {
            assert_eq!(table, swept(&rules), "{rules}");
            compared += 1;
        }
    }
    assert!(compared > 100);
}

#[test]
fn the_graph_of_a_start_has_the_values_of_the_sweep() {
    for rules in (0..60).map(random_rules) {
        let (layers, mut log) = (layers(&rules), Vec::new());
        let values = sweep::Values::below(901, &layers, &Limits::default()).unwrap();
        let start = Position { values: vec![900.into()], ..Position::default() };
        let known = graph::solve(&start, &layers, &mut log).unwrap();
        assert!(known[900].is_some());
        for (size, value) in known.iter().enumerate().filter(|(_, value)| value.is_some()) {
            assert_eq!(*value, values.listed(Spot { size, state: 0 }), "{rules} at {size}");
        }
        let positions = known.iter().flatten().count();
        assert!(log[0].contains(&format!(" {positions} positions")), "{}", log[0]);
    }
}

#[test]
fn packed_tables_count_against_the_limits_by_words() {
    // The period is 3,698,041, which is 57,782 words.
    let layers = layers(&subtraction(&[11, 13, 49, 51, 62], ""));
    let within = |positions| packed::table(&layers, &Limits { positions, ..Limits::default() });
    assert_eq!(within(70_000).unwrap().unwrap().period, 3_698_041);
    assert!(matches!(within(50_000), Err(Failure::Limit(_))));
}

#[test]
fn both_checks_find_the_same_winners() {
    let with_memory = "pile n\nmemory last in 0..4 = 0\n\
                       move take k in 1..4 if k != last: n -= k, last = k\nstuck: draw\n";
    for rules in (0..30).map(random_rules).chain([with_memory.to_string()]) {
        let table = lengthened(swept(&rules), 700);
        let slow = format!("{rules}{BY_SIZES}");
        assert_eq!(layers(&slow).modulus, 2);
        assert_eq!(winners(&rules, &table), winners(&slow, &table), "{rules}");
    }
}

#[test]
fn one_flipped_bit_is_rejected_with_its_place_and_reason() {
    for more in ["", "stuck: next wins\n"] {
        let rules = subtraction(&[5, 37, 70], more);
        let table = lengthened(swept(&rules), 66_000);
        checked(&rules, &table).unwrap();
        for size in [0, 6, 63, 64, 69, 70, 127, 128, 191, 192, 65_535, 65_536, 65_984, 65_999] {
            let mut forged = table.clone();
            forged.columns[0].lost.words[size / 64] ^= 1 << (size % 64);
            let Err(Failure::Rejected(rejection)) = checked(&rules, &forged) else {
                panic!("a flip at {size} is not rejected in\n{rules}");
            };
            let reason = match forged.columns[0].lost.get(size) {
                _ if size < 5 => "the game is over",
                true => "it is marked lost",
                false => "it is marked won",
            };
            assert_eq!(rejection.place, format!("n = {size}"));
            assert!(rejection.flaw.to_string().contains(reason), "{size}: {}", rejection.flaw);
        }
    }
}
