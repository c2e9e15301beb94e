//! The comments that every script has: its header, and the headings of its parts.

use super::Script;
use super::names::comment_text;
use super::term::Assistant;

impl Script<'_> {
    /// Part 1: the title, the rules as they were given, and how to check the script.
    pub fn header(&self, scope: Option<String>) -> String {
        let to = self.to;
        let mut lines = vec!["1. THE GAME".to_string(), String::new()];
        let rules = self.checked.certificate().rules.iter();
        lines.extend(rules.map(|line| format!("    {line}")));
        if let Some(scope) = scope {
            lines.extend([String::new(), scope]);
            lines.extend(
                self.options.shortfall.iter().map(|why| format!("More is known, but {why}.")),
            );
        }
        let run = to.spell(
            "Lean 4: `lean FILE.lean`",
            "Coq: `coqc FILE.v`, or Rocq: `rocq compile FILE.v`",
        );
        let tested = to.spell("Lean 4.33.0", "Coq 8.16.1");
        lines.extend([
            String::new(),
            format!("Check this file with {run}."),
            format!("It needs nothing else. Scripts like it are tested with {tested}."),
            "Only part 2 needs reading: hold it against the rules above. Part 3 is the proof."
                .into(),
            "Part 4 gives the theorems, and prints what they rest on.".into(),
        ]);
        let lines = lines.iter().map(|line| comment_text(line, to).trim_end().to_string() + "\n");
        let (open, close) = to.spell(("/-", "-/"), ("(*", "*)"));
        format!("{open} {}{close}", lines.collect::<String>())
    }
}

/// The headings of parts 2, 3 and 4.
pub fn headings(to: Assistant) -> [String; 3] {
    let (open, close) = to.spell(("/-!", "-/"), ("(**", "*)"));
    ["2. THE STATEMENT", "3. THE PROOF", "4. THE THEOREMS"]
        .map(|heading| format!("{open} ========== {heading} ========== {close}"))
}
