//! Statements to a game: the order of declarations, the slots, and the values of constants.

use std::collections::{BTreeMap, BTreeSet};

use super::expression::{Expr, Parser, Word};
use super::scope::{Names, Reads, Scope};
use super::settings::{self, Setting, SettingName};
use super::statement::{Change, Declaration, Rule, Statement};
use super::{MAX_SLOTS, Source, hints};
use crate::game::{Bounds, Constant, Effect, Ending, Move, Outcome, Param, Target, Variable};
use crate::term::{Name, Num, Set, Typed};
use crate::{Diagnostic, Error, Evaluator, Game, Int, Limits, Result, Span};

impl Game {
    /// Reads the text of a `.game` file, with the settings in place of what they name.
    pub fn read(text: &str, settings: &[Setting], limits: &Limits) -> Result<Game> {
        Ok(Game::read_symbolic(text, settings, limits)?.bind(&[]))
    }

    /// The same, with every param still a symbol. See [`Game::bind`].
    pub fn read_symbolic(text: &str, settings: &[Setting], limits: &Limits) -> Result<Game> {
        let source = Source(text.into());
        let statements = Parser::new(&source, limits)?.statements()?;
        let declared = outline(&source, &statements)?;
        let mut names = Names::default();
        names.declared = declared;
        let mut assembler = Assembler {
            source: &source,
            limits,
            settings: settings::by_name(settings, &statements)?,
            names,
            evaluator: Evaluator::new(&source.0, limits),
            slots: 0,
            name_bytes: 0,
            game: Game {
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
                stuck: Outcome::PreviousWins,
            },
        };
        // Memory lies after all piles, so nothing that may read it is resolved in the first pass.
        for pass in [Assembler::params_and_piles, Assembler::the_rest] {
            assembler.names.visible.clear();
            for (statement, span) in &statements {
                pass(&mut assembler, statement, *span)?;
                let declared = statement.declares().map(|word| (word.name.clone(), word.span));
                assembler.names.visible.extend(declared);
            }
        }
        Ok(Game { params: assembler.names.params, ..assembler.game })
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
                return Err(source.error(*span, message, "keep one of them"));
            }
            singles.push(keyword);
        }
        if has_heaps && matches!(keyword, "pile" | "memory" | "assume" | "end") {
            let message = format!("`{keyword}` cannot be used with `heaps`");
            return Err(source.error(*span, message, hints::NOT_WITH_HEAPS));
        }
        if let Some(Word { name, span: place }) = statement.declares() {
            if in_rules {
                let message = "declarations come before moves and endings";
                return Err(source.error(*span, message, "move this line up"));
            }
            if declared.insert(name.clone(), *place).is_some() {
                let message = format!("`{name}` is declared twice");
                return Err(source.error(*place, message, "choose another name"));
            }
        }
        if let Statement::Move(Rule { word, .. }) = statement
            && !moves.insert(&word.name)
        {
            let message = format!("there is already a move called `{}`", word.name);
            return Err(source.error(word.span, message, "give each move its own name"));
        }
        in_rules |= matches!(keyword, "move" | "end");
        has_position |= matches!(keyword, "pile" | "memory");
    }
    if !has_position {
        let diagnostic = Diagnostic::new("the game has no pile, memory or heaps").help(hints::PILE);
        let first = statements.first().map_or(Span::default(), |(_, span)| *span);
        return Err(diagnostic.at(&source.0, first).into());
    }
    Ok(declared)
}

struct Assembler<'a> {
    source: &'a Source,
    limits: &'a Limits,
    settings: BTreeMap<Name, &'a Setting>,
    names: Names,
    /// All constants of the text share one allowance of work.
    evaluator: Evaluator,
    slots: usize,
    /// About the length of the names of all slots, such as `h[2]`.
    name_bytes: usize,
    game: Game,
}

impl Assembler<'_> {
    fn scope(&self, reads: Reads) -> Scope<'_> {
        Scope::new(self.source, &self.names, reads)
    }

    fn params_and_piles(&mut self, statement: &Statement, span: Span) -> Result<()> {
        match statement {
            Statement::Param(word, expr) => {
                let (definition, value) = self.param(word, expr)?;
                let name = word.name.clone();
                self.names.define_param(Param { name, definition, value: Some(value) });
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
        Ok(())
    }

    fn the_rest(&mut self, statement: &Statement, span: Span) -> Result<()> {
        match statement {
            Statement::Title(title) => self.game.title = Some(title.clone()),
            Statement::Players(players) => self.game.players = Some(players.clone()),
            Statement::Memory(declaration) => {
                let mut memory = self.variable(declaration, span)?;
                require_count(self.source, &memory, &declaration.start)?;
                memory.start = self.scope(Reads::Position).numbers(&declaration.start)?;
                self.game.memory.push(memory);
            }
            Statement::Assume(expr) => {
                let condition = self.scope(Reads::Position).condition(expr)?;
                self.game.assumptions.push((condition, expr.span));
            }
            Statement::Move(rule) => {
                let rule = self.rule(rule)?;
                self.game.moves.push(rule);
            }
            Statement::End(expr, outcome) => {
                let condition = self.scope(Reads::Turn).condition(expr)?;
                self.game.endings.push(Ending { condition, outcome: *outcome });
            }
            Statement::Stuck(outcome) => self.game.stuck = *outcome,
            Statement::Param(..) | Statement::Pile(_) | Statement::Heaps(_) => {}
        }
        Ok(())
    }

    /// A setting keeps the type of the definition that it replaces.
    fn param(&mut self, word: &Word, expr: &Expr) -> Result<(Typed, Constant)> {
        let mut scope = Scope::of_param(self.source, &self.names);
        let written = scope.resolve(expr)?;
        let setting = self.settings.get(&word.name).filter(|_| !matches!(written, Typed::Cond(_)));
        let Some(setting) = setting else {
            return evaluate(&scope, &self.names.params, &mut self.evaluator, written, expr.span);
        };
        settings::within(&setting.text, &setting.origin, self.limits, |parser, values| {
            let (source, span) = (&parser.source, settings::extent(&values));
            let mut scope = Scope::of_param(source, &self.names);
            let typed = match (&written, values.as_slice()) {
                (Typed::Num(_), _) => Typed::Num(scope.number(settings::single(source, &values)?)?),
                (_, [value]) if matches!(scope.resolve(value)?, Typed::Set(_)) => {
                    scope.resolve(value)?
                }
                _ => scope.resolve(&settings::in_braces(parser, values)?)?,
            };
            evaluate(
                &scope,
                &self.names.params,
                &mut Evaluator::new(&source.0, self.limits),
                typed,
                span,
            )
        })
    }

    fn pile(&mut self, declaration: &Declaration, span: Span, is_heaps: bool) -> Result<Variable> {
        let mut pile = self.variable(declaration, span)?;
        let names = &self.names;
        let Some(setting) = self.settings.get(&pile.name) else {
            let values = &declaration.start;
            start(self.source, names, &mut self.evaluator, &mut pile, values, is_heaps)?;
            return Ok(pile);
        };
        self.scope(Reads::Params).numbers(&declaration.start)?;
        let is_single = setting.name == SettingName::OnlyPile;
        if is_single && pile.width() > 1 {
            let help = format!("give their starts with --set {}=A,B,...", pile.name);
            return Err(setting.error(hints::SEVERAL_PILES.into(), help));
        }
        settings::within(&setting.text, &setting.origin, self.limits, |parser, values| {
            let source = &parser.source;
            if is_single {
                settings::single(source, &values)?;
            }
            let mut evaluator = Evaluator::new(&source.0, self.limits);
            start(source, names, &mut evaluator, &mut pile, &values, is_heaps)
        })?;
        Ok(pile)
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
            return Err(self.source.error(expr.span, "expected a range", hints::BOUNDS));
        };
        let mut value = |end: &Num| self.evaluator.number(&end.clone().bound(&self.names.params));
        let (low, high) = (value(&from)?, value(&to)?);
        if high < low {
            let message = format!("the range {low}..{high} is empty");
            return Err(self.source.error(expr.span, message, hints::BOUNDS));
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
            return Err(self.source.error(*second, message, hints::LEAVE));
        }
        let effects = rule.changes.iter().map(|(it, span)| self.effect(&mut scope, it, *span));
        let effects = effects.collect::<Result<_>>()?;
        Ok(Move { name: rule.word.name.clone(), choices, guard, effects })
    }

    fn effect(&self, scope: &mut Scope<'_>, change: &Change, span: Span) -> Result<Effect> {
        match change {
            Change::Leave(_) if self.game.heaps.is_none() => {
                Err(self.source.error(span, "`leave` needs a game of `heaps`", hints::NO_HEAPS))
            }
            Change::Leave(sizes) => Ok(Effect::Leave(scope.numbers(sizes)?)),
            Change::Assign { word, index, operator, value } => {
                let target = match (index, scope.name(word)?) {
                    (Some(index), _) => Target::Element(scope.array(word)?, scope.number(index)?),
                    (None, Typed::Num(Num::Variable(name, slot))) => Target::Variable(name, slot),
                    (None, array @ Typed::Set(Set::Array(_))) => {
                        return Err(scope.mismatch(word.span, hints::A_NUMBER, &array));
                    }
                    (None, _) => {
                        let message = format!("`{}` cannot be assigned", word.name);
                        return Err(self.source.error(word.span, message, hints::ASSIGNABLE));
                    }
                };
                let (operator, value) = (*operator, scope.number(value)?);
                Ok(Effect::Assign { target, operator, value, span })
            }
        }
    }
}

/// The definition of a param, with its value.
fn evaluate(
    scope: &Scope,
    params: &[Param],
    evaluator: &mut Evaluator,
    typed: Typed,
    at: Span,
) -> Result<(Typed, Constant)> {
    let value = match &typed {
        Typed::Num(number) => Constant::Number(evaluator.number(&number.clone().bound(params))?),
        Typed::Set(set) => {
            let set = set.clone().bound(params);
            // Asking for any member meets every error that the set can raise, without running
            // through a huge range. So none is left to point into a setting's text later.
            evaluator.contains(&set, &Int::ZERO)?;
            Constant::Set(set.into())
        }
        Typed::Cond(_) => return Err(scope.mismatch(at, hints::A_NUMBER, &typed)),
    };
    Ok((typed, value))
}

/// Gives a pile or the heaps the start that is written in `source`.
fn start(
    source: &Source,
    names: &Names,
    evaluator: &mut Evaluator,
    pile: &mut Variable,
    values: &[Expr],
    is_heaps: bool,
) -> Result<()> {
    if !is_heaps {
        require_count(source, pile, values)?;
    } else if let Some(extra) = values.get(MAX_SLOTS) {
        return Err(too_many_slots(source, extra.span));
    }
    pile.start = Scope::new(source, names, Reads::Params).numbers(values)?;
    for (number, expr) in pile.start.iter().zip(values) {
        let value = evaluator.number(&number.clone().bound(&names.params))?;
        if value.is_negative() {
            let message = format!("`{}` would start at {value}, which is below 0", pile.name);
            return Err(source.error(expr.span, message, "a start is a natural number"));
        }
        pile.start_values.push(value);
    }
    if let [value] = pile.start_values.as_slice() {
        pile.start_values = vec![value.clone(); pile.width()];
    }
    Ok(())
}

fn require_count(source: &Source, variable: &Variable, values: &[Expr]) -> Result<()> {
    let (name, width, count) = (&variable.name, variable.width(), values.len());
    if count <= 1 || count == width {
        return Ok(());
    }
    if variable.indices.is_none() {
        settings::single(source, values)?;
    }
    let message = format!("`{name}` has {width} elements, but {count} values are given");
    Err(source.error(settings::extent(values), message, "give one for each, or one for all"))
}

fn too_many_slots(source: &Source, span: Span) -> Box<Error> {
    source.beyond(span, format!("a position holds at most {MAX_SLOTS} numbers"))
}
