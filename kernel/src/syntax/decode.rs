//! The bytes of a file as text.

use super::MAX_BYTES;
use crate::{Diagnostic, Span};

/// Reads UTF-8, with or without a byte-order mark, or UTF-16 with one. The mark is dropped.
pub fn decode(mut bytes: Vec<u8>) -> Result<String, Diagnostic> {
    match bytes.as_slice() {
        [0xFF, 0xFE, rest @ ..] => return utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => return utf16(rest, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, ..] => drop(bytes.drain(..3)),
        _ => {}
    }
    String::from_utf8(bytes).map_err(|error| {
        let start = error.utf8_error().valid_up_to();
        // To show the place takes copies of the text, and a certificate may be huge.
        if error.as_bytes().len() > MAX_BYTES {
            return not_valid(&format!("UTF-8 after {start} bytes"));
        }
        let span = Span { start, end: start + char::REPLACEMENT_CHARACTER.len_utf8() };
        not_valid("UTF-8").at(&String::from_utf8_lossy(error.as_bytes()).into(), span)
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Diagnostic> {
    let (pairs, odd) = bytes.as_chunks();
    let text: Result<String, _> = char::decode_utf16(pairs.iter().copied().map(unit)).collect();
    text.ok().filter(|_| odd.is_empty()).ok_or_else(|| not_valid("UTF-16"))
}

fn not_valid(encoding: &str) -> Diagnostic {
    Diagnostic::new(format!("the text is not valid {encoding}")).help("save the file as UTF-8")
}
