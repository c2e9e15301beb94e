//! What can be told of a game without solving it.

use kernel::kinds::argument::generalised;
use kernel::term::{Input, Node};
use kernel::{Limits, comma_separated};

use super::Game;
use crate::document::blocks::{Block, Document};
use crate::document::html::prose::Prose;
use crate::english::{glossary, rules, shape::Shape};

impl Game {
    /// The rules in the words of a proof, as paragraphs and lists of HTML. All text is escaped.
    /// Where the number of piles is left open, they are quoted as code instead.
    ///
    /// ```
    /// let game = laststone::Game::parse("players \"<A>\", \"B\"\nparam K\npile n\nmove take k in 1..K: n -= k")?;
    /// let words = game.in_words();
    /// assert!(words.starts_with("<p>&lt;A&gt; and B take turns") && words.contains("<var>K</var>"));
    /// # Ok::<(), laststone::Error>(())
    /// ```
    pub fn in_words(&self) -> String {
        // The values that stand in for open params must not be told as the rules.
        let open = Vec::from_iter(self.open.iter().map(|name| name.as_str().into()));
        let general =
            (!open.is_empty()).then(|| generalised(&self.rules, &open, &Limits::default()));
        let game = match &general {
            None => &self.rules,
            Some(Ok(general)) if !has_open_width(general) => general,
            Some(_) => return Prose::default().blocks(&[Block::Code(self.to_string())]),
        };
        let mut document = Document::default();
        rules::describe(&mut document, &Shape::new(game), true);
        Prose::default().blocks(&glossary::annotate(game, document.blocks, usize::MAX))
    }

    /// Each param, with its definition as a [`Setting`](crate::Setting) takes it, unless it is open.
    ///
    /// ```
    /// let game = laststone::Game::parse("param K\nparam L = K+1\npile n")?;
    /// assert!(game.params().eq([("K", None), ("L", Some("K + 1".into()))]));
    /// # Ok::<(), laststone::Error>(())
    /// ```
    pub fn params(&self) -> impl Iterator<Item = (&str, Option<String>)> {
        self.rules.params.iter().map(|param| {
            let is_open = self.open.iter().any(|name| **name == *param.name);
            let definition = param.to_string().split_once(" = ").map(|(_, it)| it.to_string());
            (&*param.name, definition.filter(|_| !is_open))
        })
    }

    /// Each pile or array of piles, or else the heaps, with its start as a setting takes it.
    /// While a param is open, none has a start.
    ///
    /// ```
    /// let game = laststone::Game::parse("pile a\npile h[1..2] = 3,10^9")?;
    /// assert!(game.piles().eq([("a", None), ("h", Some("3, 10^9".into()))]));
    /// # Ok::<(), laststone::Error>(())
    /// ```
    pub fn piles(&self) -> impl Iterator<Item = (&str, Option<String>)> {
        let piles = self.rules.piles.iter().chain(&self.rules.heaps);
        piles.map(|it| (&*it.name, (!it.start.is_empty()).then(|| comma_separated(&it.start))))
    }
}

/// Whether the length of an array depends on a param that has no value.
fn has_open_width(game: &kernel::Game) -> bool {
    let is_open = |input| matches!(input, Input::Param(it) if game.params[it].value.is_none());
    let mut indices = game.variables().filter_map(|variable| variable.indices.as_ref());
    indices.any(|it| {
        [&it.written.0, &it.written.1].into_iter().any(|end| Node::Num(end).reads(is_open))
    })
}
