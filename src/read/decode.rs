//! The bytes of a file as text.

use kernel::{Diagnostic, Result, Span};

/// To show a place takes a copy of the text, and a certificate may be huge.
const MAX_SHOWN_BYTES: usize = 1_000_000;

/// Reads UTF-8, with or without a byte-order mark, or UTF-16 with one. The mark is dropped.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if !is_malformed {
        return Ok(text.into_owned());
    }
    let mut error = Diagnostic::new(format!("the text is not valid {}", encoding.name()));
    if let Some(start) = text.find('\u{FFFD}').filter(|_| bytes.len() <= MAX_SHOWN_BYTES) {
        error = error.at(&text.into(), Span { start, end: start + '\u{FFFD}'.len_utf8() });
    }
    Err(error.help("save the file as UTF-8").into())
}
