//! Reads a `.strategy` file: a person's argument about a game. The checker never sees one.

use std::sync::Arc;

use kernel::syntax::{Parser, Reads, Scope, Slip, Source};
use kernel::term::{Cond, Num};
use kernel::{Diagnostic, Evaluator, Game, Limits, Play, Player, Position, Result, Span};

#[derive(Clone, Debug)]
pub struct Strategy {
    pub source: Arc<str>,
    /// Who is said to win from the game's start.
    pub claim: Player,
    pub safe: Vec<(Cond, Span)>,
    pub plays: Vec<(Play, Span)>,
    /// With heaps, the nim value of one.
    pub value: Option<Num>,
}

enum Line {
    Claim(Player),
    Safe(Cond),
    Play(Play),
    Value(Num),
}

impl Line {
    fn read(game: &Game, parser: &mut Parser, scope: &mut Scope) -> Result<Line> {
        if parser.eat("claim") {
            let player = parser.player().ok_or_else(|| parser.unexpected("a player"))?;
            parser.expect("wins")?;
            Ok(Line::Claim(player))
        } else if game.heaps.is_some() {
            if !parser.eat("value") {
                return Err(parser.unexpected("`claim`, or `value` and the nim value of a heap"));
            }
            Ok(Line::Value(scope.number(&parser.last_expression()?)?.bound(&game.params)))
        } else if parser.eat("safe") {
            parser.expect("if")?;
            Ok(Line::Safe(scope.condition(&parser.last_expression()?)?.bound(&game.params)))
        } else if parser.eat("play") {
            game.play(parser, scope).map(Line::Play)
        } else {
            Err(parser.unexpected("`claim`, `safe` or `play`"))
        }
    }
}

impl Strategy {
    pub fn read(game: &Game, text: &str, limits: &Limits) -> Result<Strategy> {
        // Proofs and reports quote the text by its lines.
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let (source, names) = (Source(text.into()), game.names());
        let lines = Parser::new(&source, limits)?.lines(|parser| {
            Line::read(game, parser, &mut Scope::new(&source, &names, Reads::Turn))
        })?;
        let (mut claim, mut safe, mut plays) = (None, Vec::new(), Vec::new());
        let mut value = None;
        for (line, span) in lines {
            match line {
                Line::Claim(_) if claim.is_some() => {
                    return Err(source.error(span, "there is already a claim", Slip::Repeated));
                }
                Line::Value(_) if value.is_some() => {
                    return Err(source.error(span, "there is already a value", Slip::Repeated));
                }
                Line::Value(term) => value = Some(term),
                Line::Claim(player) => claim = Some(player),
                Line::Safe(condition) => safe.push((condition, span)),
                Line::Play(play) => plays.push((play, span)),
            }
        }
        let missing = || {
            Diagnostic::new("the strategy has no claim")
                .help("begin with `claim first wins` or `claim second wins`")
        };
        Ok(Strategy { claim: claim.ok_or_else(missing)?, source: source.0, safe, plays, value })
    }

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
