//! Arguments: safe positions, replies and facts about numbers, in the form that a person checks.

mod lemmas;
mod reason;
pub mod script;
pub mod search;
mod spell;
mod symmetry;

use kernel::kinds::argument::Facts;
use kernel::{Checked, Position, Value};

use super::Solved;
use crate::document::blocks::{Document, Text};
use crate::english::shape::Shape;
use crate::read::Strategy;
use crate::script::{Argument, Refusal, Script};

pub struct Argued<'a> {
    pub checked: &'a Checked,
    pub facts: &'a Facts,
}

impl Solved for Argued<'_> {
    fn checked(&self) -> &Checked {
        self.checked
    }

    fn summary(&self, _lines: &mut Document, _: bool) {}

    fn theorem(&self, _statement: &mut Document, _: &mut Option<Text>, _: bool) {}

    fn argue(&self, _proof: &mut Document, _: &Shape, _: Option<&Strategy>, _: bool) {}

    fn is_complete(&self) -> bool {
        true
    }

    fn value(&self, position: &Position) -> Option<Value> {
        self.facts.value(position).ok()?
    }

    fn script(&self, script: &mut Script) -> Result<Argument, Refusal> {
        script::argument(script, self.checked)
    }
}
