//! Chooses instructions at run time. This is the only `unsafe` code in the workspace.

/// The instructions that the hot loops may use.
///
/// The field is private, so only [`Cpu::detect`] can make one that claims AVX2.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cpu {
    avx2: bool,
}

impl Cpu {
    /// The baseline of the target, whatever this processor has.
    #[cfg(test)]
    pub const PORTABLE: Self = Self { avx2: false };

    pub fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        let avx2 = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        #[cfg(not(target_arch = "x86_64"))]
        let avx2 = false;
        Self { avx2 }
    }

    /// Whether four 32-bit products at once are on offer.
    pub fn has_vectors(self) -> bool {
        self.avx2
    }

    /// Runs a copy of `work` that is compiled for this processor. Only what is inlined gains, so
    /// `work` and its hot callees are marked `#[inline(always)]`.
    #[inline]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
            fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
                work()
            }
            #[allow(unsafe_code)]
            // SAFETY: the call needs only these four features, and `detect` found them all.
            return unsafe { with_avx2(work) };
        }
        work()
    }
}
