//! Small numbers, packed into words.

/// The places of the set bits, lowest first.
#[inline]
pub(crate) fn ones(word: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut word = word.into();
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(place as usize)
    })
}

/// `numbers` by rising key, and the lesser first where keys tie. Each must fit in 32 bits.
///
/// Whatever the key, this sorts plain words. That is quick, and is compiled only once.
pub(crate) fn sorted_by(
    numbers: impl Iterator<Item = usize>,
    key: impl Fn(usize) -> u32,
) -> Vec<usize> {
    let mut words = Vec::from_iter(numbers.map(|at| u64::from(key(at)) << 32 | at as u64));
    words.sort_unstable();
    words.into_iter().map(|word| word as u32 as usize).collect()
}
