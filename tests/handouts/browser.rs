//! Headless Chromium, driven through a ChromeDriver of its own.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use ureq::Agent;

use crate::common::Scratch;

pub const TAB: char = '\u{e004}';
pub const ENTER: char = '\u{e007}';

pub struct Browser {
    driver: Child,
    agent: Agent,
    session: String,
    scratch: Scratch,
    pages: usize,
}

impl Browser {
    pub fn new() -> Browser {
        let mut command = Command::new("chromedriver");
        let mut driver = command.arg("--port=0").stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(driver.stdout.take().unwrap()).lines().map_while(Result::ok);
        let port = lines.find_map(|line| {
            line.split_once("successfully on port ")?.1.trim_end_matches('.').parse::<u16>().ok()
        });
        std::thread::spawn(move || lines.for_each(drop));
        let agent = Agent::config_builder().http_status_as_error(false).proxy(None).build().into();
        let session = format!("http://127.0.0.1:{}/session", port.expect("ChromeDriver starts"));
        let mut browser = Browser { driver, agent, session, scratch: Scratch::new(), pages: 0 };
        // Chromium's sandbox does not start for root, as in most containers.
        let arguments = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage"];
        let wishes = json!({
            "goog:chromeOptions": {"args": arguments},
            "goog:loggingPrefs": {"browser": "ALL"},
        });
        let opened = browser.send("", json!({"capabilities": {"alwaysMatch": wishes}}));
        browser.session += &format!("/{}", opened["sessionId"].as_str().unwrap());
        browser
    }

    #[track_caller]
    fn send(&self, path: &str, body: Value) -> Value {
        let mut response =
            self.agent.post(format!("{}{path}", self.session)).send(body.to_string()).unwrap();
        let answer: Value = serde_json::from_reader(response.body_mut().as_reader()).unwrap();
        assert!(response.status().is_success(), "{path}: {answer}");
        answer["value"].clone()
    }

    pub fn open(&mut self, page: &str) {
        self.pages += 1;
        let file = self.scratch.file(&format!("{}.html", self.pages), page);
        self.send("/url", json!({"url": format!("file://{file}")}));
    }

    /// The value of a JavaScript expression, in which `all(selector)` lists elements.
    #[track_caller]
    pub fn ask(&self, expression: &str) -> Value {
        let all = "const all = (selector) => [...document.querySelectorAll(selector)];";
        let script = format!("{all} return {expression};");
        self.send("/execute/sync", json!({"script": script, "args": []}))
    }

    /// What the elements show, with plain spaces. An element that is not displayed shows nothing.
    pub fn texts(&self, selector: &str) -> Vec<String> {
        let texts =
            format!("all('{selector}').map((it) => it.checkVisibility() ? it.innerText : '')");
        let texts: Vec<String> = serde_json::from_value(self.ask(&texts)).unwrap();
        texts.iter().map(|text| text.replace('\u{a0}', " ")).collect()
    }

    pub fn text(&self, selector: &str) -> String {
        self.texts(selector).concat()
    }

    pub fn press(&self, keys: impl IntoIterator<Item = char>) {
        let stroke = |key| ["keyDown", "keyUp"].map(|kind| json!({"type": kind, "value": key}));
        let actions = Vec::from_iter(keys.into_iter().flat_map(stroke));
        self.send(
            "/actions",
            json!({"actions": [{"type": "key", "id": "keys", "actions": actions}]}),
        );
    }

    /// Presses the mouse on the middle of the first such element, so many times in quick succession.
    pub fn tap(&self, selector: &str, times: usize) {
        let element = self.ask(&format!("all('{selector}')[0]"));
        self.ask(&format!("all('{selector}')[0].scrollIntoView({{block: 'center'}})"));
        let mut actions = vec![json!({"type": "pointerMove", "origin": element, "x": 0, "y": 0})];
        let press = ["pointerDown", "pointerUp"].map(|kind| json!({"type": kind, "button": 0}));
        actions.extend(std::iter::repeat_n(press, times).flatten());
        self.send(
            "/actions",
            json!({"actions": [{"type": "pointer", "id": "mouse", "actions": actions}]}),
        );
    }

    /// Calls one of the `Emulation` methods of the developer tools.
    pub fn emulate(&self, method: &str, parameters: Value) {
        let call = json!({"cmd": format!("Emulation.{method}"), "params": parameters});
        self.send("/goog/cdp/execute", call);
    }

    /// What the console has shown since the last call: errors, and requests that were refused.
    pub fn complaints(&self) -> Value {
        self.send("/se/log", json!({"type": "browser"}))
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        _ = self.agent.delete(&self.session).call();
        _ = self.driver.kill();
        _ = self.driver.wait();
    }
}
