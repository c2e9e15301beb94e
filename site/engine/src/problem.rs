//! Errors and notes as JSON, with remedies in the site's words.

use laststone::{Error, ErrorKind, Limit, Note, Remedy};
use serde_json::{Value, json};

/// `texts` are those that the error may point into, each with its origin.
pub fn problem(error: &Error, texts: &[(String, &str)]) -> Value {
    let kind = match error.kind() {
        ErrorKind::Rejected => "rejected",
        ErrorKind::Malformed => "malformed",
        ErrorKind::NoAnswer => "noAnswer",
    };
    let text = texts.iter().find(|(origin, _)| Some(&**origin) == error.origin());
    let span = text.zip(error.span()).map(|((_, text), span)| {
        json!({ "from": utf16_offset(text, span.start), "to": utf16_offset(text, span.end) })
    });
    json!({
        "kind": kind,
        "message": error.message(),
        "text": error.advised(advice),
        "help": error.help(),
        "remedy": error.remedy().and_then(code),
        "origin": error.origin(),
        "span": span,
    })
}

pub fn note(note: &Note) -> Value {
    json!({ "text": note.advised(advice), "remedy": note.remedy().and_then(code) })
}

fn utf16_offset(text: &str, bytes: usize) -> usize {
    text.char_indices().take_while(|(at, _)| *at < bytes).map(|(_, it)| it.len_utf16()).sum()
}

pub fn limit_name(limit: Limit) -> &'static str {
    match limit {
        Limit::Positions => "positions",
        Limit::Moves => "moves",
        Limit::Choices => "choices",
        Limit::Digits => "digits",
        Limit::Megabytes => "megabytes",
        Limit::Effort => "effort",
    }
}

fn code(remedy: Remedy) -> Option<&'static str> {
    Some(known(remedy)?.0)
}

fn advice(remedy: Remedy) -> String {
    known(remedy).map_or("the program `prove` has more options", |(_, words)| words).to_string()
}

/// The code of a remedy, and its words.
fn known(remedy: Remedy) -> Option<(&'static str, &'static str)> {
    Some(match remedy {
        Remedy::Raise(limit) => (limit_name(limit), "the program `prove` can raise it"),
        Remedy::GiveStart => ("giveStart", "give every pile a start, as in `pile n = 20`"),
        Remedy::NameThePile => ("nameThePile", "write each value in the rules"),
        Remedy::SearchLonger => ("searchLonger", "a longer search may do more"),
        Remedy::AllCases => ("allCases", "spelling out every case allows it"),
        Remedy::FullGraph => ("fullGraph", "ask for the full graph of the game"),
        Remedy::AnySize => ("anySize", "a script of any size can be asked for"),
        Remedy::Tabulate => ("tabulate", "a table over the param explores it"),
        _ => return None,
    })
}
