//! Statements to a game: the order of declarations, the slots, and the values of constants.

use std::collections::{BTreeMap, BTreeSet};

use super::expression::{Expr, Form, Parser, Word};
use super::scope::{Names, Reads, Scope};
use super::statement::{Change, Declaration, Rule, Statement};
use super::{MAX_SLOTS, Slip, Source, extent};
use crate::game::{Bounds, Constant, Effect, Ending, Move, Outcome, Param, Target, Variable};
use crate::term::{Name, Num, Set, Typed};
use crate::{Diagnostic, Error, Evaluator, Game, Int, Limits, Result, Span};

impl Game {
    /// Reads the text of a `.game` file.
    pub fn read(text: &str, limits: &Limits) -> Result<Game> {
        Ok(Game::read_symbolic(text, limits)?.bind(&[]))
    }

    /// The same, with every param still a symbol. See [`Game::bind`].
    pub fn read_symbolic(text: &str, limits: &Limits) -> Result<Game> {
        let source = Source(text.into());
        let statements = Parser::new(&source, limits)?.lines(Parser::statement)?;
        let mut assembler = Assembler::new(&source, &statements, limits)?;
        for (statement, span) in &statements {
            assembler.first_pass(statement, *span)?;
        }
        assembler.finish(&statements)
    }
}

/// Checks which statements stand together and in what order, and returns the declared names.
fn outline(source: &Source, statements: &[(Statement, Span)]) -> Result<BTreeMap<Name, Span>> {
    let has_heaps = statements.iter().any(|(it, _)| matches!(it, Statement::Heaps(_)));
    let (mut declared, mut moves, mut singles) = (BTreeMap::new(), BTreeSet::new(), Vec::new());
    let (mut in_rules, mut has_position) = (false, has_heaps);
    for (statement, span) in statements {
        let keyword = match statement {
            Statement::Title(_) => "game",
            Statement::Players(_) => "players",
            Statement::Param(..) => "param",
            Statement::Pile(_) => "pile",
            Statement::Memory(_) => "memory",
            Statement::Heaps(_) => "heaps",
            Statement::Assume(_) => "assume",
            Statement::Move(_) => "move",
            Statement::End(..) => "end",
            Statement::Stuck(_) => "stuck",
        };
        if matches!(keyword, "game" | "players" | "heaps" | "stuck") {
            if singles.contains(&keyword) {
                let message = format!("a game has only one `{keyword}` line");
                return Err(source.error(*span, message, Slip::Repeated));
            }
            singles.push(keyword);
        }
        if has_heaps && matches!(keyword, "pile" | "memory" | "end") {
            let message = format!("`{keyword}` cannot be used with `heaps`");
            return Err(source.error(*span, message, Slip::NotWithHeaps));
        }
        if let Some(Word { name, span: place }) = statement.declares() {
            if in_rules {
                let message = "declarations come before moves and endings";
                return Err(source.error(*span, message, Slip::LateDeclaration));
            }
            if declared.insert(name.clone(), *place).is_some() {
                let message = format!("`{name}` is declared twice");
                return Err(source.error(*place, message, Slip::NameTaken));
            }
        }
        if let Statement::Move(Rule { word, .. }) = statement
            && !moves.insert(&word.name)
        {
            let message = format!("there is already a move called `{}`", word.name);
            return Err(source.error(word.span, message, Slip::NameTaken));
        }
        in_rules |= matches!(keyword, "move" | "end");
        has_position |= matches!(keyword, "pile" | "memory");
    }
    if !has_position {
        let first = statements.first().map_or(Span::default(), |(_, span)| *span);
        return Err(source.error(first, "the game has no pile, memory or heaps", Slip::NoPosition));
    }
    Ok(declared)
}

/// The result that an `end` or a `stuck` line gives. Where the totals decide, it names no winner.
fn result(
    source: &Source,
    written: Option<Outcome>,
    has_scores: bool,
    span: Span,
) -> Result<Outcome> {
    match (written, has_scores) {
        (None | Some(Outcome::Draw), true) => Ok(Outcome::Draw),
        (Some(outcome), false) => Ok(outcome),
        (Some(outcome), true) => {
            let message = format!("`{outcome}` cannot be used with `gain`: the higher total wins");
            Err(source.error(span, message, Slip::WinnerWithScores))
        }
        (None, false) => {
            let slip = Slip::Unexpected { wanted: "`:`".into(), statement: "end".into() };
            let end = Span { start: span.end, end: span.end };
            Err(source.error(end, "expected `:`, found the end of the line", slip))
        }
    }
}

/// Builds a game in two passes over its statements.
pub struct Assembler<'a> {
    source: &'a Source,
    limits: &'a Limits,
    names: Names,
    /// All constants of the text share one allowance of work.
    evaluator: Evaluator,
    slots: usize,
    /// About the length of the names of all slots, such as `h[2]`.
    name_bytes: usize,
    /// The length of the starts that have been repeated for each index.
    start_bytes: usize,
    has_scores: bool,
    game: Game,
}

impl<'a> Assembler<'a> {
    pub fn new(
        source: &'a Source,
        statements: &[(Statement, Span)],
        limits: &'a Limits,
    ) -> Result<Assembler<'a>> {
        let mut names = Names::default();
        names.declared = outline(source, statements)?;
        let has_scores =
            statements.iter().any(|(it, _)| matches!(it, Statement::Move(it) if it.gain.is_some()));
        let game = Game {
            source: source.0.clone(),
            title: None,
            players: None,
            params: Vec::new(),
            piles: Vec::new(),
            memory: Vec::new(),
            heaps: None,
            assumptions: Vec::new(),
            moves: Vec::new(),
            endings: Vec::new(),
            stuck: if has_scores { Outcome::Draw } else { Outcome::PreviousWins },
        };
        let evaluator = Evaluator::new(&source.0, limits);
        let (slots, name_bytes, start_bytes) = (0, 0, 0);
        Ok(Assembler {
            source,
            limits,
            names,
            evaluator,
            slots,
            name_bytes,
            start_bytes,
            has_scores,
            game,
        })
    }

    /// What a param could read at the statement that comes next.
    pub fn params(&self) -> Scope<'_> {
        Scope::of_param(self.source, &self.names)
    }

    fn scope(&self, reads: Reads) -> Scope<'_> {
        Scope::new(self.source, &self.names, reads)
    }

    fn reveal(&mut self, statement: &Statement) {
        self.names.visible.extend(statement.declares().map(|word| (word.name.clone(), word.span)));
    }

    /// Takes params and piles. Memory lies after all piles, so what may read it has to wait.
    pub fn first_pass(&mut self, statement: &Statement, span: Span) -> Result<()> {
        match statement {
            Statement::Param(word, None) => {
                let message = format!("the param `{}` has no value", word.name);
                return Err(Diagnostic::new(message).at(&self.source.0, word.span).into());
            }
            Statement::Param(word, Some(expr)) => {
                let (definition, value) = self.param(expr)?;
                let (name, is_list) = (word.name.clone(), matches!(expr.form, Form::Row));
                self.names.define_param(Param { name, definition, value: Some(value), is_list });
            }
            Statement::Pile(declaration) => {
                let pile = self.pile(declaration, span, false)?;
                self.game.piles.push(pile);
            }
            Statement::Heaps(declaration) => {
                self.game.heaps = Some(self.pile(declaration, span, true)?);
            }
            _ => {}
        }
        self.reveal(statement);
        Ok(())
    }

    /// The game, with every param still a symbol.
    pub fn finish(mut self, statements: &[(Statement, Span)]) -> Result<Game> {
        self.names.visible.clear();
        for (statement, span) in statements {
            self.second_pass(statement, *span)?;
            self.reveal(statement);
        }
        Ok(Game { params: self.names.params, ..self.game })
    }

    fn second_pass(&mut self, statement: &Statement, span: Span) -> Result<()> {
        match statement {
            Statement::Title(title) => self.game.title = Some(title.clone()),
            Statement::Players(players) => self.game.players = Some(players.clone()),
            Statement::Memory(declaration) => {
                let mut memory = self.variable(declaration, span)?;
                require_count(self.source, &memory, &declaration.start)?;
                memory.start = self.start(&memory, declaration, Reads::Position)?;
                self.game.memory.push(memory);
            }
            Statement::Assume(expr) => {
                let reads = if self.game.heaps.is_some() { Reads::Params } else { Reads::Position };
                let condition = self.scope(reads).condition(expr)?;
                self.game.assumptions.push((condition, expr.span));
            }
            Statement::Move(rule) => {
                let rule = self.rule(rule)?;
                self.game.moves.push(rule);
            }
            Statement::End(expr, outcome) => {
                let condition = self.scope(Reads::Turn).condition(expr)?;
                let outcome = result(self.source, *outcome, self.has_scores, span)?;
                self.game.endings.push(Ending { condition, outcome });
            }
            Statement::Stuck(outcome) => {
                self.game.stuck = result(self.source, Some(*outcome), self.has_scores, span)?;
            }
            Statement::Param(..) | Statement::Pile(_) | Statement::Heaps(_) => {}
        }
        Ok(())
    }

    /// The definition of a param, with its value.
    fn param(&mut self, expr: &Expr) -> Result<(Typed, Constant)> {
        let typed = self.params().resolve(expr)?;
        let value = match &typed {
            Typed::Num(number) => Constant::Number(self.value(number)?),
            Typed::Set(set) if matches!(expr.form, Form::Row) => {
                let mut items = Vec::new();
                self.evaluator.members(&set.clone().bound(&self.names.params), &mut items)?;
                let literals = items.into_iter().map(|item| Set::One(item.into()));
                Constant::Set(Set::List(literals.collect()).into())
            }
            Typed::Set(set) => {
                let set = set.clone().bound(&self.names.params);
                // Asking for any member meets every error that the set can raise, without running
                // through a huge range. So none is left to arise in play.
                self.evaluator.contains(&set, &Int::ZERO)?;
                Constant::Set(set.into())
            }
            Typed::Cond(_) => return Err(self.params().mismatch(expr.span, "a number", &typed)),
        };
        Ok((typed, value))
    }

    fn value(&mut self, number: &Num) -> Result<Int> {
        self.evaluator.number(&number.clone().bound(&self.names.params))
    }

    /// A pile or the heaps, with the start.
    fn pile(&mut self, declaration: &Declaration, span: Span, is_heaps: bool) -> Result<Variable> {
        let (mut pile, values) = (self.variable(declaration, span)?, &declaration.start);
        if !is_heaps {
            require_count(self.source, &pile, values)?;
        } else if let Some(extra) = values.get(MAX_SLOTS) {
            return Err(too_many_slots(self.source, extra.span));
        }
        pile.start = self.start(&pile, declaration, Reads::Params)?;
        for (number, expr) in pile.start.iter().zip(values.iter().cycle()) {
            let value = self.value(number)?;
            if value.is_negative() {
                let message = format!("`{}` would start at {value}, which is below 0", pile.name);
                return Err(self.source.error(expr.span, message, Slip::NegativeStart));
            }
            pile.start_values.push(value);
        }
        if let [value] = pile.start_values.as_slice() {
            pile.start_values = vec![value.clone(); pile.width()];
        }
        Ok(pile)
    }

    /// The start as written, or where the index has a name, with each index put in its place.
    fn start(
        &mut self,
        variable: &Variable,
        written: &Declaration,
        reads: Reads,
    ) -> Result<Vec<Num>> {
        let (Some(word), Some(indices)) = (&written.index, &variable.indices) else {
            return self.scope(reads).numbers(&written.start);
        };
        let mut start = Vec::new();
        for (offset, expr) in (0..variable.width()).zip(written.start.iter().cycle()) {
            self.start_bytes += expr.span.end - expr.span.start;
            self.limits.allow_memory(self.start_bytes, size_of::<Num>())?;
            let index = &indices.low + &Int::from(offset);
            start.push(self.scope(reads).with_index(word, index)?.number(expr)?);
        }
        Ok(start)
    }

    /// Gives a declaration its slots, but not yet its start.
    fn variable(&mut self, declaration: &Declaration, span: Span) -> Result<Variable> {
        let indices = declaration.indices.as_ref().map(|expr| self.bounds(expr)).transpose()?;
        let range = declaration.range.as_ref().map(|expr| self.bounds(expr)).transpose()?;
        let extra = indices.as_ref().map_or(Int::ZERO, |indices| &indices.high - &indices.low);
        if extra >= Int::from(MAX_SLOTS - self.slots) {
            return Err(too_many_slots(self.source, span));
        }
        let (name, slot) = (declaration.word.name.clone(), self.slots);
        let (start, start_values) = (Vec::new(), Vec::new());
        let variable = Variable { name, slot, indices, range, start, start_values, span };
        self.slots += variable.width();
        // Each element of an array repeats its name, so the names get a tenth of the memory.
        let bits = variable.indices.as_ref().map_or(0, |indices| indices.low.bits());
        let length = variable.name.len().saturating_add(usize::try_from(bits / 3).unwrap_or(0));
        self.name_bytes = self.name_bytes.saturating_add(length.saturating_mul(variable.width()));
        self.limits.allow_memory(self.name_bytes, 10)?;
        self.names.define_variable(&variable);
        Ok(variable)
    }

    fn bounds(&mut self, expr: &Expr) -> Result<Bounds> {
        let Typed::Set(Set::Range(from, to)) = self.scope(Reads::Params).resolve(expr)? else {
            return Err(self.source.error(expr.span, "expected a range", Slip::BadBounds));
        };
        let (low, high) = (self.value(&from)?, self.value(&to)?);
        if high < low {
            let message = format!("the range {low}..{high} is empty");
            return Err(self.source.error(expr.span, message, Slip::BadBounds));
        }
        Ok(Bounds { written: (*from, *to), low, high })
    }

    fn rule(&self, rule: &Rule) -> Result<Move> {
        let mut scope = self.scope(Reads::Turn);
        let mut choices = Vec::new();
        for (word, set) in &rule.choices {
            let set = scope.set(set)?;
            choices.push((scope.bind(word)?, set));
        }
        let guard = rule.guard.as_ref().map(|guard| scope.condition(guard)).transpose()?;
        if let (Some(_), Some((_, second))) = (&self.game.heaps, rule.changes.get(1)) {
            let message = "a move on `heaps` has one effect";
            return Err(self.source.error(*second, message, Slip::SeveralEffects));
        }
        let effects = rule.changes.iter().map(|(it, span)| self.effect(&mut scope, it, *span));
        let effects = effects.collect::<Result<_>>()?;
        let gain = rule.gain.as_ref().map(|gain| scope.number(gain)).transpose()?;
        Ok(Move { name: rule.word.name.clone(), choices, guard, effects, gain })
    }

    fn effect(&self, scope: &mut Scope<'_>, change: &Change, span: Span) -> Result<Effect> {
        match change {
            Change::Leave(_) if self.game.heaps.is_none() => Err(self.source.error(
                span,
                "`leave` needs a game of `heaps`",
                Slip::LeaveWithoutHeaps,
            )),
            Change::Leave(sizes) => Ok(Effect::Leave(scope.numbers(sizes)?)),
            Change::Assign { word, index, operator, value } => {
                let target = match (index, scope.name(word)?) {
                    (Some(index), _) => Target::Element(scope.array(word)?, scope.number(index)?),
                    (None, Typed::Num(Num::Variable(name, slot))) => Target::Variable(name, slot),
                    (None, array @ Typed::Set(Set::Array(_))) => {
                        return Err(scope.mismatch(word.span, "a number", &array));
                    }
                    (None, _) => {
                        let message = format!("`{}` cannot be assigned", word.name);
                        return Err(self.source.error(word.span, message, Slip::NotAssignable));
                    }
                };
                let (operator, value) = (*operator, scope.number(value)?);
                Ok(Effect::Assign { target, operator, value, span })
            }
        }
    }
}

fn require_count(source: &Source, variable: &Variable, values: &[Expr]) -> Result<()> {
    let (name, width, count) = (&variable.name, variable.width(), values.len());
    if count <= 1 || count == width {
        return Ok(());
    }
    if variable.indices.is_none() {
        source.single(values)?;
    }
    let message = format!("`{name}` has {width} elements, but {count} values are given");
    Err(source.error(extent(values), message, Slip::WrongCount))
}

fn too_many_slots(source: &Source, span: Span) -> Box<Error> {
    source.beyond(span, format!("a position holds at most {MAX_SLOTS} numbers"))
}
