//! Running a loop with the widest vector instructions that the processor has.

/// Calls `job`, compiled for AVX2 if the processor has it. The result is the same either way.
///
/// Only code that is inlined gains, so mark the closure and all that it calls `#[inline(always)]`.
#[inline(always)]
pub fn with_vectors<R>(job: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if std::is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn with_avx2<R>(job: impl FnOnce() -> R) -> R {
            job()
        }
        // SAFETY: the processor has AVX2, which is all that `with_avx2` needs.
        #[allow(unsafe_code)]
        return unsafe { with_avx2(job) };
    }
    job()
}
