//! The nim values as a statement lists them.

use kernel::kinds::grundy::Repeats;

use super::NimEvidence;
use crate::script::definitions::documented;
use crate::script::template::part;
use crate::script::term::Assistant;

const VALUES_IN_LINE: usize = 24;

/// An assistant is slow to read a long list, so a longer one is split into definitions.
const VALUES_IN_DEFINITION: usize = 20 * VALUES_IN_LINE;

impl NimEvidence {
    /// The values up to the end of the first period, if there is one.
    pub fn listed(&self) -> &[u16] {
        self.repeats().map_or(&self.values, |it| &self.values[..it.preperiod + it.period])
    }

    /// `listedValues`, then `nimValue` and `nimSum` from the assistant's file.
    pub fn statement(&self, file: &str, to: Assistant) -> String {
        let define = |name: &str, values: &[u16], rest: &str| {
            let line = |line: &[u16]| {
                Vec::from_iter(line.iter().map(u16::to_string)).join(to.spell(", ", "; "))
            };
            let list = Vec::from_iter(values.chunks(VALUES_IN_LINE).map(line))
                .join(to.spell(",\n   ", ";\n   "));
            match to {
                Assistant::Lean => format!("def {name} : List Nat :=\n  [{list}]{rest}"),
                Assistant::Coq => format!("Definition {name} : list N :=\n  [{list}]%N{rest}."),
            }
        };
        let (mut blocks, mut rest) = (Vec::new(), String::new());
        let (first, later) = self.listed().split_at(self.listed().len().min(VALUES_IN_DEFINITION));
        for (index, values) in later.chunks(VALUES_IN_DEFINITION).enumerate().rev() {
            let name = format!("valuesFrom{}", (index + 1) * VALUES_IN_DEFINITION);
            blocks.push(define(&name, values, &rest));
            rest = format!(" ++ {name}");
        }
        let about = "For the heaps of size 0, 1, 2 and so on.";
        blocks.push(documented(about, &define("listedValues", first, &rest), to));
        blocks.push(match self.repeats() {
            Some(Repeats { preperiod, period, .. }) => part(file, "periodic")
                .replace("THE_PREPERIOD", &preperiod.to_string())
                .replace("THE_PERIOD", &period.to_string()),
            None => part(file, "bounded"),
        });
        blocks.push(part(file, "sum"));
        blocks.join("\n\n")
    }
}
