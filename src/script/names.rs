//! Users' names and text, made unable to break or alter a script.

use std::collections::BTreeSet;

use super::term::Assistant;

/// Keywords of either assistant, and constructors that Coq's library would match in a pattern.
const RESERVED: &str = include_str!("reserved.txt");

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Pile,
    Memory,
    Move,
    Bound,
    Param,
}

/// Decides how names are spelled in one script.
pub struct Names {
    taken: BTreeSet<&'static str>,
}

impl Names {
    /// `fixed` is all the fixed text of the script, whose words a user's name must not capture.
    pub fn new(fixed: &[&'static str], assistant: Assistant) -> Names {
        let code = fixed.iter().flat_map(|text| without_comments(text, assistant));
        let words =
            code.flat_map(|text| text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_'));
        // A single letter in the fixed text is a bound variable, which nothing can capture.
        // Nor can anything capture the `goal` of Coq's `match goal`.
        let taken = words.filter(|word| word.len() > 1 && *word != "goal");
        Names { taken: taken.chain(RESERVED.split_whitespace()).collect() }
    }

    /// A short lower-case name that means nothing else is kept. Any other gets its role in front,
    /// and a code in place of each character that is not plain. Distinct names stay distinct.
    pub fn of(&self, role: Role, name: &str) -> String {
        let prefix = match role {
            Role::Pile => "pile_",
            Role::Memory => "memory_",
            Role::Move => "move_",
            Role::Bound => "value_",
            // A capital letter can stay, unless Coq's library has it.
            Role::Param if matches!(name.as_bytes(), [it @ b'A'..=b'Z'] if !b"INOSZ".contains(it)) =>
            {
                return name.to_string();
            }
            Role::Param => return Names::prefixed("param_", name),
        };
        let plain = name.starts_with(|c: char| c.is_ascii_lowercase())
            && name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_')
            && !["pile_", "memory_", "move_", "value_", "param_"].iter().any(|prefix| name.starts_with(prefix))
            && !self.taken.contains(name)
            // `p` is the position, and Coq would read a move's single letter as a pattern.
            && name != "p"
            && (role != Role::Move || name.len() > 1);
        if plain { name.to_string() } else { Names::prefixed(prefix, name) }
    }

    pub fn prefixed(prefix: &str, name: &str) -> String {
        let spell = |c: char| match c.is_ascii_alphanumeric() || c == '_' {
            true => c.to_string(),
            false => format!("'{:x}'", u32::from(c)),
        };
        prefix.to_string() + &name.chars().map(spell).collect::<String>()
    }
}

fn without_comments(text: &'static str, assistant: Assistant) -> Vec<&'static str> {
    let (open, close) = assistant.spell(("/-", "-/"), ("(*", "*)"));
    let after_comment = |part: &'static str| part.split_once(close).map_or(part, |(_, code)| code);
    let before_remark =
        |line: &'static str| assistant.spell(line.split("--").next().unwrap_or(line), line);
    text.split(open).map(after_comment).flat_map(str::lines).map(before_remark).collect()
}

/// Text that can stand inside a comment: it opens none, closes none and starts no string.
pub fn comment_text(text: &str, assistant: Assistant) -> String {
    let text = text.replace(char::is_control, " ");
    match assistant {
        Assistant::Lean => text.replace("/-", "/ -").replace("-/", "- /"),
        Assistant::Coq => text.replace("(*", "( *").replace("*)", "* )").replace('"', "''"),
    }
}
