//! The params of a game, and the substitution of their values for their symbols.

use std::sync::Arc;

use crate::game::{Effect, Move, Target};
use crate::term::{Cond, Fold, Input, Name, NodeMut, Num, Set, Typed};
use crate::{Game, Int};

#[derive(Clone, Debug)]
pub struct Param {
    pub name: Name,
    /// A number or a set, in the symbols of earlier params.
    pub definition: Typed,
    /// `None` if the param is left free.
    pub value: Option<Constant>,
    /// Whether it is written `[2, 7]`: a [`Set::List`] of single members, whose order counts.
    pub is_list: bool,
}

#[derive(Clone, Debug)]
pub enum Constant {
    Number(Int),
    /// It holds no symbol.
    Set(Arc<Set>),
}

impl Game {
    /// Substitutes for the params of a game from [`Game::read_symbolic`], but for the `free` ones
    /// and those that are defined from them. The evaluator refuses a symbol that is left.
    ///
    /// The values of [`crate::game::Bounds`] and of the piles' starts stay as they were read.
    pub fn bind(mut self, free: &[&str]) -> Game {
        for index in 0..self.params.len() {
            let is_free =
                |input| matches!(input, Input::Param(it) if self.params[it].value.is_none());
            let Param { name, definition, .. } = &self.params[index];
            if free.contains(&&**name) || definition.node().reads(is_free) {
                self.params[index].value = None;
            }
        }
        let starts = self.memory.iter_mut().flat_map(|memory| &mut memory.start).map(NodeMut::Num);
        let assumptions = self.assumptions.iter_mut().map(|(condition, _)| condition);
        let endings = self.endings.iter_mut().map(|ending| &mut ending.condition);
        for node in starts.chain(assumptions.chain(endings).map(NodeMut::Cond)) {
            node.bind(&self.params);
        }
        self.moves.iter_mut().for_each(|rule| rule.bind(&self.params));
        self
    }
}

impl Move {
    fn bind(&mut self, params: &[Param]) {
        self.choices.iter_mut().for_each(|(_, set)| NodeMut::Set(set).bind(params));
        self.guard.iter_mut().for_each(|guard| NodeMut::Cond(guard).bind(params));
        let bind = |number: &mut Num| NodeMut::Num(number).bind(params);
        for effect in &mut self.effects {
            match effect {
                Effect::Assign { target, value, .. } => {
                    if let Target::Element(_, index) = target {
                        bind(index);
                    }
                    bind(value);
                }
                Effect::Leave(sizes) => sizes.iter_mut().for_each(bind),
            }
        }
        self.gain.iter_mut().for_each(bind);
    }
}

impl NodeMut<'_> {
    /// Replaces the symbol of each param that has a value by that value, spelled with its name.
    fn bind(self, params: &[Param]) {
        match self {
            // Counting a long list at every move would take longer than all the rest.
            NodeMut::Num(size) if list_size(size, params).is_some() => {
                let spelled = size.to_string().into();
                *size = Num::Literal(list_size(size, params).unwrap_or(0).into(), Some(spelled));
            }
            NodeMut::Num(symbol @ &mut Num::Param(_, index)) => {
                if let Param { name, value: Some(Constant::Number(value)), .. } = &params[index] {
                    *symbol = Num::Literal(value.clone(), Some(name.clone()));
                }
            }
            NodeMut::Set(symbol @ &mut Set::Param(_, index)) => {
                if let Param { name, value: Some(Constant::Set(set)), .. } = &params[index] {
                    *symbol = Set::Named(name.clone(), set.clone());
                }
            }
            node => node.children().into_iter().for_each(|child| child.bind(params)),
        }
    }
}

/// The value of `size(v)`, for a list param that has a value.
fn list_size(number: &Num, params: &[Param]) -> Option<usize> {
    let Num::Fold(Fold::Size, set, _) = number else { return None };
    let Set::Param(_, index) = **set else { return None };
    params[index].items().map(<[Set]>::len)
}

impl Param {
    /// The items of a list that has a value, each a literal.
    pub fn items(&self) -> Option<&[Set]> {
        let Some(Constant::Set(set)) = self.value.as_ref().filter(|_| self.is_list) else {
            return None;
        };
        if let Set::List(items) = &**set { Some(items) } else { None }
    }
}

impl Num {
    pub fn bound(mut self, params: &[Param]) -> Num {
        NodeMut::Num(&mut self).bind(params);
        self
    }
}

impl Cond {
    pub fn bound(mut self, params: &[Param]) -> Cond {
        NodeMut::Cond(&mut self).bind(params);
        self
    }
}

impl Set {
    pub fn bound(mut self, params: &[Param]) -> Set {
        NodeMut::Set(&mut self).bind(params);
        self
    }
}
