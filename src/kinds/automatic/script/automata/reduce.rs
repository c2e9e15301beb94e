//! Substitution in terms, and the simplifications that Lean finds by unfolding alone.

use kernel::Int;
use kernel::term::Operator;

use crate::script::term::Term;

/// The longest range that is written out.
pub const LONGEST: usize = 256;

impl Term {
    /// The same term with `change` made to each of its parts.
    pub(super) fn map(&self, mut change: impl FnMut(&Term) -> Term) -> Term {
        let mut boxed = |term: &Term| Box::new(change(term));
        let mut each = |terms: &[Term]| terms.iter().map(|term| *boxed(term)).collect();
        match self {
            Term::Number(_) | Term::Variable(_) | Term::Natural(_) | Term::Field(_) => self.clone(),
            Term::Apply(name, parts) => Term::Apply(name.clone(), each(parts)),
            Term::Construct(name, parts) => Term::Construct(name.clone(), each(parts)),
            Term::And(parts) => Term::And(each(parts)),
            Term::Or(parts) => Term::Or(each(parts)),
            Term::List(parts) => Term::List(each(parts)),
            Term::Append(parts) => Term::Append(each(parts)),
            Term::Negate(a) => Term::Negate(boxed(a)),
            Term::Not(a) => Term::Not(boxed(a)),
            Term::Arithmetic(sign, a, b) => Term::Arithmetic(*sign, boxed(a), boxed(b)),
            Term::Compare(sign, a, b) => Term::Compare(*sign, boxed(a), boxed(b)),
            Term::Min(a, b) => Term::Min(boxed(a), boxed(b)),
            Term::Max(a, b) => Term::Max(boxed(a), boxed(b)),
            Term::Member(a, b) => Term::Member(boxed(a), boxed(b)),
            Term::Implies(a, b) => Term::Implies(boxed(a), boxed(b)),
            Term::Iff(a, b) => Term::Iff(boxed(a), boxed(b)),
            Term::If(a, b, c) => Term::If(boxed(a), boxed(b), boxed(c)),
            Term::Function(name, body) => Term::Function(name.clone(), boxed(body)),
            Term::Exists(variable, body) => Term::Exists(boxed(variable), boxed(body)),
            Term::Record(fields) => {
                Term::Record(fields.iter().map(|(name, it)| (name.clone(), *boxed(it))).collect())
            }
        }
    }

    /// The first thing that `find` makes of one of its parts.
    pub(super) fn find_in_parts<T>(&self, mut find: impl FnMut(&Term) -> Option<T>) -> Option<T> {
        let mut found = None;
        self.map(|part| {
            found = found.take().or_else(|| find(part));
            Term::List(Vec::new())
        });
        found
    }

    /// With `new` for each free occurrence of `old`. No binder may have the name of a variable of `new`.
    pub(super) fn replaced(&self, old: &Term, new: &Term) -> Term {
        match (self, old) {
            _ if self == old => new.clone(),
            (Term::Function(bound, _), Term::Variable(name)) if bound == name => self.clone(),
            (Term::Exists(bound, _), _) if **bound == *old => self.clone(),
            _ => self.map(|part| part.replaced(old, new)),
        }
    }

    /// With a variable for a natural number renamed, both where it is cast and where it is not.
    pub(super) fn renamed(&self, old: &str, new: &str) -> Term {
        let rename = |term: &Term, kind: fn(String) -> Term| {
            term.replaced(&kind(old.into()), &kind(new.into()))
        };
        rename(&rename(self, Term::Natural), Term::Variable)
    }

    /// The term about the position `p`, at a position with these fields.
    pub(super) fn at(&self, fields: &[(String, Term)]) -> Term {
        let value = |name| fields.iter().find(|(field, _)| field == name).map(|(_, it)| it.clone());
        match self {
            Term::Field(name) => value(name).expect("a position has every field"),
            _ => self.map(|part| part.at(fields)),
        }
    }

    /// Works out constants, and lists and tests that are constant.
    pub(super) fn reduced(&self) -> Term {
        let term = self.map(Term::reduced);
        term.reduced_at_top().unwrap_or(term)
    }

    fn reduced_at_top(&self) -> Option<Term> {
        Some(match self {
            Term::Negate(a) => Term::Number(&Int::ZERO - a.constant()?),
            Term::Min(a, b) => Term::Number(a.constant()?.min(b.constant()?).clone()),
            Term::Max(a, b) => Term::Number(a.constant()?.max(b.constant()?).clone()),
            Term::Arithmetic(sign, a, b) => {
                Term::Number(arithmetic(*sign, a.constant()?, b.constant()?)?)
            }
            Term::If(test, yes, no) => (**if test.truth()? { yes } else { no }).clone(),
            // With its type in front, a constructor can stand on either side of an equation.
            Term::Construct(name, _) if ["first", "second"].contains(&&**name) => {
                Term::apply(&format!("Player.{name}"), [])
            }
            Term::Construct(name, _) => Term::apply(&format!("Result.{name}"), []),
            Term::Append(lists) => {
                let items = lists.iter().map(|list| list.items().map(<[Term]>::to_vec));
                Term::List(items.collect::<Option<Vec<_>>>()?.concat())
            }
            Term::Apply(name, arguments) => unfolded(name, arguments)?,
            _ => return None,
        })
    }

    pub(super) fn constant(&self) -> Option<&Int> {
        if let Term::Number(value) = self { Some(value) } else { None }
    }

    pub(super) fn items(&self) -> Option<&[Term]> {
        if let Term::List(items) = self { Some(items) } else { None }
    }

    /// Whether it is a player or a result, with nothing left to work out.
    fn is_label(&self) -> bool {
        let Term::Apply(name, arguments) = self else { return false };
        (name.contains('.') || name == "endsIn" || name == "noResult")
            && arguments.iter().all(Term::is_label)
    }

    /// The value of a condition on constants. Like Lean, it stops at the first part that decides.
    pub(super) fn truth(&self) -> Option<bool> {
        let until = |parts: &[Term], stop: bool| {
            parts.iter().map(Term::truth).find(|it| *it != Some(!stop)).unwrap_or(Some(!stop))
        };
        match self {
            Term::Compare(sign, a, b) if a.is_label() && b.is_label() => {
                Some(sign.holds(if a == b {
                    std::cmp::Ordering::Equal
                } else {
                    std::cmp::Ordering::Less
                }))
            }
            Term::Compare(sign, a, b) => Some(sign.holds(a.constant()?.cmp(b.constant()?))),
            Term::Not(inner) => inner.truth().map(|holds| !holds),
            Term::And(parts) => until(parts, false),
            Term::Or(parts) => until(parts, true),
            _ => None,
        }
    }

    /// A list with its constant ranges, and the loops over them, written out.
    pub(super) fn unrolled(&self) -> Term {
        let unrolled = match self {
            Term::Append(_) => Some(self.map(Term::unrolled).reduced()),
            Term::Apply(name, arguments) => match (&**name, &arguments[..]) {
                ("fromTo", [low, high]) => {
                    low.constant().zip(high.constant()).and_then(|(low, high)| {
                        let count = (&(high - low) + &Int::ONE)
                            .max(Int::ZERO)
                            .to_usize()
                            .filter(|it| *it <= LONGEST)?;
                        Some(Term::List(
                            (0..count).map(|at| Term::Number(low + &at.into())).collect(),
                        ))
                    })
                }
                ("forEach", [source, Term::Function(name, body)]) => {
                    source.unrolled().items().map(|items| {
                        let each = |it| {
                            body.replaced(&Term::Variable(name.clone()), it).reduced().unrolled()
                        };
                        let join = |rest, item| Term::Append(vec![each(item), rest]).reduced();
                        items.iter().rfold(Term::List(Vec::new()), join)
                    })
                }
                _ => None,
            },
            _ => None,
        };
        unrolled.unwrap_or_else(|| self.clone())
    }
}

fn arithmetic(sign: Operator, a: &Int, b: &Int) -> Option<Int> {
    match sign {
        Operator::Add => Some(a + b),
        Operator::Subtract => Some(a - b),
        Operator::Multiply => Some(a * b),
        Operator::Divide => a.quotient(b),
        Operator::Remainder => a.remainder(b),
        Operator::Power => Some(a.pow(b.to_usize()?.try_into().ok()?)),
    }
}

/// A function of `functions.lean`, where its definition unfolds to something simpler.
fn unfolded(name: &str, arguments: &[Term]) -> Option<Term> {
    let place = |index: &Term| {
        index.constant().map(|it| it.max(&Int::ZERO).to_usize().unwrap_or(usize::MAX))
    };
    let zero = || Term::number(0);
    Some(match (name, arguments) {
        ("absOf", [x]) => {
            Term::Max(Box::new(x.clone()), Box::new(Term::Negate(Box::new(x.clone())))).reduced()
        }
        ("otherPlayer", [Term::Apply(player, _)]) => {
            Term::apply(if player == "Player.first" { "Player.second" } else { "Player.first" }, [])
        }
        ("itemAt", [Term::List(items), _]) if items.is_empty() => zero(),
        ("itemAt", [Term::List(items), index]) => {
            items.get(place(index)?).cloned().unwrap_or_else(zero)
        }
        ("withItem", [Term::List(items), ..]) if items.is_empty() => Term::List(Vec::new()),
        ("withItem", [Term::List(items), index, value]) => {
            let place = place(index)?;
            let item = |(at, item): (usize, &Term)| if at == place { value } else { item }.clone();
            Term::List(items.iter().enumerate().map(item).collect())
        }
        ("List.cons", [head, Term::List(tail)]) => {
            Term::List([std::slice::from_ref(head), tail].concat())
        }
        ("copiesOf", [value, count]) => Term::List(vec![value.clone(); place(count)?]),
        ("leastOf" | "greatestOf" | "sumOf" | "sizeOfList", [list]) => {
            let list = list.unrolled();
            let Some(items) = list.items() else { return Some(Term::apply(name, [list])) };
            let (head, all) = (items.first().cloned().unwrap_or_else(zero), items.iter().cloned());
            let folded = match name {
                "leastOf" => all.fold(head, |a, b| Term::Min(Box::new(a), Box::new(b))),
                "greatestOf" => all.fold(head, |a, b| Term::Max(Box::new(a), Box::new(b))),
                "sumOf" => all.fold(zero(), |a, b| a.arithmetic(Operator::Add, b)),
                _ => Term::number(items.len()),
            };
            folded.reduced()
        }
        _ => return None,
    })
}
