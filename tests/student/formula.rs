//! Printed formulas and lists of numbers, read back. The arithmetic here shares nothing with `src`.

use std::rc::Rc;

use crate::common::finite::Position;

/// A number at a position.
pub type Number = Rc<dyn Fn(&Position) -> i64>;

/// The value of a function that a proof may name.
pub fn apply(function: &str, values: &[i64]) -> i64 {
    let (all, x) = (values.iter().copied(), values[0]);
    match function {
        "min" => all.min().unwrap(),
        "max" => all.max().unwrap(),
        "sum" => all.sum(),
        "xor" => all.fold(0, |sum, it| sum ^ it),
        "gcd" => {
            let most = all.clone().map(i64::abs).max().unwrap();
            (1..=most).rfind(|by| values.iter().all(|it| it % by == 0)).unwrap_or(0)
        }
        "rem" => x.rem_euclid(values[1]),
        "isqrt" => x.isqrt(),
        "power_part" if x == 0 => 0,
        "power_part" => {
            (0..).map(|it| values[1].pow(it)).take_while(|it| x % it == 0).last().unwrap()
        }
        "fibonacci_part" => match fibonacci().take_while(|it| *it <= x).last() {
            Some(largest) if largest < x => apply(function, &[x - largest]),
            _ => x,
        },
        "digit sum" => x.to_string().bytes().map(|digit| i64::from(digit - b'0')).sum(),
        _ => panic!("no student knows the function {function}"),
    }
}

/// 1, 2, 3, 5, 8 and so on.
pub fn fibonacci() -> impl Iterator<Item = i64> {
    std::iter::successors(Some((1, 2)), |(a, b)| Some((*b, a + b))).map(|pair| pair.0)
}

pub fn call(function: &str, values: Vec<Number>) -> Number {
    let function = function.to_string();
    Rc::new(move |at| apply(&function, &Vec::from_iter(values.iter().map(|value| value(at)))))
}

/// `None` unless all of the text is a formula in these names.
pub fn formula(text: &str, names: &[&str]) -> Option<Number> {
    let mut reader = Reader { rest: text, names };
    reader.sum().filter(|_| reader.rest.is_empty())
}

struct Reader<'a> {
    rest: &'a str,
    names: &'a [&'a str],
}

impl Reader<'_> {
    fn skip(&mut self, sign: &str) -> Option<()> {
        self.rest = self.rest.strip_prefix(sign)?;
        Some(())
    }

    fn sum(&mut self) -> Option<Number> {
        let mut sum = self.product()?;
        while let Some(sign) =
            self.skip(" + ").map(|()| 1).or_else(|| self.skip(" − ").map(|()| -1))
        {
            let term = self.product()?;
            sum = Rc::new(move |at| sum(at) + sign * term(at));
        }
        Some(sum)
    }

    fn product(&mut self) -> Option<Number> {
        let first = self.atom()?;
        if self.skip("·").is_none() {
            return Some(first);
        }
        let rest = self.product()?;
        Some(Rc::new(move |at| first(at) * rest(at)))
    }

    fn closed(&mut self, sign: &str) -> Option<Number> {
        let inner = self.sum()?;
        self.skip(sign).map(|()| inner)
    }

    fn atom(&mut self) -> Option<Number> {
        if self.skip("−").is_some() {
            let inner = self.atom()?;
            return Some(Rc::new(move |at| -inner(at)));
        } else if self.skip("(").is_some() {
            return self.closed(")");
        } else if self.skip("|").is_some() {
            let inner = self.closed("|")?;
            return Some(Rc::new(move |at| inner(at).abs()));
        } else if self.skip("⌊φ·").is_some() {
            let x = self.closed("⌋")?;
            return Some(Rc::new(move |at| (x(at) + (5 * x(at).pow(2)).isqrt()) / 2));
        } else if self.skip("⌊").is_some() {
            let (above, (), below, ()) =
                (self.atom()?, self.skip("/")?, self.atom()?, self.skip("⌋")?);
            return Some(Rc::new(move |at| above(at).div_euclid(below(at))));
        } else if self.skip("sum(digits(").is_some() {
            return Some(call("digit sum", vec![self.closed("))")?]));
        }
        let is_in_word = |it: char| it.is_ascii_alphanumeric() || "_[]".contains(it);
        let word;
        (word, self.rest) =
            self.rest.split_at(self.rest.find(|it| !is_in_word(it)).unwrap_or(self.rest.len()));
        if self.skip("(").is_some() {
            let mut values = vec![self.sum()?];
            while self.skip(", ").is_some() {
                values.push(self.sum()?);
            }
            return self.skip(")").map(|()| call(word, values));
        }
        if let Some(slot) = self.names.iter().position(|name| *name == word) {
            return Some(Rc::new(move |at| at.0[slot]));
        }
        let value: i64 = word.parse().ok()?;
        Some(Rc::new(move |_| value))
    }
}

pub fn integer(text: &str) -> Option<i64> {
    text.replace('−', "-").parse().ok()
}

/// The entries of `1, 3, …, 9 or 12` or `(0, 0), (1, 1); {2, 1}`, with each ellipsis filled in.
pub fn tuples(text: &str) -> Option<Vec<Vec<i64>>> {
    let text = text.replace(" and ", ", ").replace(" or ", ", ").replace("; ", ", ");
    let mut depth = 0;
    let entries = text.split(|sign| {
        depth += i32::from("({".contains(sign)) - i32::from(")}".contains(sign));
        depth == 0 && sign == ','
    });
    let (mut all, mut has_gap) = (Vec::<Vec<i64>>::new(), false);
    for entry in entries.map(str::trim) {
        if entry == "…" {
            has_gap = true;
            continue;
        }
        let numbers = entry.split(|sign| "(){}, ".contains(sign)).filter(|it| !it.is_empty());
        let entry: Vec<i64> = numbers.map(integer).collect::<Option<_>>()?;
        if std::mem::take(&mut has_gap) {
            let [.., before, last] = &all[..] else { return None };
            let step = Vec::from_iter(last.iter().zip(before).map(|(a, b)| a - b));
            let next = |at: &Vec<i64>| Some(at.iter().zip(&step).map(|(a, b)| a + b).collect());
            let run = Vec::from_iter(std::iter::successors(next(last), next).take(1000));
            all.extend_from_slice(&run[..run.iter().position(|it| *it == entry)?]);
        }
        all.push(entry);
    }
    (!has_gap).then_some(all)
}

pub fn integers(text: &str) -> Option<Vec<i64>> {
    let single = |tuple: Vec<i64>| (tuple.len() == 1).then(|| tuple[0]);
    tuples(text)?.into_iter().map(single).collect()
}
