//! Theorems and tactics, as each assistant spells them.

use crate::script::Assistant;
use crate::script::names::comment_text;

const WIDTH: usize = 100;

/// The words in lines of the usual width, of which all but the first begin with `indent`.
pub fn filled(words: impl IntoIterator<Item = String>, indent: &str) -> String {
    let (mut text, mut column) = (String::new(), indent.len());
    for word in words {
        let width = word.chars().count();
        if !text.is_empty() && column + width >= WIDTH {
            text += &format!("\n{indent}");
            column = indent.len();
        } else if !text.is_empty() {
            text.push(' ');
        }
        text += &word;
        column += width + 1;
    }
    text
}

/// A theorem whose proof is these lines of tactics.
pub fn theorem(
    name: &str,
    binders: &str,
    statement: &str,
    lines: &[String],
    to: Assistant,
) -> String {
    let head = format!("{name} {binders}");
    let (head, lines) = (head.trim_end(), lines.join("\n").replace('\n', "\n  "));
    match to {
        Assistant::Lean => format!("theorem {head} : {statement} := by\n  {lines}"),
        Assistant::Coq => format!("Lemma {head} : {statement}.\nProof.\n  {lines}\nQed."),
    }
}

/// `(a b : Int)`, or nothing.
pub fn integers(names: &[String], to: Assistant) -> String {
    match names {
        [] => String::new(),
        _ => format!("({} : {})", names.join(" "), to.spell("Int", "Z")),
    }
}

/// The proof of the first open goal.
pub fn bullet(proof: &str, to: Assistant) -> String {
    let proof = proof.replace('\n', "\n  ");
    to.spell(format!("· {proof}"), format!("{{ {proof} }}"))
}

pub fn remark(text: &str, to: Assistant) -> String {
    let text = comment_text(text, to);
    to.spell(format!("-- {text}"), format!("(* {text} *)"))
}

/// A goal that is left open.
pub fn hole(to: Assistant) -> String {
    to.spell("?_", "_").to_string()
}

/// The proof of a conjunction, from those of its parts.
pub fn tuple(parts: &[String], to: Assistant) -> String {
    match (to, parts) {
        (_, [only]) => only.clone(),
        (Assistant::Lean, _) => format!("⟨{}⟩", parts.join(", ")),
        (Assistant::Coq, _) => {
            let pair = |rest, part| format!("(conj {part} {rest})");
            parts.iter().cloned().rev().reduce(pair).unwrap_or_default()
        }
    }
}

/// The proof of `AllOf`, with this for each of so many items.
pub fn all_of(count: usize, each: &str, to: Assistant) -> String {
    tuple(&[vec![each.to_string(); count], vec![to.spell("trivial", "I").into()]].concat(), to)
}

/// Takes the hypotheses, and leaves a goal for each hole of the term.
pub fn refine(hypotheses: &str, term: &str, to: Assistant) -> String {
    to.spell(
        format!("refine fun {hypotheses} => {term}"),
        format!("refine (fun {hypotheses} => {term})."),
    )
}

/// One of the parts of a conjunction that has `count`.
pub fn conjunct(hypothesis: &str, index: usize, count: usize, to: Assistant) -> String {
    let sides = std::iter::repeat_n(2, index).chain((index + 1 < count).then_some(1));
    sides.fold(hypothesis.to_string(), |whole, side| {
        to.spell(format!("{whole}.{side}"), format!("(proj{side} {whole})"))
    })
}

/// One statement to a line.
pub fn conjunction(statements: Vec<String>, to: Assistant) -> String {
    match statements.as_slice() {
        [only] => only.clone(),
        all => format!("({})", all.join(to.spell(") ∧\n  (", ") /\\\n  ("))),
    }
}
