//! What is asked of a table's rows: a condition to keep them by, and numbers to total over them.

use kernel::term::{Comparison, Cond, Local, Name, Node, NodeMut, Num, Set};
use kernel::{
    Diagnostic, Error, Evaluator, Failure, Game, Int, Limits, Span, Winner, game::Bounds,
};

use super::starts::Start;
use crate::ask::write::Answer;
use crate::read::Setting;

/// The fields that an expression may read, as its first locals. After them come as many that say
/// whether the row has the field, and then one for each winner.
const FIELDS: [&str; 4] = ["winner", "length", "nim", "lead"];
pub const WINNER: usize = 0;
pub const LENGTH: usize = 1;
pub const NIM: usize = 2;
pub const LEAD: usize = 3;
/// The local that stands for each winner's word, which is a keyword. It is as long as the word, so
/// that errors keep their places.
const WINNERS: [(Winner, &str); 3] =
    [(Winner::First, "firs_"), (Winner::Second, "secon_"), (Winner::Draw, "dra_")];
const FIRST_WORD: usize = 2 * FIELDS.len();

pub struct Query {
    pub filter: Option<Cond>,
    /// What to add up, and what to find the least and the greatest of.
    pub totals: [Option<Num>; 3],
    evaluator: Evaluator,
    has_heaps: bool,
    texts: [Option<Setting>; 4],
}

impl Query {
    /// `texts` are the condition and the three totals. `piles` is the number of piles or heaps.
    pub fn read(
        texts: &[Option<Setting>; 4],
        game: &Game,
        piles: usize,
        limits: &Limits,
    ) -> Result<Query, Failure> {
        let seen = as_piles(game, piles);
        let is_own = |name: &str| {
            let mut names =
                seen.variables().map(|it| &it.name).chain(seen.params.iter().map(|it| &it.name));
            names.any(|it| **it == *name)
        };
        let field = |name: &str| if is_own(name) { format!("{name}'") } else { name.to_string() };
        let present = FIELDS.map(|name| format!("{name}?"));
        let locals =
            FIELDS.map(field).into_iter().chain(present).chain(WINNERS.map(|it| field(it.1)));
        let locals = Vec::from_iter(locals.map(Name::from));
        let named = |text: &str| match is_own("winner") {
            true => text.to_string(),
            false => named(text, is_own("draw")),
        };
        let mut query = Query {
            filter: None,
            totals: [None, None, None],
            evaluator: Evaluator::new(&"".into(), limits),
            has_heaps: game.heaps.is_some(),
            texts: texts.clone(),
        };
        if let Some(setting) = &texts[0] {
            let read = seen.read_condition_with(&named(&setting.text), &locals, limits);
            let mut filter = read.map_err(|error| placed(error, setting))?;
            require_words(Node::Cond(&filter), setting)?;
            guard(NodeMut::Cond(&mut filter));
            query.filter = Some(filter);
        }
        for (total, setting) in query.totals.iter_mut().zip(&texts[1..]) {
            let Some(setting) = setting else { continue };
            let read = seen.read_number_with(&named(&setting.text), &locals, limits);
            let number = read.map_err(|error| placed(error, setting))?;
            require_words(Node::Num(&number), setting)?;
            *total = Some(number);
        }
        Ok(query)
    }

    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        self.filter.iter().map(Node::Cond).chain(self.totals.iter().flatten().map(Node::Num))
    }

    pub fn reads(&self, field: usize) -> bool {
        self.nodes().any(|node| node.reads_local(|local| local == field))
    }

    /// Whether it keeps only rows that the second player wins, by the way it begins.
    pub fn needs_second(&self) -> bool {
        let is_it = |part: &Cond| {
            let Cond::Compare(first, links) = part else { return false };
            let [(Comparison::Equal, second)] = &links[..] else { return false };
            [(&**first, second), (second, &**first)].into_iter().any(|pair| {
                matches!(pair, (Num::Local(it), Num::Local(word))
                    if it.index == WINNER && word.index == FIRST_WORD + Winner::Second as usize)
            })
        };
        self.filter.iter().flat_map(crate::english::constants::conjuncts).any(is_it)
    }

    /// The locals of a row that has only a winner.
    pub fn locals(winner: Winner) -> Vec<Int> {
        let mut locals = vec![Int::ZERO; 2 * FIELDS.len()];
        (locals[WINNER], locals[FIELDS.len()]) = (code_of(winner), Int::ONE);
        locals.extend(WINNERS.map(|(winner, _)| code_of(winner)));
        locals
    }

    /// Moves on to a row, and says whether it is kept.
    pub fn keeps(&mut self, start: &Start, answer: &Answer) -> Result<bool, Failure> {
        let values = if self.has_heaps { &start.sizes } else { &start.position.values };
        self.evaluator.enter(values, start.position.turn)?;
        let length = answer.length.map(|it| Int::from(i64::from(it)));
        let fields =
            [Some(code_of(answer.winner)), length, answer.nim.clone(), answer.lead.clone()];
        let locals = &mut self.evaluator.locals;
        locals.extend(fields.iter().map(|it| it.clone().unwrap_or(Int::ZERO)));
        locals.extend(fields.iter().map(|it| Int::from(i32::from(it.is_some()))));
        locals.extend(WINNERS.map(|(winner, _)| code_of(winner)));
        let kept = self.filter.as_ref().map_or(Ok(true), |filter| self.evaluator.truth(filter));
        kept.map_err(|error| self.at_row(error, 0))
    }

    /// What the present row gives to a total, if that is asked for.
    pub fn total(&mut self, which: usize) -> Result<Option<Int>, Failure> {
        let Some(number) = &self.totals[which] else { return Ok(None) };
        let lacks = |field: &usize| self.evaluator.locals[FIELDS.len() + field].is_zero();
        let is_read = |field: &usize| Node::Num(number).reads_local(|it| it == *field);
        if lacks(&LENGTH)
            && self.evaluator.locals[WINNER] == code_of(Winner::Draw)
            && is_read(&LENGTH)
        {
            let error = Diagnostic::new("a drawn game has no `length` to total");
            return Err(error.help("keep only the rows where `winner != draw`").into());
        }
        self.evaluator.number(number).map(Some).map_err(|error| self.at_row(error, 1 + which))
    }

    /// Moves on to piles that make no row.
    pub fn enter(&mut self, sizes: &[Int]) -> kernel::Result<()> {
        self.evaluator.enter(sizes, kernel::Player::First)
    }

    /// Some number at the present row.
    pub fn number(&mut self, number: &Num) -> Option<Int> {
        self.evaluator.number(number).ok()
    }

    fn at_row(&self, mut error: Box<Error>, text: usize) -> Failure {
        if let Error::Rules(diagnostic) = &mut *error {
            let values = kernel::comma_separated(&self.evaluator.values);
            diagnostic.help = Some(format!("this happens at the start ({values})"));
        }
        placed(error, self.texts[text].as_ref().expect("it was read from this"))
    }
}

fn code_of(winner: Winner) -> Int {
    (winner as usize).into()
}

/// The game with its heaps as one pile or an array of them, as the ranges see them.
fn as_piles(game: &Game, piles: usize) -> Game {
    let mut game = game.clone();
    if let Some(mut heaps) = game.heaps.take() {
        let (low, high) = (Int::ONE, Int::from(piles));
        let written = (low.clone().into(), high.clone().into());
        heaps.indices = (piles > 1).then_some(Bounds { written, low, high });
        game.piles.push(heaps);
    }
    game
}

/// The words of a text, each with its place.
fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let words = text.split(|it| !kernel::continues_name(it)).filter(|word| !word.is_empty());
    words.map(move |word| (word.as_ptr().addr() - text.as_ptr().addr(), word))
}

/// The text with its local for each winner, but for those that are compared with `turn`.
fn named(text: &str, keeps_draw: bool) -> String {
    let (mut named, mut before) = (text.to_string(), "");
    for (at, word) in words(text) {
        let found = WINNERS.iter().find(|(winner, _)| winner.to_string() == word);
        if let Some((_, name)) =
            found.filter(|_| before != "turn" && !(keeps_draw && word == "draw"))
        {
            named.replace_range(at..at + word.len(), name);
        }
        before = word;
    }
    named
}

/// `winner` is no number, and its words mean nothing without it.
fn require_words(node: Node, setting: &Setting) -> Result<(), Failure> {
    let is_winner = |node: &Node| matches!(node, Node::Num(Num::Local(it)) if it.index == WINNER);
    let word_locals = FIRST_WORD..FIRST_WORD + WINNERS.len();
    let is_word =
        |node: &Node| matches!(node, Node::Num(Num::Local(it)) if word_locals.contains(&it.index));
    let is_about_winner = |node: Node| match node {
        Node::Cond(Cond::Compare(_, links)) => {
            let parts = node.children();
            matches!(links[..], [(Comparison::Equal | Comparison::Unequal, _)])
                && parts.iter().any(is_winner)
                && parts.iter().any(is_word)
        }
        Node::Cond(Cond::In(value, set)) if matches!(**set, Set::List(_)) => {
            let members = Node::Set(set).descendants().filter(|it| matches!(it, Node::Num(_)));
            is_winner(&Node::Num(value)) && { members }.all(|it| is_word(&it))
        }
        _ => false,
    };
    let proper = node.descendants().filter(|it| is_about_winner(*it));
    let inside =
        proper.map(|it| it.descendants().filter(|it| is_winner(it) || is_word(it)).count());
    if node.descendants().filter(|it| is_winner(it) || is_word(it)).count() == inside.sum::<usize>()
    {
        return Ok(());
    }
    let named = |word: &str| word == "winner" || WINNERS.iter().any(|it| it.0.to_string() == word);
    let (start, word) =
        words(&setting.text).find(|(_, word)| named(word)).unwrap_or((0, &setting.text));
    let error = Diagnostic::new("`winner` can only be compared with `first`, `second` or `draw`")
        .at(&"".into(), Span { start, end: start + word.len() })
        .help("write `winner == first`, or `winner != draw`");
    Err(placed(error.into(), setting))
}

/// Makes every comparison fail at a row that lacks a field which it reads.
fn guard(node: NodeMut) {
    let is_comparison = |condition: &Cond| match condition {
        Cond::Not(inner) => matches!(**inner, Cond::In(..)),
        other => matches!(other, Cond::Compare(..) | Cond::In(..) | Cond::Test(..)),
    };
    let condition = match node {
        NodeMut::Cond(condition) if is_comparison(condition) => condition,
        other => return other.children().into_iter().for_each(guard),
    };
    if Node::Cond(condition).reads_local(|local| local == LENGTH) {
        let has = Num::Local(Local { name: "length?".into(), index: FIELDS.len() + LENGTH });
        let has = Cond::Compare(has.into(), vec![(Comparison::Equal, Int::ONE.into())]);
        *condition = Cond::And(vec![has, condition.clone()]);
    }
}

/// The error, marked in the text as it was written.
fn placed(mut error: Box<Error>, setting: &Setting) -> Failure {
    if let Error::Rules(diagnostic) | Error::Beyond(diagnostic) = &mut *error {
        diagnostic.origin = Some(setting.origin.clone());
        if let Some((text, _)) = &mut diagnostic.place {
            *text = setting.text.as_str().into();
        }
    }
    error.into()
}
