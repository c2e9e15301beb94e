//! A certificate laid out to be read and compared: one rule, start or case on each line.
//!
//! It rearranges the compact JSON token by token, because a tree of a long table would be many
//! times the table's size.

use kernel::certificate::Certificate;

/// The most numbers on one line of a list.
const NUMBERS_IN_A_LINE: usize = 20;

pub fn pretty(certificate: &Certificate) -> String {
    let mut compact = Vec::new();
    certificate.write(&mut compact).expect("every key is a string");
    let compact = String::from_utf8(compact).expect("JSON is UTF-8");
    let mut text = String::new();
    lay_out(&mut Tokens(&compact), 0, &mut text);
    text + "\n"
}

/// The signs, strings and numbers of JSON that has no white space between them.
#[derive(Clone)]
struct Tokens<'a>(&'a str);

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let bytes = self.0.as_bytes();
        let length = match bytes.first()? {
            b'{' | b'}' | b'[' | b']' | b',' | b':' => 1,
            b'"' => {
                let mut at = 1;
                while bytes[at] != b'"' {
                    at += if bytes[at] == b'\\' { 2 } else { 1 };
                }
                at + 1
            }
            _ => self.0.find([',', '}', ']'])?,
        };
        let token;
        (token, self.0) = self.0.split_at(length);
        Some(token)
    }
}

/// Writes the next value.
fn lay_out(tokens: &mut Tokens, depth: usize, text: &mut String) {
    if let Some(count) = tokens_of_one_line(tokens.clone()) {
        for token in tokens.take(count) {
            text.extend([token, if matches!(token, "," | ":") { " " } else { "" }]);
        }
        return;
    }
    let is_object = tokens.0.starts_with('{');
    text.extend(tokens.next());
    let in_a_line = if tokens.0.starts_with(['"', '{']) { 1 } else { NUMBERS_IN_A_LINE };
    for index in 0.. {
        if index % in_a_line == 0 {
            new_line(depth + 1, text);
        } else {
            text.push(' ');
        }
        if is_object {
            text.extend(tokens.take(2).chain([" "]));
        }
        lay_out(tokens, depth + 1, text);
        if !tokens.0.starts_with(',') {
            break;
        }
        text.extend(tokens.next());
    }
    new_line(depth, text);
    text.extend(tokens.next());
}

/// The number of tokens in the next value, if its only lists are short lists of numbers.
fn tokens_of_one_line(mut tokens: Tokens) -> Option<usize> {
    let (mut open, mut count) = (0, 0);
    while count <= 2 * NUMBERS_IN_A_LINE {
        match tokens.next()? {
            "[" if tokens.0.starts_with(['"', '{']) => return None,
            "[" | "{" => open += 1,
            "]" | "}" => open -= 1,
            _ => {}
        }
        count += 1;
        if open == 0 {
            return Some(count);
        }
    }
    None
}

fn new_line(depth: usize, text: &mut String) {
    text.push('\n');
    text.extend(std::iter::repeat_n("  ", depth));
}
