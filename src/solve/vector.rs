//! Chooses vector instructions at run time.

/// Runs `work` with the widest ones that this processor has. The code is compiled twice, once for
/// any processor, so `work` and the loops that it calls must be `#[inline(always)]`.
#[allow(unsafe_code)]
#[inline]
pub fn widest<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("popcnt")
        && is_x86_feature_detected!("bmi1")
    {
        #[target_feature(enable = "avx2,popcnt,bmi1")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: the processor was just seen to have the features that the function uses.
        return unsafe { with_avx2(work) };
    }
    work()
}
