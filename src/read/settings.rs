//! Values that replace those that a game declares.
//!
//! The texts of the settings are put after the rules, so that one text holds every place. An error
//! that points there is then moved into the text of its setting.

use std::collections::BTreeMap;
use std::ops::Range;

use kernel::syntax::{
    Assembler, Expr, Form, Names, Parser, Reads, Scope, Source, Statement, quote,
};
use kernel::term::{Name, Typed};
use kernel::{Diagnostic, Error, Evaluator, Game, Int, Limits, Remedy, Result, Span};

use crate::diagnostic::listed;

/// How many values are tried for a param that has none.
const STAND_INS: usize = 32;
const SEVERAL_PILES: &str = "the game has several piles, so one number is not its start";

/// A new definition for a param, or a new start for a pile, an array of piles or the heaps.
///
/// Its text holds expressions over earlier params, with commas between them: `10^30+7`, or `3,4,5`.
#[derive(Clone, Debug)]
pub struct Setting {
    pub(crate) name: SettingName,
    pub(crate) text: String,
    pub(crate) origin: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SettingName {
    Named(String),
    /// The only pile, whatever its name, or a single heap.
    OnlyPile,
}

/// A setting, and where its text lies after the rules.
type Placed<'a> = (&'a Setting, Range<usize>);

/// The value of a number such as `3*2^30`. Errors call the text `origin`.
pub fn constant(text: &str, origin: &str, limits: &Limits) -> Result<Int> {
    let (source, names) = (Source(text.into()), Names::default());
    let value = || {
        let values = Parser::new(&source, limits)?.whole(|it| it.list(Parser::expression))?;
        let number = Scope::new(&source, &names, Reads::Params).number(source.single(&values)?)?;
        Evaluator::new(&source.0, limits).number(&number)
    };
    value().map_err(|error| amended(error, |it| it.origin = Some(origin.to_string())))
}

/// Reads the text of a `.game` file, with the settings in place of what they name.
pub fn game(rules: &str, settings: &[Setting], limits: &Limits) -> Result<Game> {
    let (mut text, mut placed) = (rules.to_string(), Vec::new());
    for setting in settings {
        text.push('\n');
        placed.push((setting, text.len()..text.len() + setting.text.len()));
        text.push_str(&setting.text);
    }
    let rules = rules.into();
    let relocate = |diagnostic: &mut Diagnostic| {
        let Some((text, span)) = &mut diagnostic.place else { return };
        let Some((setting, part)) = placed.iter().rfind(|(_, part)| part.start <= span.start)
        else {
            return text.clone_from(&rules);
        };
        *span = Span { start: span.start - part.start, end: span.end - part.start };
        *text = setting.text.as_str().into();
        diagnostic.origin = Some(setting.origin.clone());
    };
    let game = assemble(&Source(text.into()), rules.len(), &placed, limits);
    Ok(Game { source: rules.clone(), ..game.map_err(|error| amended(error, relocate))? })
}

/// The params that the rules leave without a value, and that no setting gives one.
pub fn open_params(rules: &str, settings: &[Setting], limits: &Limits) -> Vec<String> {
    let parser = Parser::new(&Source(rules.into()), limits);
    let statements = parser.and_then(|mut it| it.lines(Parser::statement)).unwrap_or_default();
    let is_set = |name: &str| {
        settings.iter().any(|it| matches!(&it.name, SettingName::Named(set) if set.trim() == name))
    };
    let open = statements.iter().filter_map(|(statement, _)| match statement {
        Statement::Param(word, None) if !is_set(&word.name) => Some(word.name.to_string()),
        _ => None,
    });
    open.collect()
}

/// The game at the least values of its open params that it can be read with, and that `assume` allows.
/// They only stand in for all values, so the game has no start.
pub fn stand_in(
    rules: &str,
    settings: &[Setting],
    open: &[String],
    limits: &Limits,
) -> Result<Game> {
    let with = |values: Vec<usize>| {
        let values =
            open.iter().zip(values).map(|(name, value)| Setting::new(name, &value.to_string()));
        game(rules, &Vec::from_iter(settings.iter().cloned().chain(values)), limits)
    };
    let is_allowed = |game: &Game| {
        let mut evaluator = Evaluator::new(&game.source, limits);
        game.assumed_of_params().all(|it| evaluator.truth(it).is_ok_and(|holds| holds))
    };
    let steps = (1..=STAND_INS).flat_map(|least| {
        [0, 1, 2].map(|step| (0..open.len()).map(|at| least + at * step).collect::<Vec<_>>())
    });
    let orders = steps.flat_map(|rising| [rising.clone(), rising.into_iter().rev().collect()]);
    orders
        .filter_map(|values| with(values).ok())
        .find(is_allowed)
        .map_or_else(|| with(vec![1; open.len()]), Ok)
}

fn amended(mut error: Box<Error>, amend: impl FnOnce(&mut Diagnostic)) -> Box<Error> {
    if let Error::Rules(diagnostic) | Error::Beyond(diagnostic) = &mut *error {
        amend(diagnostic);
    }
    error
}

/// The rules are the first `length` bytes of the source.
fn assemble(source: &Source, length: usize, placed: &[Placed], limits: &Limits) -> Result<Game> {
    let mut statements = Parser::of_part(source, 0..length, limits)?.lines(Parser::statement)?;
    let mut assembler = Assembler::new(source, &statements, limits)?;
    let settings = by_name(placed, &statements)?;
    for (statement, span) in &mut statements {
        if let Some((setting, part)) = statement.declares().and_then(|it| settings.get(&it.name)) {
            let parser = Parser::of_part(source, part.clone(), limits)?;
            replace(statement, setting, source, parser, assembler.params())?;
        }
        assembler.first_pass(statement, *span)?;
    }
    let game = assembler.finish(&statements)?.bind(&[]);
    match placed.iter().find(|(setting, _)| setting.name == SettingName::OnlyPile) {
        Some((setting, _)) if game.pile_slots() > 1 => {
            let help =
                format!("give the starts of `{}`, with commas between them", game.piles[0].name);
            Err(setting.error(SEVERAL_PILES, help).remedy(Remedy::NameThePile).into())
        }
        _ => Ok(game),
    }
}

/// Puts what the parser reads in place of the statement's values, which must be well typed too.
fn replace(
    statement: &mut Statement,
    setting: &Setting,
    source: &Source,
    mut parser: Parser,
    mut scope: Scope,
) -> Result<()> {
    let takes_list = match statement {
        Statement::Param(_, written) => written.as_ref().is_none_or(is_list),
        _ => false,
    };
    let item = if takes_list { Parser::definition } else { Parser::expression };
    let mut values = parser.whole(|parser| parser.list(item))?;
    match statement {
        Statement::Param(_, written) if matches!(&values[..], [only] if is_list(only)) => {
            *written = values.pop();
        }
        Statement::Param(_, Some(written)) if is_list(written) => {
            *written = parser.node(values[0].span, Form::Row, values)?;
        }
        // A param keeps its type, and `1,3,4` is short for `{1, 3, 4}`.
        Statement::Param(_, Some(written)) if matches!(scope.resolve(written)?, Typed::Set(_)) => {
            *written = match values.as_slice() {
                [value] if matches!(scope.resolve(value)?, Typed::Set(_)) => values.remove(0),
                _ => parser.node(values[0].span, Form::List, values)?,
            };
        }
        Statement::Param(_, written) => {
            written.iter().try_for_each(|it| scope.number(it).map(drop))?;
            scope.number(source.single(&values)?)?;
            *written = values.pop();
        }
        Statement::Pile(pile) | Statement::Heaps(pile) => {
            if pile.index.is_none() {
                scope.numbers(&pile.start)?;
            }
            if setting.name == SettingName::OnlyPile {
                source.single(&values)?;
            }
            pile.start = values;
        }
        _ => unreachable!("nothing else can be set"),
    }
    Ok(())
}

fn is_list(expr: &Expr) -> bool {
    matches!(expr.form, Form::Row)
}

impl Setting {
    /// Sets the param or pile of this name.
    pub fn new(name: &str, text: &str) -> Setting {
        let (name, origin) = (SettingName::Named(name.into()), format!("the setting of {name}"));
        Setting { name, text: text.into(), origin }
    }

    /// Sets the start of the only pile, whatever its name, or of a single heap.
    pub fn start(text: &str) -> Setting {
        Setting { name: SettingName::OnlyPile, text: text.into(), origin: "the start".into() }
    }

    /// Says what errors should call its text.
    pub fn called(self, origin: &str) -> Setting {
        Setting { origin: origin.into(), ..self }
    }

    fn error(&self, message: &str, help: String) -> Diagnostic {
        Diagnostic { origin: Some(self.origin.clone()), ..Diagnostic::new(message).help(help) }
    }
}

/// Finds the declaration that each setting replaces.
fn by_name<'a>(
    placed: &'a [Placed],
    statements: &[(Statement, Span)],
) -> Result<BTreeMap<Name, &'a Placed<'a>>> {
    let names = |wanted: fn(&Statement) -> bool| -> Vec<Name> {
        let chosen = statements.iter().map(|(statement, _)| statement).filter(|it| wanted(it));
        chosen.filter_map(Statement::declares).map(|word| word.name.clone()).collect()
    };
    let piles = names(|it| matches!(it, Statement::Pile(_) | Statement::Heaps(_)));
    let settable = names(|it| !matches!(it, Statement::Memory(_)));
    let memory = names(|it| matches!(it, Statement::Memory(_)));
    let mut found = BTreeMap::new();
    for entry @ (setting, _) in placed {
        let refuse = |message: &str| match settable.as_slice() {
            [] => setting.error(message, "this game has nothing that can be set".into()),
            names => setting.error(message, format!("you can set {}", listed(names))),
        };
        let name = match (&setting.name, piles.as_slice()) {
            (SettingName::Named(name), _) => Name::from(name.trim()),
            (_, [only]) => only.clone(),
            (_, []) => Err(refuse("the game has no pile"))?,
            _ => Err(refuse(SEVERAL_PILES).remedy(Remedy::NameThePile))?,
        };
        if memory.contains(&name) {
            Err(refuse(&format!("`{name}` is memory, whose start only the rules give")))?;
        }
        if !settable.contains(&name) {
            Err(refuse(&format!("the game has no param or pile {}", quote(&name))))?;
        }
        if let Some((earlier, _)) = found.insert(name.clone(), entry) {
            let help = format!("it is already set by {}", earlier.origin);
            Err(setting.error(&format!("`{name}` is set twice"), help))?;
        }
    }
    Ok(found)
}
