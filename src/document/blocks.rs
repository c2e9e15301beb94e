//! A document that knows no format. Every string in it is plain text, for a renderer to escape.

use std::fmt;

use kernel::term::Comparison;
use kernel::{Int, Label, Position};

#[derive(Clone, Debug, Default)]
pub struct Document {
    pub title: Text,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug)]
pub enum Block {
    Heading(Text),
    Paragraph(Text),
    List(Vec<Text>),
    /// Every row is as long as the header.
    Table {
        header: Vec<Text>,
        rows: Vec<Vec<Text>>,
    },
    Code(String),
    /// Paragraphs and lists, of which the first opens with the label.
    Theorem(Vec<Block>),
}

/// One line of running text. Its `Display` is the text without any markup.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text(pub Vec<Inline>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Inline {
    Words(String),
    Strong(String),
    Emphasis(String),
    Code(String),
    Math(Vec<Token>),
    /// Not shown. It says what its row, item or paragraph is about, for a page to light it in play.
    Anchor(Topic),
}

/// A situation in play that some part of a proof deals with.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Topic {
    /// A move from the kind with this letter, and its reply: at one size, or in general.
    Case { kind: String, size: Option<usize>, played: Label, reply: Option<Label> },
    /// This move from this position.
    Move(Position, Label),
    /// This position, which we face.
    Facing(Position),
    /// One of the lines that give the winning move.
    Line(usize),
    /// Such a line, which the proof gives only with the piles in another order.
    Mirrored(usize),
    /// The nim value of a heap of this size. It marks a cell, not the whole row.
    Heap(usize),
    /// The opening from a start of this size.
    StartSize(usize),
    /// The opening from the starts with this residue.
    StartResidue(usize),
    /// Any opening that has no place of its own.
    Openings,
    /// Any reply that has no place of its own.
    Replies,
}

/// A piece of a formula.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token {
    Number(Int),
    Name(String),
    /// Several names and signs, with spaces around the signs.
    Formula(String),
    Compare(Comparison),
    Congruent,
    Incongruent,
    Plus,
    Minus,
    Ellipsis,
    /// `(mod 13)`, after a congruence.
    Modulo(Int),
}

/// Running text from words, inlines and other texts.
macro_rules! text {
    () => {
        $crate::document::blocks::Text::default()
    };
    ($($part:expr),+ $(,)?) => {{
        let mut text = $crate::document::blocks::Text::default();
        $(text.push($part);)+
        text
    }};
}

/// A formula from tokens, numbers, names and comparisons.
macro_rules! math {
    ($($token:expr),+ $(,)?) => {
        $crate::document::blocks::Text(vec![$crate::document::blocks::Inline::Math(vec![
            $($crate::document::blocks::Token::from($token)),+
        ])])
    };
}

pub(crate) use {math, text};

impl Block {
    pub fn texts(&self) -> Vec<&Text> {
        match self {
            Block::Heading(text) | Block::Paragraph(text) => vec![text],
            Block::List(items) => items.iter().collect(),
            Block::Table { rows, .. } => rows.iter().flatten().collect(),
            Block::Code(_) => Vec::new(),
            Block::Theorem(blocks) => blocks.iter().flat_map(Block::texts).collect(),
        }
    }
}

impl Document {
    pub fn heading(&mut self, heading: impl Into<Text>) {
        self.blocks.push(Block::Heading(heading.into()));
    }

    /// Adds a paragraph, unless it is empty.
    pub fn paragraph(&mut self, text: impl Into<Text>) {
        let text = text.into();
        if !text.is_empty() {
            self.blocks.push(Block::Paragraph(text));
        }
    }

    /// Adds a sentence to the last paragraph, or begins one after any other block.
    pub fn sentence(&mut self, sentence: impl Into<Text>) {
        match self.blocks.last_mut() {
            Some(Block::Paragraph(text)) => text.sentence(sentence),
            _ => self.paragraph(sentence),
        }
    }

    /// Adds a list, unless it is empty.
    pub fn list(&mut self, items: Vec<Text>) {
        if !items.is_empty() {
            self.blocks.push(Block::List(items));
        }
    }

    /// Adds a table, unless it has no rows.
    pub fn table(&mut self, header: &[&str], rows: Vec<Vec<Text>>) {
        if !rows.is_empty() {
            let header = header.iter().map(|title| Text::from(*title)).collect();
            self.blocks.push(Block::Table { header, rows });
        }
    }
}

impl Text {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn topics(&self) -> impl Iterator<Item = &Topic> {
        self.0.iter().filter_map(|inline| match inline {
            Inline::Anchor(topic) => Some(topic),
            _ => None,
        })
    }

    pub fn push(&mut self, more: impl Into<Text>) {
        for inline in more.into().0 {
            match (self.0.last_mut(), inline) {
                (_, Inline::Words(words)) if words.is_empty() => {}
                (Some(Inline::Words(last)), Inline::Words(words)) => last.push_str(&words),
                (_, inline) => self.0.push(inline),
            }
        }
    }

    /// Adds a sentence, after a space if there is text before it.
    pub fn sentence(&mut self, sentence: impl Into<Text>) {
        let sentence = sentence.into();
        if !self.is_empty() && !sentence.is_empty() {
            self.push(" ");
        }
        self.push(sentence);
    }

    pub fn join(parts: impl IntoIterator<Item = Text>, separator: &str) -> Text {
        let mut text = Text::default();
        for (index, part) in parts.into_iter().enumerate() {
            text.push(if index == 0 { "" } else { separator });
            text.push(part);
        }
        text
    }
}

impl From<Inline> for Text {
    fn from(inline: Inline) -> Text {
        Text(vec![inline])
    }
}

impl From<Topic> for Text {
    fn from(topic: Topic) -> Text {
        Inline::Anchor(topic).into()
    }
}

impl FromIterator<Topic> for Text {
    fn from_iter<I: IntoIterator<Item = Topic>>(topics: I) -> Text {
        Text(topics.into_iter().map(Inline::Anchor).collect())
    }
}

impl From<String> for Text {
    fn from(words: String) -> Text {
        if words.is_empty() { Text::default() } else { Inline::Words(words).into() }
    }
}

impl From<&str> for Text {
    fn from(words: &str) -> Text {
        words.to_string().into()
    }
}

impl From<&Text> for Text {
    fn from(text: &Text) -> Text {
        text.clone()
    }
}

impl From<usize> for Token {
    fn from(number: usize) -> Token {
        Token::Number(number.into())
    }
}

impl From<&Int> for Token {
    fn from(number: &Int) -> Token {
        Token::Number(number.clone())
    }
}

impl From<&str> for Token {
    fn from(name: &str) -> Token {
        Token::Name(name.to_string())
    }
}

impl From<Comparison> for Token {
    fn from(comparison: Comparison) -> Token {
        Token::Compare(comparison)
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|inline| inline.fmt(f))
    }
}

impl fmt::Display for Inline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Inline::Words(words) | Inline::Strong(words) | Inline::Emphasis(words) => {
                f.write_str(words)
            }
            Inline::Code(code) => write!(f, "`{code}`"),
            Inline::Math(tokens) => {
                f.write_str(&tokens.iter().map(Token::to_string).collect::<Vec<_>>().join(" "))
            }
            Inline::Anchor(_) => Ok(()),
        }
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Token::Number(number) if number.is_negative() => return write!(f, "−{}", number.abs()),
            Token::Number(number) => return number.fmt(f),
            Token::Modulo(modulus) => return write!(f, "(mod {modulus})"),
            Token::Name(name) | Token::Formula(name) => name,
            Token::Compare(Comparison::Equal) => "=",
            Token::Compare(Comparison::Unequal) => "≠",
            Token::Compare(Comparison::Less) => "<",
            Token::Compare(Comparison::AtMost) => "≤",
            Token::Compare(Comparison::Greater) => ">",
            Token::Compare(Comparison::AtLeast) => "≥",
            Token::Congruent => "≡",
            Token::Incongruent => "≢",
            Token::Plus => "+",
            Token::Minus => "−",
            Token::Ellipsis => "…",
        })
    }
}
