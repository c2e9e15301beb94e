//! The core language as JSON, for `web/terms.js`: each term is its sort, and then its parts.

use kernel::term::{Builtin, Comparison, Cond, Num, Operator, Set, pairs};
use kernel::{Game, Play, Player};
use serde_json::{Value as Json, json};

use crate::document::blocks::{Inline, Text, Token};
use crate::english::formula::tokens;

/// Terms name a variable by its place among the game's, since a free param may move the slots.
#[derive(Clone, Copy)]
pub struct Terms<'g>(pub &'g Game);

impl Terms<'_> {
    pub fn number(self, number: &Num) -> Json {
        match number {
            Num::Literal(value, _) => json!(["number", value.to_string()]),
            Num::Param(_, index) => json!(["param", index]),
            Num::Variable(_, slot) => json!(["variable", self.variable(*slot)]),
            Num::Local(local) => json!(["local", local.index]),
            Num::Element(array, index, _) => {
                json!(["variable", self.variable(array.slot), self.number(index)])
            }
            Num::Item(list, index, _) => json!(["item", self.set(list), self.number(index)]),
            Num::Binary(operator, a, b, _) => self.call(operator.sign(), [&**a, &**b]),
            Num::If(test, yes, no) => {
                json!(["if", self.condition(test), self.number(yes), self.number(no)])
            }
            Num::Call(function, of, _) => self.call(Builtin::Function(*function).name(), of),
            Num::Fold(fold, set, _) => json!(["fold", Builtin::Fold(*fold).name(), self.set(set)]),
        }
    }

    /// Where the board's reasons may quote a part, its text comes last.
    pub fn condition(self, condition: &Cond) -> Json {
        let each = |sort, parts: &[Cond]| sorted(sort, parts.iter().map(|it| self.condition(it)));
        match condition {
            Cond::Compare(first, links) => {
                let link = |(a, comparison, b): (&Num, Comparison, &Num)| {
                    // Of a remainder, the reason names what is divided.
                    let subject = match a {
                        Num::Binary(Operator::Remainder, dividend, ..) => &**dividend,
                        _ => a,
                    };
                    let (left, right) = (self.number(a), self.number(b));
                    let sign = Token::Compare(comparison).to_string();
                    json!(["compare", sign, left, right, spelled(subject), spelled(b)])
                };
                match links.as_slice() {
                    [(comparison, second)] => link((first, *comparison, second)),
                    _ => sorted("and", pairs(first, links).map(link)),
                }
            }
            Cond::In(value, set) => {
                json!(["in", self.number(value), self.set(set), set.to_string()])
            }
            Cond::Turn(player) => json!(["turn", turn(*player)]),
            Cond::Not(inner) => json!(["not", self.condition(inner)]),
            Cond::And(parts) => each("and", parts),
            Cond::Or(parts) => each("or", parts),
            Cond::If(test, yes, no) => sorted("if", [test, yes, no].map(|it| self.condition(it))),
            Cond::Test(test, of, _) => self.call(Builtin::Test(*test).name(), of),
            Cond::Quantified { every, variable, source, body } => {
                let (sort, text) = (if *every { "all" } else { "any" }, condition.to_string());
                json!([sort, variable.index, self.set(source), self.condition(body), text])
            }
        }
    }

    pub fn optional(self, condition: Option<&Cond>) -> Json {
        condition.map(|it| self.condition(it)).into()
    }

    pub fn set(self, set: &Set) -> Json {
        match set {
            Set::One(member) => json!(["one", self.number(member)]),
            Set::Range(low, high) => json!(["range", self.number(low), self.number(high)]),
            Set::List(items) => sorted("list", items.iter().map(|it| self.set(it))),
            Set::Comprehension { value, variable, source, filter } => {
                let (value, filter) = (self.number(value), self.optional(filter.as_deref()));
                json!(["comprehension", variable.index, self.set(source), value, filter])
            }
            Set::Param(_, index) => json!(["param", index]),
            Set::Named(_, definition) => json!(["named", self.set(definition)]),
            Set::Array(array) => json!(["array", self.variable(array.slot)]),
            Set::Call(listing, of, _) => self.call(Builtin::Listing(*listing).name(), of),
            Set::If(test, yes, no) => {
                json!(["if", self.condition(test), self.set(yes), self.set(no)])
            }
        }
    }

    pub fn replies(self, plays: &[Play]) -> Json {
        Json::from_iter(plays.iter().map(|Play { rule, values, condition }| {
            let values = Json::from_iter(values.iter().map(|it| self.number(it)));
            json!({"rule": rule, "values": values, "condition": self.optional(condition.as_ref())})
        }))
    }

    fn call<'n>(self, name: &str, of: impl IntoIterator<Item = &'n Num>) -> Json {
        sorted("call", [json!(name)].into_iter().chain(of.into_iter().map(|it| self.number(it))))
    }

    fn variable(self, slot: usize) -> usize {
        self.0.variables().position(|it| it.slots().contains(&slot)).unwrap_or(0)
    }
}

pub fn turn(player: Player) -> u8 {
    (player == Player::Second).into()
}

fn sorted(sort: &str, parts: impl IntoIterator<Item = Json>) -> Json {
    [json!(sort)].into_iter().chain(parts).collect()
}

fn spelled(number: &Num) -> String {
    tokens(number).map_or_else(|| number.to_string(), |it| Text(vec![Inline::Math(it)]).to_string())
}
