//! The panel on which the reader plays, and the data that its script walks through.

use indexmap::IndexSet;
use kernel::{Checked, Game, Int, Position, Value};
use serde_json::{Value as Json, json};

use super::prose::Prose;
use crate::board::{Board, Origin, Start, Stop, Turn};
use crate::document::blocks::Topic;
use crate::document::markup::escape;
use crate::english::position::position_in_words;
use crate::english::shape::is_fixed;
use crate::english::words::player;

/// The most piles that are drawn as stones, and the most stones in one.
const DRAWN_PILES: usize = 8;
const DRAWN_STONES: usize = 60;

pub fn panel(checked: &Checked, board: &Board, prose: &Prose) -> String {
    let game = checked.game();
    let body = match board.starts.as_slice() {
        [] => format!("<p>{}</p>\n", no_board(checked)),
        starts => {
            // The given start comes first. Without it, the largest is the most like the problem.
            let chosen = if starts[0].origin == Origin::Given { 0 } else { starts.len() - 1 };
            let option = |(index, start): (usize, &Start)| {
                let given = if start.origin == Origin::Given { " (the problem)" } else { "" };
                let name = escape(&position(game, &board.stops[start.stop].position).join("; "));
                let selected = if index == chosen { " selected" } else { "" };
                format!("<option{selected}>{name}{given}</option>")
            };
            format!(
                include_str!("panel.html"),
                note = escape(note(checked, starts)),
                options = starts.iter().enumerate().map(option).collect::<String>(),
                // No text may close the element that holds the data.
                data = Data::of(game, board, prose).to_string().replace('<', "\\u003c"),
                script = include_str!("board.js"),
            )
        }
    };
    format!(
        "<section id=\"board\" aria-labelledby=\"board-title\">\n\
         <h2 id=\"board-title\">Play against the strategy</h2>\n{body}</section>\n"
    )
}

fn no_board(checked: &Checked) -> &'static str {
    match checked.verdict() {
        Some(verdict) if is_over(checked.game(), &verdict.start) => {
            "This game is over at the start, so there is nothing to play."
        }
        _ => {
            "Even the small games have too many moves to fit on a page. <code>prove play</code> plays them."
        }
    }
}

fn is_over(game: &Game, start: &Position) -> bool {
    let limits = kernel::Limits { choices: 1_000, ..Default::default() };
    matches!(kernel::Referee::new(game, &limits).expand(start, |_| {}), Ok(Some(_)))
}

/// Says so when the problem's own start is not on offer.
fn note(checked: &Checked, starts: &[Start]) -> &'static str {
    match (checked.verdict(), starts[0].origin) {
        (None, _) | (_, Origin::Given) => "",
        (Some(verdict), _) if is_over(checked.game(), &verdict.start) => {
            "The problem’s own game is over at the start, so here are others with the same rules."
        }
        (_, Origin::Other) => {
            "The problem’s own game is too large for a page, so here are smaller starts with the same rules."
        }
        (_, Origin::Late) => {
            "The whole game is too large for a page, so here are smaller ones: positions near its end."
        }
    }
}

/// A position in words, cut into the parts that many positions share.
fn position(game: &Game, position: &Position) -> Vec<String> {
    position_in_words(game, position).split("; ").map(|part| part.replace('`', "")).collect()
}

/// The board as nested arrays, in which every text is an index into one list. `board.js` has the layout.
struct Data<'a> {
    game: &'a Game,
    prose: &'a Prose,
    words: IndexSet<String>,
    /// Moves lead so many stops on, so where play repeats, one turn serves many stops.
    turns: IndexSet<Json>,
}

impl<'a> Data<'a> {
    fn of(game: &'a Game, board: &Board, prose: &'a Prose) -> Json {
        let mut data = Data { game, prose, words: IndexSet::new(), turns: IndexSet::new() };
        let stops = board.stops.iter().zip(&board.turns).enumerate();
        let stops = stops.map(|(index, (stop, turn))| data.stop(index, stop, turn));
        let stops: Vec<Json> = stops.collect();
        let starts = board.starts.iter().map(|start| {
            let name = |who| player(game, who);
            let (ours, theirs) = (name(start.strategist), name(start.strategist.other()));
            let sides = match start.origin {
                Origin::Late if !game.is_partisan() => "You move first.".to_string(),
                _ => format!("You are {theirs}, and the strategy plays for {ours}."),
            };
            let promise = if start.wins { "It wins" } else { "It does not lose" };
            let sides = format!("{sides} {promise}, whatever you do.");
            json!({"stop": start.stop, "sides": sides, "cases": data.places(&start.topics)})
        });
        let starts: Vec<Json> = starts.collect();
        let (words, turns) = (Vec::from_iter(data.words), Vec::from_iter(data.turns));
        json!({"words": words, "turns": turns, "stops": stops, "starts": starts})
    }

    fn word(&mut self, word: String) -> usize {
        self.words.insert_full(word).0
    }

    fn places(&self, topics: &[Topic]) -> Vec<usize> {
        topics.iter().filter_map(|topic| self.prose.place(topic)).collect()
    }

    fn stop(&mut self, index: usize, stop: &Stop, turn: &Turn) -> Json {
        let game = self.game;
        let parts = position(game, &stop.position).into_iter().map(|part| self.word(part));
        let parts: Vec<usize> = parts.collect();
        let ahead = |next: usize| next as i64 - index as i64;
        let turn = match turn {
            Turn::Over(Value::Draw) => json!("draw"),
            Turn::Over(Value::Loss) => json!("lost"),
            Turn::Over(Value::Win) => json!("won"),
            Turn::Reply(label, next) => json!([self.word(game.label_text(label)), ahead(*next)]),
            Turn::Choose(choices) => Json::from_iter(choices.iter().map(|choice| {
                let head =
                    [json!(self.word(game.label_text(&choice.label))), json!(ahead(choice.stop))];
                Json::from_iter(
                    head.into_iter().chain(self.places(&choice.topics).into_iter().map(Json::from)),
                )
            })),
        };
        let stones = stones(game, &stop.position).map(Json::from);
        Json::from_iter(
            [parts.into(), self.turns.insert_full(turn).0.into()].into_iter().chain(stones),
        )
    }
}

/// The sizes of the piles that play changes, if they are few and small enough to draw.
fn stones(game: &Game, position: &Position) -> Option<Vec<usize>> {
    let changing = game.piles.iter().filter(|pile| !is_fixed(game, pile));
    let piles: Vec<&Int> = match game.heaps {
        Some(_) => position.values.iter().collect(),
        None => changing.flat_map(|pile| &position.values[pile.slots()]).collect(),
    };
    let sizes = piles.iter().map(|size| size.to_usize().filter(|size| *size <= DRAWN_STONES));
    sizes.collect::<Option<_>>().filter(|_| (1..=DRAWN_PILES).contains(&piles.len()))
}
