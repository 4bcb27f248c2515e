//! The limits on the size of a kernel's parameters.

/// What a kernel needs whose parameters take more than so many bytes, the largest first.
const LIMITS: [(u64, &str); 2] = [(32764, "never"), (4096, "sm_70+ & ptx8.1+")];

/// The limit that parameters with these sizes and alignments pass, and the requirement for that.
pub fn parameter_limit(
    params: impl IntoIterator<Item = (u64, u64)>,
) -> Option<(u64, &'static str)> {
    let total = params.into_iter().fold(0u64, |end, (size, align)| {
        let start = end.checked_next_multiple_of(align);
        start.map_or(u64::MAX, |start| start.saturating_add(size))
    });
    LIMITS.into_iter().find(|limit| total > limit.0)
}
