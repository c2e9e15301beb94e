//! The bytes of a file as text.

use kernel::{Diagnostic, Result, Span};

/// To show a place takes a copy of the text.
const MAX_SHOWN_BYTES: usize = 1_000_000;

/// Reads UTF-8, with or without a byte-order mark, or UTF-16 with one. The mark is dropped.
pub fn decode(mut bytes: Vec<u8>) -> Result<String> {
    let not_valid = |what: &str| {
        Diagnostic::new(format!("the text is not valid {what}")).help("save the file as UTF-8")
    };
    let utf16 = |rest: &[u8], name: &str, unit: fn([u8; 2]) -> u16| {
        let (pairs, odd) = rest.as_chunks();
        let text = char::decode_utf16(pairs.iter().copied().map(unit)).map(|it| it.ok());
        let text: Option<String> = text.collect();
        Ok(text.filter(|_| odd.is_empty()).ok_or_else(|| not_valid(name))?)
    };
    match &bytes[..] {
        [0xff, 0xfe, rest @ ..] => return utf16(rest, "UTF-16LE", u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => return utf16(rest, "UTF-16BE", u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, ..] => drop(bytes.drain(..3)),
        _ => {}
    }
    // A certificate may be huge, so these bytes are never copied.
    String::from_utf8(bytes).map_err(|error| {
        let (bytes, start) = (error.as_bytes(), error.utf8_error().valid_up_to());
        if bytes.len() > MAX_SHOWN_BYTES {
            return not_valid(&format!("UTF-8 after {start} bytes")).into();
        }
        let span = Span { start, end: start + char::REPLACEMENT_CHARACTER.len_utf8() };
        not_valid("UTF-8").at(&String::from_utf8_lossy(bytes).into(), span).into()
    })
}
