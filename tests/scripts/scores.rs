//! Scripts that prove the lead of a game with scores.

use super::assistant::Assistant;

const KEEP: &str = "pile n = 6\nmove take k in {1, 4}: n -= k, gain k";

pub fn leads_are_proved(assistant: Assistant) {
    let cards = include_str!("../frozen/0.2/scores.game").replace("n = 7", "n = 3");
    let heaps = "heaps n = 4\nmove cut a in 1..n - 1: leave a, n - a, gain -a";
    for rules in [&cards, heaps] {
        let script = assistant.script(rules);
        assert!(script.contains("given_start : Lead (start "), "{script}");
        assert!(assistant.checks(&script).iter().any(|name| name.starts_with("claims_hold")));
    }
}

pub fn false_lead(assistant: Assistant) {
    let script = assistant.script(KEEP);
    assistant.checks(&script);
    let reason = assistant.spell("decide", "true");
    for (right, wrong) in [("Lead (start 6) 4", "Lead (start 6) 5"), ("k => k\n", "k => 2 * k\n")] {
        assert!(script.contains(right), "{script}");
        let run = assistant.check(&script.replace(right, wrong));
        assert!(run.code != 0 && format!("{}{}", run.stdout, run.stderr).contains(reason), "{run}");
    }
}
