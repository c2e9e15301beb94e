//! Changes inputs by their structure, so that they stay well formed and often stay acceptable.

mod forge;
mod text;

use fastrand::Rng;
use kernel::Game;
use serde_json::{Value, json};
use text::Writer;

use crate::limits;
use crate::parsers::BOARDS;

/// Changes the JSON in `buffer[..size]`, and returns its new size. `None` if it is not JSON.
pub fn mutate(buffer: &mut [u8], size: usize, most: usize, seed: u32) -> Option<usize> {
    let mut file: Value = serde_json::from_slice(&buffer[..size]).ok()?;
    let rng = &mut Rng::with_seed(seed.into());
    let game = game(&file);
    let writer = &mut Writer::new(rng.fork(), game.as_ref());
    let way = rng.u8(..10);
    if way < 5 {
        writer.change_rules(file.get_mut("rules")?.as_array_mut()?);
    }
    if way >= 6 {
        change_somewhere(rng, writer, file.get_mut("proof")?);
    }
    if (4..6).contains(&way) {
        let proof = self::game(&file).and_then(|game| forge::proof(rng, &game));
        proof.into_iter().for_each(|proof| file["proof"] = proof);
    }
    write(&file, &mut buffer[..most]).or(Some(size.min(most)))
}

/// Changes the rules or the strategy in `buffer[..size]`, and returns the new size.
pub fn reword(buffer: &mut [u8], size: usize, most: usize, seed: u32) -> Option<usize> {
    let text = str::from_utf8(&buffer[..size]).ok()?;
    let mut lines = Vec::from_iter(text.lines().map(Value::from));
    let mut rng = Rng::with_seed(seed.into());
    if text.contains("claim") {
        let mut games = BOARDS.iter().map(|(game, _)| game);
        let game =
            games.find(|game| crate::strategy::Strategy::read(game, text, &limits()).is_ok());
        let (mut writer, at) = (Writer::new(rng.fork(), game), rng.usize(..lines.len()));
        match rng.u8(..6) {
            0 => lines.push(format!("safe if {}", writer.condition(2)).into()),
            1 => lines.push(format!("play {}", writer.advice()).into()),
            2 => drop(lines.remove(at)),
            _ => lines[at] = writer.change_words(lines[at].as_str()?).into(),
        }
    } else {
        let game = Game::read(text, &limits()).ok();
        Writer::new(rng, game.as_ref()).change_rules(&mut lines);
    }
    write(Vec::from_iter(lines.iter().filter_map(Value::as_str)).join("\n"), &mut buffer[..most])
}

/// Writes `one` with a line of the rules of `other`, or with one of its fields of the same name.
pub fn splice(one: &[u8], other: &[u8], buffer: &mut [u8], seed: u32) -> Option<usize> {
    let mut file: Value = serde_json::from_slice(one).ok()?;
    let donor: Value = serde_json::from_slice(other).ok()?;
    let rng = &mut Rng::with_seed(seed.into());
    if rng.bool() {
        let line = rng.choice(donor["rules"].as_array()?)?.clone();
        file.get_mut("rules")?.as_array_mut()?.push(line);
    } else {
        let (mut places, gifts) = (places(&file), places(&donor));
        rng.shuffle(&mut places);
        let (place, gift) = places.iter().find_map(|place| {
            let alike = Vec::from_iter(gifts.iter().filter(|gift| field(gift) == field(place)));
            Some((place, rng.choice(alike)?))
        })?;
        *file.pointer_mut(place)? = donor.pointer(gift)?.clone();
    }
    write(&file, buffer)
}

fn write(content: impl ToString, buffer: &mut [u8]) -> Option<usize> {
    let text = content.to_string();
    buffer.get_mut(..text.len())?.copy_from_slice(text.as_bytes());
    Some(text.len())
}

fn game(file: &Value) -> Option<Game> {
    let lines = Vec::from_iter(file["rules"].as_array()?.iter().filter_map(Value::as_str));
    Game::read(&lines.join("\n"), &limits()).ok()
}

/// The JSON pointer of everything inside the value.
fn places(value: &Value) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Array(items) => {
            items.iter().enumerate().map(|(at, it)| (at.to_string(), it)).collect()
        }
        Value::Object(fields) => fields.iter().map(|(name, it)| (name.clone(), it)).collect(),
        _ => Vec::new(),
    };
    let mut all = Vec::new();
    for (step, child) in children {
        all.extend(places(child).iter().map(|rest| format!("/{step}{rest}")));
        all.push(format!("/{step}"));
    }
    all
}

/// The last name in a pointer, and how many lists deep the place is below it.
fn field(place: &str) -> Option<(usize, &str)> {
    place.rsplit('/').enumerate().find(|(_, step)| step.parse::<usize>().is_err())
}

/// Walks down at random, so that a short field is changed as often as a long list.
fn change_somewhere(rng: &mut Rng, writer: &mut Writer, mut value: &mut Value) {
    let mut name = String::new();
    while name.is_empty() || rng.u8(..5) > 0 {
        let step = match &*value {
            Value::Array(items) if !items.is_empty() => rng.usize(..items.len()).to_string(),
            Value::Object(fields) if !fields.is_empty() => {
                name.clone_from(rng.choice(fields.keys()).unwrap());
                name.replace('~', "~0").replace('/', "~1")
            }
            _ => break,
        };
        value = value.pointer_mut(&format!("/{step}")).unwrap();
    }
    match value {
        Value::Bool(flag) => *flag = !*flag,
        Value::Number(number) => {
            let text = writer.number_near(number.as_i64().unwrap_or(0));
            *value = text.parse::<i64>().map_or_else(|_| json!(text), Value::from);
        }
        Value::String(bits) if name == "lost" || name == "drawn" => flip_a_bit(rng, bits),
        Value::String(text) => *text = writer.change_words(text),
        Value::Array(items) => change_list(rng, items),
        Value::Object(fields) => {
            let (field, content) = optional_field(rng, writer, &name);
            if fields.remove(field).is_none() || rng.bool() {
                fields.insert(field.to_string(), content);
            }
        }
        Value::Null => {}
    }
}

fn flip_a_bit(rng: &mut Rng, bits: &mut String) {
    let mut digits = Vec::from_iter(bits.chars().filter_map(|it| it.to_digit(16)));
    // Most tables are short, and the rest of their last group is spare.
    let among = rng.usize(..=digits.len());
    digits.get_mut(rng.usize(..=among)).into_iter().for_each(|it| *it ^= 1 << rng.u8(..4));
    *bits = digits.into_iter().filter_map(|it| char::from_digit(it, 16)).collect();
}

fn change_list(rng: &mut Rng, items: &mut Vec<Value>) {
    if items.is_empty() {
        return items.push(json!(rng.u8(..3)));
    }
    let [one, other] = [(); 2].map(|()| rng.usize(..items.len()));
    match rng.u8(..7) {
        0 | 1 => drop(items.remove(one)),
        2 => items.truncate(one),
        3 => items.swap(one, other),
        4 => items[one] = items[other].clone(),
        5 => items.insert(one, items[one].clone()),
        _ => items.push(items[one].as_i64().map_or(items[one].clone(), |_| json!(rng.u8(..8)))),
    }
}

/// A field that the object called `owner` may have or leave out, with some content for it.
fn optional_field(rng: &mut Rng, writer: &mut Writer, owner: &str) -> (&'static str, Value) {
    let (small, flag) = (rng.u8(..12), rng.bool());
    let turn = ("turn", json!(if flag { "first" } else { "second" }));
    let hint = json!({"mask": rng.u16(..) >> small, "by-size": flag});
    let code = format!("{}.{:o}", if small == 0 { 4 } else { 0 }, rng.u8(1..));
    let everything = json!({"accepting": [0], "next": [vec![0; 2 << (small % 3)]]});
    let fields = match owner {
        "sizes" => vec![("from", json!(rng.u8(..40))), ("size", json!(small))],
        "starts" => vec![("opening", json!(writer.label()))],
        "cases" => vec![("reply", json!(writer.label()))],
        "classes" => {
            let memory = json!([{"name": writer.name(), "values": [small % 3]}]);
            vec![turn, ("rank", json!(small)), ("memory", memory)]
        }
        "columns" => vec![turn, ("ranks", json!([small])), ("drawn", json!([]))],
        "grundy" => vec![("period", json!(small)), ("sparse", hint), ("octal", json!(code))],
        "modes" => vec![turn, ("invariant", everything), ("memory", json!([small % 3]))],
        "automatic" => {
            let fixed = ("fixed", json!([writer.name()]));
            vec![("complete", json!(flag)), ("description", json!({})), fixed]
        }
        "description" => {
            let part = rng.choice(["starts", "invariant", "losing"]).unwrap();
            let line = writer.advice();
            vec![(part, json!(writer.condition(2))), ("moves", json!([line]))]
        }
        _ => vec![("complete", json!(flag))],
    };
    rng.choice(fields).unwrap()
}
