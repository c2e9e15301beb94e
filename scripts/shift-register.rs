//! The baseline for long subtraction games: a shift register that values one size a step, with
//! Brent's cycle detection. It prints the period, and neither keeps nor checks a certificate.
//! Usage: shift-register 5,37,43,75,80

fn main() {
    let amounts = std::env::args().nth(1).expect("amounts from 1 to 128, as in 2,5,7");
    let bit = |amount: &str| 1_u128.checked_shl(amount.parse::<u32>().ok()?.checked_sub(1)?);
    let bits = amounts.split(',').map(|amount| bit(amount).expect("an amount from 1 to 128"));
    let taps = bits.fold(0, |taps, bit| taps | bit);
    let width = u128::MAX >> taps.leading_zeros();
    // Bit `i` says whether the size that is `i + 1` lower is lost.
    let step = |lost: u128| (lost << 1 | u128::from(lost & taps == 0)) & width;
    let (mut checkpoint, mut lost) = (0, step(0));
    let (mut period, mut patience) = (1_u64, 1);
    while lost != checkpoint {
        if period == patience {
            (checkpoint, period, patience) = (lost, 0, 2 * patience);
        }
        lost = step(lost);
        period += 1;
    }
    println!("{period}");
}
