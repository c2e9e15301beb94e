//! The three parsers. What they read must be written and read again with the same meaning.

use std::collections::VecDeque;
use std::hint::black_box;
use std::sync::LazyLock;

use kernel::certificate::Certificate;
use kernel::{Evaluator, Failure, Game, Int, Position, Referee, comma_separated};

use crate::decode::decode;
use crate::diagnostic::{draw, explain};
use crate::strategy::Strategy;
use crate::{limits, tally};

const POSITIONS: usize = 6;

/// The value, if there is one. A failure is worded, since that too might panic.
pub fn unless_failed<T>(outcome: Result<T, impl Into<Failure>>) -> Option<T> {
    outcome.map_err(|failure| black_box(draw(&explain(&failure.into())))).ok()
}

pub fn read_rules(input: &[u8]) {
    let Some(text) = unless_failed(decode(input.to_vec())) else { return };
    let Some(game) = unless_failed(Game::read(&text, &limits())) else { return };
    let printed = game.to_string();
    tally::once("rules", "different games read", &printed);
    let again = reread(Game::read(&printed, &limits()), &printed);
    assert_eq!(again.to_string(), printed);
    assert_eq!(game.difference(&again), None, "{printed}");

    let (mut referee, mut other) =
        (Referee::new(&game, &limits()), Referee::new(&again, &limits()));
    for position in first_positions(&game) {
        black_box(game.position_text(&position));
        let options = unless_failed(referee.moves(&position));
        assert_eq!(options, unless_failed(other.moves(&position)), "{printed}");
        for (label, next) in options.iter().flat_map(|(moves, _)| moves).take(3) {
            assert_eq!(game.parse_label(&game.label_text(label)).as_ref(), Some(label));
            // The checker plays single moves, and the solver lists them all.
            match Referee::new(&game, &limits()).play(&position, label) {
                Ok(played) => assert_eq!(played.as_ref(), Some(next), "{label:?}"),
                Err(error) => assert!(matches!(*error, kernel::Error::Limit(_)), "{error:?}"),
            }
        }
    }
}

fn reread<T>(outcome: kernel::Result<T>, printed: &str) -> T {
    outcome.unwrap_or_else(|error| panic!("{printed}\nis not read back: {}", Failure::from(error)))
}

/// The given start, two small ones, and a few positions that they lead to.
fn first_positions(game: &Game) -> Vec<Position> {
    let mut referee = Referee::new(game, &limits());
    let small = [1, 7].map(|size| referee.start(&vec![Int::from(size); game.pile_slots().max(1)]));
    let starts = [referee.given_start()].into_iter().chain(small);
    let mut waiting = VecDeque::from_iter(starts.filter_map(|start| unless_failed(start)?));
    let mut positions = Vec::new();
    while let Some(position) = waiting.pop_front().filter(|_| positions.len() < POSITIONS) {
        let last = unless_failed(referee.moves(&position)).and_then(|(mut moves, _)| moves.pop());
        waiting.extend(last.map(|(_, next)| next));
        positions.push(position);
    }
    positions
}

/// Between them they have params, memory, arrays, turns, and moves with no, one and two variables.
const GAMES: [&str; 4] = [
    include_str!("../../proofs/no-repeats/rules.game"),
    include_str!("../../tests/cases/games/misere-nim.game"),
    include_str!("../../tests/cases/games/two-equal-stacks.game"),
    "param S = {1, 3..4}\npile n = 10^30\nmemory used[1..2] in -1..1 = 0\n\
     move take k in S if turn == first or k > 1: n -= k\nmove pass if used[1] == 0: used[1] = 1",
];

/// Those games, each with its first positions.
pub static BOARDS: LazyLock<[(Game, Vec<Position>); 4]> = LazyLock::new(|| {
    GAMES.map(|text| {
        let game = Game::read(text, &limits()).unwrap();
        let positions = first_positions(&game);
        (game, positions)
    })
});

pub fn read_strategy(input: &[u8]) {
    let Some(text) = unless_failed(decode(input.to_vec())) else { return };
    for (game, positions) in BOARDS.iter() {
        let Some(strategy) = unless_failed(Strategy::read(game, &text, &limits())) else {
            continue;
        };
        let spans = strategy.safe.iter().map(|it| it.1).chain(strategy.plays.iter().map(|it| it.1));
        spans.for_each(|span| _ = black_box(strategy.line(span)));
        let printed = strategy_text(game, &strategy);
        tally::once("strategy", "different strategies read", &printed);
        let again = reread(Strategy::read(game, &printed, &limits()), &printed);
        assert_eq!(strategy_text(game, &again), printed);
        for position in positions {
            assert_eq!(advice(&strategy, position), advice(&again, position), "{printed}");
        }
    }
}

fn strategy_text(game: &Game, strategy: &Strategy) -> String {
    let safe = strategy.safe.iter().map(|(condition, _)| format!("safe if {condition}\n"));
    let plays = strategy.plays.iter().map(|(play, _)| {
        let guard = play.condition.as_ref().map(|it| format!(" if {it}")).unwrap_or_default();
        format!("play {} {}{guard}\n", game.moves[play.rule].name, comma_separated(&play.values))
    });
    let value = strategy.value.iter().map(|value| format!("value {value}\n"));
    format!("claim {} wins\n", strategy.claim) + &String::from_iter(safe.chain(value).chain(plays))
}

/// Which `safe` lines hold at the position, and the values of the move to play. An error gives none.
fn advice(strategy: &Strategy, position: &Position) -> (Vec<Option<bool>>, Vec<Int>) {
    let mut evaluator = Evaluator::new(&strategy.source, &limits());
    let play = unless_failed(strategy.play_at(position, &mut evaluator)).flatten();
    let values = play.iter().flat_map(|(play, _)| &play.values);
    let values = values.map_while(|it| unless_failed(evaluator.number(it))).collect();
    let holds = |(condition, _): &(_, _)| {
        let entered = evaluator.enter(&position.values, strategy.claim.other());
        unless_failed(entered.and_then(|()| evaluator.truth(condition)))
    };
    (strategy.safe.iter().map(holds).collect(), values)
}

pub fn read_certificate(input: &[u8]) {
    let Some(certificate) = certificate(input) else { return };
    let mut written = Vec::new();
    certificate.write(&mut written).unwrap();
    tally::once("certificate", "different certificates read", &written);
    assert_eq!(Certificate::read(str::from_utf8(&written).unwrap()), Ok(certificate));
}

pub fn certificate(input: &[u8]) -> Option<Certificate> {
    Certificate::read(str::from_utf8(input).ok()?).ok()
}
