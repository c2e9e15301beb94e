//! Which characters make a name: Unicode's identifier classes, and every letter besides.

use unicode_ident::{is_xid_continue, is_xid_start};

pub fn begins_name(c: char) -> bool {
    is_xid_start(c) || c.is_alphabetic() || c == '_'
}

pub fn continues_name(c: char) -> bool {
    // Unicode lets a name hold the middle dot and its Greek twin, but `a·b` is a product.
    (is_xid_continue(c) || c.is_alphabetic()) && !matches!(c, '·' | '\u{387}')
}
