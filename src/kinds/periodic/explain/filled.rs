//! Tells the replies that a person's `play` lines give from those that were filled in.

use kernel::kinds::periodic::{Options, Place};
use kernel::{Evaluator, Int, Limits};

use super::plan::{Behaviour, CaseAnalysis, Filled};
use super::rows::Exchange;
use crate::document::blocks::{Text, text};
use crate::english::words::code;
use crate::read::Strategy;

/// A line may tell sizes apart that the certificate does not. So a general row is also tried this
/// many periods further on, at a run of sizes.
const FAR: usize = 1_000_000_000;
const RUN: usize = 30;

impl CaseAnalysis<'_> {
    pub(super) fn find_filled(&mut self, author: &Strategy) {
        if author.plays.is_empty() {
            return;
        }
        let (arena, window) = (&self.facts.arena, self.facts.window);
        let mut evaluator = Evaluator::new(&author.source, &Limits::default());
        let mut is_given = |place: Place, periods: usize| {
            let mut position = arena.position(place);
            position.values[0] =
                &position.values[0] + &(&Int::from(periods) * &window.period.into());
            matches!(author.play_at(&position, &mut evaluator), Ok(Some(_)))
        };
        for kind in &mut self.kinds {
            for place in &kind.members {
                let Options::Moves(edges) = arena.options(*place) else { continue };
                let (here, run) = match kind.small.iter_mut().find(|(size, _)| *size == place.size)
                {
                    Some((_, small)) => (small, 0),
                    None => (&mut kind.general, RUN),
                };
                for edge in edges {
                    let left = place.after(edge);
                    let mut periods = (0..=run).chain(FAR..FAR + run);
                    if matches!(arena.options(left), Options::Moves(_))
                        && !periods.all(|periods| is_given(left, periods))
                    {
                        here.filled.insert(arena.label(edge.label));
                    }
                }
            }
            // A small pile with the usual reply has no row of its own.
            for (_, small) in &kind.small {
                let usual = small.rows.exchanges().filter(|row| !small.unusual.contains(row));
                let moves =
                    Vec::from_iter(usual.filter_map(|row| row.theirs).map(|play| play.label));
                kind.general
                    .filled
                    .extend(moves.into_iter().filter(|it| small.filled.contains(it)));
            }
        }
        let behaviours = self
            .kinds
            .iter()
            .flat_map(|kind| kind.small.iter().map(|(_, small)| small).chain([&kind.general]));
        let replies = Vec::from_iter(behaviours.flat_map(|of| {
            of.rows.exchanges().filter(|row| row.ours.is_some()).map(move |row| is_filled(of, row))
        }));
        self.filled = Some(match (replies.contains(&true), replies.contains(&false)) {
            (false, _) => Filled::Nothing,
            (true, true) => Filled::Part,
            (true, false) => Filled::All,
        });
    }

    /// What follows a reply in a table.
    pub(super) fn mark(&self, of: &Behaviour, exchange: &Exchange) -> &'static str {
        if self.filled == Some(Filled::Part) && is_filled(of, exchange) { " †" } else { "" }
    }

    pub(super) fn legend(&self) -> Text {
        let line = code("play");
        match self.filled {
            None => Text::default(),
            Some(Filled::Nothing) => text!["Each reply below comes from a ", line, " line."],
            Some(Filled::All) => {
                text!["Each reply below was filled in: no ", line, " line covers its case."]
            }
            Some(Filled::Part) => {
                text!["A reply marked † was filled in: no ", line, " line covers its case."]
            }
        }
    }
}

fn is_filled(of: &Behaviour, exchange: &Exchange) -> bool {
    exchange.ours.is_some() && exchange.theirs.is_some_and(|play| of.filled.contains(play.label))
}
