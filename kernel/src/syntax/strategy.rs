//! Reads a `.strategy` file: a person's argument about a game. The checker never sees one.

use std::sync::Arc;

use super::expression::Parser;
use super::lexer::Kind;
use super::scope::{Reads, Scope};
use super::{Play, Source, hints};
use crate::term::Cond;
use crate::{Diagnostic, Evaluator, Game, Limits, Player, Position, Result, Span};

const STATEMENTS: &str =
    "a line is `claim first wins`, `safe if COND` or `play NAME VALUES if COND`";

#[derive(Clone, Debug)]
pub struct Strategy {
    pub source: Arc<str>,
    /// Who is said to win from the game's start.
    pub claim: Player,
    pub safe: Vec<(Cond, Span)>,
    pub plays: Vec<(Play, Span)>,
}

impl Strategy {
    /// The number and the text of the line at this place.
    pub fn line(&self, span: Span) -> (usize, &str) {
        (self.source[..span.start].matches('\n').count() + 1, &self.source[span.start..span.end])
    }

    /// The first `play` line that applies when the claimed winner is to move. The evaluator stays
    /// at the position.
    pub fn play_at(
        &self,
        position: &Position,
        evaluator: &mut Evaluator,
    ) -> Result<Option<&(Play, Span)>> {
        evaluator.enter(&position.values, self.claim)?;
        for line in &self.plays {
            if line.0.condition.as_ref().map_or(Ok(true), |it| evaluator.truth(it))? {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }
}

impl Game {
    pub fn read_strategy(&self, text: &str, limits: &Limits) -> Result<Strategy> {
        // Proofs and reports quote the text by its lines.
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let (source, names) = (Source(text.into()), self.names());
        let mut parser = Parser::new(&source, limits)?;
        let (mut claim, mut safe, mut plays) = (None, Vec::new(), Vec::new());
        while !parser.is_done() {
            let (start, scope) =
                (parser.peek().span, &mut Scope::new(&source, &names, Reads::Turn));
            if parser.eat("claim") {
                let help = "write `claim first wins` or `claim second wins`";
                let player = parser.player().ok_or_else(|| parser.unexpected("a player", help))?;
                parser.expect("wins", help)?;
                if claim.replace(player).is_some() {
                    return Err(source.error(
                        start.to(parser.last),
                        "there is already a claim",
                        "",
                    ));
                }
            } else if parser.eat("safe") {
                parser.expect("if", "write `safe if COND`")?;
                let condition = parser.last_condition()?;
                safe.push((
                    scope.condition(&condition)?.bound(&self.params),
                    start.to(parser.last),
                ));
            } else if parser.eat("play") {
                plays.push((self.play(&mut parser, scope)?, start.to(parser.last)));
            } else {
                return Err(parser.unexpected("a statement", STATEMENTS));
            }
            if parser.peek().kind != Kind::End {
                return Err(parser.unexpected(hints::LINE_END, STATEMENTS));
            }
            parser.advance();
        }
        let missing = || {
            Diagnostic::new("the strategy has no claim")
                .help("begin with `claim first wins` or `claim second wins`")
        };
        Ok(Strategy { claim: claim.ok_or_else(missing)?, source: source.0, safe, plays })
    }
}
