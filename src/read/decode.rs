//! The bytes of a file as text.

use encoding_rs::{Encoding, UTF_8};
use kernel::{Diagnostic, Result, Span};

/// To show a place takes a copy of the text.
const MAX_SHOWN_BYTES: usize = 1_000_000;

/// Reads UTF-8, with or without a byte-order mark, or UTF-16 with one. The mark is dropped.
pub fn decode(mut bytes: Vec<u8>) -> Result<String> {
    let (encoding, mark) = Encoding::for_bom(&bytes).unwrap_or((UTF_8, 0));
    bytes.drain(..mark);
    let not_valid = |what: &str| {
        Diagnostic::new(format!("the text is not valid {what}")).help("save the file as UTF-8")
    };
    if encoding != UTF_8 {
        let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes);
        return Ok(text.ok_or_else(|| not_valid(encoding.name()))?.into_owned());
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
