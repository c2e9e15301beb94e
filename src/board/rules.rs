//! The rules as JSON, for `web/referee.js`.

use kernel::Game;
use kernel::Player::{First, Second};
use kernel::game::{Bounds, Effect, Move, Outcome, Variable};
use kernel::term::{Name, Node, Num, Typed};
use serde_json::{Map, Value as Json, json};

use super::terms::Terms;
use super::worth;
use crate::english::moves::all_have_words;
use crate::english::position::Phrasing;
use crate::english::shape::{Shape, is_fixed};
use crate::english::words::player;

/// The reader may choose the `free` params.
pub fn rules(game: &Game, free: &[Name]) -> Json {
    let (terms, shape) = (Terms(game), Shape::new(game));
    let params = game.params.iter().map(|param| {
        let definition = match &param.definition {
            Typed::Num(number) => terms.number(number),
            Typed::Cond(condition) => terms.condition(condition),
            Typed::Set(set) => terms.set(set),
        };
        json!({"name": param.name, "isFree": free.contains(&param.name), "definition": definition})
    });
    let assumptions = game.assumptions.iter().map(|(condition, _)| {
        let reads_memory = Node::Cond(condition).reads_slot(|slot| slot >= game.pile_slots());
        json!([condition.to_string(), terms.condition(condition), reads_memory])
    });
    let endings =
        game.endings.iter().map(|it| json!([terms.condition(&it.condition), values(it.outcome)]));
    let variables = game.variables().chain(&game.heaps).map(|it| variable(&shape, it));
    json!({
        "params": Json::from_iter(params),
        "variables": Json::from_iter(variables),
        "assumptions": Json::from_iter(assumptions),
        "moves": Json::from_iter(game.moves.iter().map(|it| rule(terms, it))),
        "endings": Json::from_iter(endings),
        "stuck": values(game.stuck),
        "isPartisan": game.is_partisan(),
        "hasScores": game.has_scores(),
        "naming": match (shape.by_amount(), all_have_words(&shape)) {
            (true, _) => "amount",
            (_, true) => "deed",
            _ => "name",
        },
        "players": ([First, Second].map(|it| player(game, it))),
    })
}

fn values(outcome: Outcome) -> [i8; 2] {
    [First, Second].map(|it| worth(outcome.value_for(it)))
}

fn variable(shape: &Shape, variable: &Variable) -> Json {
    let (game, terms) = (shape.game, Terms(shape.game));
    let sort = match () {
        () if game.heaps.is_some() => "heaps",
        () if variable.slot >= game.pile_slots() => "memory",
        () if is_fixed(game, variable) => "fixed",
        () => "pile",
    };
    let bounds = |it: &Bounds| [&it.written.0, &it.written.1].map(|it| terms.number(it));
    let start = variable.start.iter().filter(|_| sort == "memory").map(|it| terms.number(it));
    let Phrasing { special, template } = Phrasing::of(shape, variable);
    let special = special.into_iter().map(|(value, words)| (value, words.replace('`', "").into()));
    json!({
        "name": variable.name,
        "sort": sort,
        "indices": variable.indices.as_ref().map(bounds),
        "range": variable.range.as_ref().map(bounds),
        "start": Json::from_iter(start),
        "words": {"special": Map::from_iter(special), "template": template},
    })
}

fn rule(terms: Terms, rule: &Move) -> Json {
    let numbers = |all: &[Num]| Vec::from_iter(all.iter().map(|it| terms.number(it)));
    let (mut assigns, mut leaves) = (Vec::new(), None);
    for effect in &rule.effects {
        match effect {
            Effect::Assign { target, span, .. } => {
                assigns.push(numbers(&[vec![target.read(*span)], effect.results()].concat()));
            }
            Effect::Leave(sizes) => leaves = Some(numbers(sizes)),
        }
    }
    let choices = rule.choices.iter().map(|(local, set)| json!([local.name, terms.set(set)]));
    json!({
        "name": rule.name,
        "choices": Json::from_iter(choices),
        "guard": terms.optional(rule.guard.as_ref()),
        "assigns": assigns,
        "leaves": leaves,
        "gain": rule.gain.as_ref().map(|it| terms.number(it)),
    })
}
