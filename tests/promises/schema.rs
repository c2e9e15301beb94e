//! The JSON Schema, held against a validator and against the program's own reader.

use std::collections::BTreeSet;
use std::fs;

use boon::{Compiler, SchemaIndex, Schemas};
use laststone::{Certificate, check};
use serde_json::{Value, json};

use super::frozen::files;
use crate::common::prove;

const SCHEMA: &str = include_str!("../../docs/certificate.schema.json");

/// The schema refuses values of these fields that the reader leaves to the checker.
const STRICTER: [&str; 3] = ["/period", "/numeration", "/octal"];

struct Validator(Schemas, SchemaIndex);

impl Validator {
    /// Compiling also validates the schema against the draft that it names.
    fn new() -> Validator {
        let (mut schemas, mut compiler) = (Schemas::new(), Compiler::new());
        compiler.add_resource("urn:certificate", serde_json::from_str(SCHEMA).unwrap()).unwrap();
        let index = compiler.compile("urn:certificate", &mut schemas).unwrap();
        Validator(schemas, index)
    }

    fn accepts(&self, value: &Value) -> bool {
        self.0.validate(value, self.1).is_ok()
    }
}

fn certificates(parent: &str) -> Vec<Value> {
    let read = |path| serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
    files(parent, "json").into_iter().map(read).collect()
}

/// The JSON pointer of a value and of all that it holds.
fn places(value: &Value, at: &str) -> Vec<String> {
    let inside: Vec<_> = match value {
        Value::Object(fields) => fields.iter().map(|(key, it)| (key.clone(), it)).collect(),
        Value::Array(items) => {
            items.iter().enumerate().map(|(i, it)| (i.to_string(), it)).collect()
        }
        _ => Vec::new(),
    };
    let deeper = inside.into_iter().flat_map(|(key, it)| places(it, &format!("{at}/{key}")));
    [at.to_string()].into_iter().chain(deeper).collect()
}

/// A pointer without its indices, which names a field of the format.
fn field(place: &str) -> String {
    place.replace(|it: char| it.is_ascii_digit(), "")
}

/// Every field that a part of the schema allows, named as by [`field`].
fn allowed(root: &Value, part: &Value, at: &str) -> Vec<String> {
    let mut found = vec![at.to_string()];
    if let Some(reference) = part["$ref"].as_str() {
        found.extend(allowed(root, root.pointer(&reference[1..]).unwrap(), at));
    }
    for choice in part["oneOf"].as_array().into_iter().flatten() {
        found.extend(allowed(root, choice, at));
    }
    for (key, inner) in part["properties"].as_object().into_iter().flatten() {
        found.extend(allowed(root, inner, &format!("{at}/{key}")));
    }
    if let Some(items) = part.get("items") {
        found.extend(allowed(root, items, &format!("{at}/")));
    }
    found
}

/// Values of every type, and those on both sides of each bound and pattern.
fn corruptions(old: &Value) -> Vec<Value> {
    let edge = 1_i64 << 53;
    let mut values = vec![json!(null), json!(true), json!(1), json!("x"), json!([]), json!({})];
    values.extend([json!([old]), json!([null]), json!({"first": null})]);
    match old {
        Value::Object(fields) => {
            for key in fields.keys() {
                let mut fewer = fields.clone();
                fewer.remove(key);
                values.push(fewer.into());
            }
            let extras = json!({"unknown": 1, "size": 1, "from": 1, "grundy": {"values": []}});
            for (key, value) in extras.as_object().unwrap() {
                let mut more = fields.clone();
                more.insert(key.clone(), value.clone());
                values.push(more.into());
            }
            values.push(fields.values().cloned().collect());
        }
        Value::Number(_) => {
            // The validator compares numbers as doubles, and the next after 2^53 is 2^53 + 2.
            values.extend(
                [0, 2, -1, 65535, 65536, edge, edge + 2, -edge, -edge - 2].map(Value::from),
            );
            values.extend([json!(u64::MAX), json!(1e20), json!(1.5), json!(old.to_string())]);
            let digits = [edge, edge + 1, -edge, -edge - 1, edge + 8, edge - 1000, 10 * edge];
            values.extend(digits.map(|it| Value::from(it.to_string())));
            values.extend(["", "-", "09007199254740993", "+9007199254740993"].map(Value::from));
        }
        Value::String(text) => {
            let spoilt = [format!("{text}\n"), format!(" {text}"), format!("{text}0")];
            values.extend(spoilt.map(Value::from));
            values.extend([json!(""), json!(text.to_uppercase())]);
            let others: &[&str] = match text {
                _ if text.contains(": won") || text.contains(": lost") => &[
                    "1: won in 4294967295 by a",
                    "1: won in 4294967296",
                    "1: lost in 01",
                    "1: lost",
                    "1: drawn in 1",
                    ": not won",
                    "1: not lost by ",
                    "1:2: drawn",
                ],
                _ if text.starts_with("0 ") => &["65535", "65536", "59999 9", "01", "+1", "1  2"],
                _ => &["second", "not-lose", "base 1", "base 10", "base 11", "0.70", "1.7"],
            };
            values.extend(others.iter().copied().map(Value::from));
        }
        _ => {}
    }
    values
}

/// The certificate with each list on the way to a place cut down to the item there, and that
/// place. It is as well formed as before, and far quicker to validate.
fn narrowed(certificate: &Value, place: &str) -> (Value, String) {
    let (mut small, mut at) = (certificate.clone(), String::new());
    for step in place.split('/').skip(1) {
        match small.pointer_mut(&at).unwrap() {
            Value::Array(items) => {
                *items = vec![items[step.parse::<usize>().unwrap()].clone()];
                at += "/0";
            }
            _ => at += &format!("/{step}"),
        }
    }
    (small, at)
}

#[test]
fn the_program_prints_the_schema() {
    assert_eq!(prove(&["schema"]).success(), SCHEMA);
}

#[test]
fn every_stored_certificate_fits() {
    let Validator(schemas, index) = Validator::new();
    for certificate in [certificates("proofs"), certificates("tests/frozen")].concat() {
        if let Err(error) = schemas.validate(&certificate, index) {
            panic!("{}: {error:#}", certificate["rules"]);
        }
    }
}

#[test]
fn the_frozen_certificates_use_every_field() {
    let schema = serde_json::from_str(SCHEMA).unwrap();
    let used = certificates("tests/frozen").into_iter().flat_map(|it| places(&it, ""));
    let used: BTreeSet<_> = used.map(|place| field(&place)).collect();
    let allowed = BTreeSet::from_iter(allowed(&schema, &schema, ""));
    assert_eq!(Vec::from_iter(allowed.symmetric_difference(&used)), Vec::<&String>::new());
}

#[test]
fn malformed_certificates_do_not_fit() {
    let validator = Validator::new();
    let good = include_str!("../frozen/0.1/periodic.json");
    for (old, new) in [
        (r#""version": 1"#, r#""version": 2"#),
        (r#""version": 1"#, r#""version": 1, "note": "hello""#),
        (r#""period": 13,"#, ""),
        (r#""period": 13"#, r#""period": 0"#),
        (r#""period": 13"#, r#""period": "13""#),
        (r#""reply": "take 5""#, r#""reply": null"#),
        (r#""goal": "win""#, r#""goal": "lose""#),
        (r#""residue": 7"#, r#""residue": 7, "size": 7"#),
        (r#""periodic""#, r#""finite""#),
    ] {
        assert!(
            !validator.accepts(&serde_json::from_str(&good.replace(old, new)).unwrap()),
            "{new}"
        );
    }
}

#[test]
fn the_schema_and_the_reader_agree_on_each_corrupted_field() {
    let validator = Validator::new();
    let (mut seen, mut disagreements) = (BTreeSet::new(), Vec::new());
    let mut certificates = certificates("tests/frozen");
    certificates.sort_by_cached_key(|it| it.to_string().len());
    for certificate in &certificates {
        for place in places(certificate, "") {
            let old = certificate.pointer(&place).unwrap();
            let keys = old.as_object().map(|fields| Vec::from_iter(fields.keys()));
            if !seen.insert((field(&place), keys, old.is_string())) {
                continue;
            }
            let is_stricter = STRICTER.iter().any(|name| place.ends_with(name));
            let (mut mutant, at) = narrowed(certificate, &place);
            for value in corruptions(old) {
                *mutant.pointer_mut(&at).unwrap() = value.clone();
                let agree =
                    match (validator.accepts(&mutant), Certificate::from_json(&mutant.to_string()))
                    {
                        (false, Ok(read)) => is_stricter && check(read).is_err(),
                        (fits, read) => fits == read.is_ok(),
                    };
                if !agree {
                    disagreements.push(format!("{place} = {:.80}", value.to_string()));
                }
            }
        }
    }
    assert!(disagreements.is_empty(), "{}", disagreements.join("\n"));
}
