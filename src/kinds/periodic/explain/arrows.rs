//! The strategy in the few words that fit on the arrows of a diagram.

use std::collections::BTreeSet;

use kernel::kinds::periodic::Options;
use kernel::kinds::periodic::certificate::Sizes;
use kernel::term::Comparison::Equal;
use kernel::{Value, Verdict, Winner};

use super::cases::Line;
use super::plan::{Behaviour, CaseAnalysis, Kind};
use super::rows::{Exchange, Play, Target};
use crate::document::blocks::{Text, Token, math, text};
use crate::english::words::numbers;

impl<'c> CaseAnalysis<'c> {
    pub fn arrow_legend(&self) -> Vec<&'static str> {
        let mut legend = vec![match self.shape.by_amount() {
            true => "On an arrow, a / b means: the opponent takes a, and we take b.",
            false => "On an arrow, a / b means: the opponent plays a, and we reply b.",
        }];
        let has_exception = |kind: &Kind| {
            !kind.general.rows.is_empty()
                && kind.small.iter().any(|(_, it)| !it.unforeseen.is_empty())
        };
        let has_condition = |kind: &Kind| has_exception(kind) || kind.general.rows.has_conditions();
        if self.kinds.iter().any(has_condition) {
            legend.push("A condition is on the position before the opponent's move.");
        }
        if self.kinds.iter().any(has_exception) {
            legend.push("An arrow for a single size overrides the general one.");
        }
        legend
    }

    /// Every move from the kind with its reply, and where they lead.
    pub fn arrows(&self, kind: &Kind<'c>, all_cases: bool) -> Vec<(Text, Target)> {
        let mut arrows = Vec::new();
        let mut add = |of: &Behaviour<'c>, size: Option<Text>| {
            for (line, row) in self.lines(of, all_cases) {
                let condition = row.condition.as_ref().map(|it| self.condition(it));
                let note = match (&size, condition) {
                    (None, None) => Text::default(),
                    (Some(size), None) => text![" if ", size],
                    (None, Some(condition)) => text![" if ", condition],
                    (Some(size), Some(condition)) => text![" if ", size, " and (", condition, ")"],
                };
                arrows.extend(row.targets.iter().map(|to| (text![self.arrow(&line), &note], *to)));
            }
        };
        add(&kind.general, None);
        for (size, here) in &kind.small {
            // An exception hides the general arrows for its move, so it is given with all that the move does.
            let moves = BTreeSet::from_iter(here.unforeseen.iter().map(Exchange::key));
            let rows = here.rows.keeping(|exchange| moves.contains(&exchange.key()));
            let size = Some(Sizes::Only(*size)).filter(|size| *size != kind.sizes);
            add(&Behaviour { rows, ..Behaviour::default() }, size.map(|it| self.sizes(it, false)));
        }
        arrows
    }

    fn arrow(&self, line: &Line) -> Text {
        let game = self.shape.game;
        match line {
            Line::One(exchange) => {
                let plays = exchange.theirs.iter().chain(&exchange.ours);
                let name = |play: &Play| match self.shape.by_amount() {
                    true => math![play.step],
                    false => game.label_text(play.label).into(),
                };
                Text::join(plays.map(name), " / ")
            }
            Line::Rule(exchange, amounts) => {
                let unknown = self.unknown(exchange);
                let verb = |play: Option<Play>| match play.filter(|_| !self.shape.by_amount()) {
                    Some(play) => format!("{} ", game.moves[play.label.rule].name),
                    None => String::new(),
                };
                let rest = math![exchange.total(), Token::Minus, unknown];
                let amounts = text![math![unknown, Equal], " ", numbers(amounts, "or")];
                text![
                    verb(exchange.theirs),
                    math![unknown],
                    " / ",
                    verb(exchange.ours),
                    rest,
                    ", for ",
                    amounts
                ]
            }
        }
    }

    /// Where the start stands after its opening, or as it is if there is none.
    pub fn first_target(&self, verdict: &Verdict) -> Target {
        let over =
            Target::Over(if verdict.winner == Winner::Draw { Value::Draw } else { Value::Win });
        let arena = &self.facts.arena;
        let Some(mut place) = arena.start(self.facts.window.fold(&verdict.start.values[0])) else {
            return over;
        };
        if let (Some(label), Options::Moves(edges)) = (&verdict.opening, arena.options(place)) {
            place = arena.edge(edges, label).map_or(place, |edge| place.after(edge));
        }
        let kind = self.kinds.iter().position(|kind| kind.members.binary_search(&place).is_ok());
        kind.map_or(over, Target::Kind)
    }
}
