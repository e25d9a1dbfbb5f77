//! Words as sets of lines.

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
