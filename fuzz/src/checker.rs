//! The checker. Whatever it accepts goes before the oracle.

use std::hint::black_box;

use kernel::certificate::Proof;
use kernel::{Checked, Referee, check};

use crate::parsers::{certificate, unless_failed};
use crate::{limits, oracle, tally};

/// Returns whether the input may be kept to change further. Few mutants of a rejected certificate
/// are accepted, so most of those are dropped.
pub fn check_certificate(input: &[u8]) -> bool {
    let Some(certificate) = certificate(input) else { return false };
    let kind = match certificate.proof {
        Proof::PeriodicTable(_) => "periodic-table",
        _ => certificate.proof.kind(),
    };
    tally::add(kind, "checked", 1);
    let Some(mut checked) = unless_failed(check(certificate, None, &limits())) else {
        return input.len().is_multiple_of(16);
    };
    propose_openings(&mut checked);
    black_box(checked.to_string());
    let compared = oracle::compare(&checked);
    if tally::once(kind, "accepted, all different", input) {
        tally::once(kind, "different games among them", checked.game().to_string());
        tally::add(kind, "compared with brute force", usize::from(compared > 0));
        tally::add(kind, "claims compared", compared);
    }
    true
}

/// Offers the first few legal moves, good or bad, so that the oracle judges one that is confirmed.
fn propose_openings(checked: &mut Checked) {
    let Some(verdict) = checked.verdict().filter(|it| it.opening.is_none()) else { return };
    let Ok((moves, _)) = Referee::new(checked.game(), &limits()).moves(&verdict.start) else {
        return;
    };
    for (label, _) in moves.into_iter().take(8) {
        let _ = checked.confirm_opening(label, &limits());
    }
}
