//! Small numbers, packed into words.

/// The places of the set bits of `word`, lowest first.
#[inline]
pub(crate) fn ones(word: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut word = word.into();
    std::iter::from_fn(move || {
        if word == 0 {
            return None;
        }
        let place = word.trailing_zeros();
        // This clears the lowest set bit.
        word &= word - 1;
        Some(place as usize)
    })
}

/// `numbers` by rising key, with the lesser number first where keys tie. Each number must fit in
/// 32 bits.
///
/// Each number is packed below its key in a `u64`. Sorting plain words is quick, and that sort is
/// compiled only once for all callers.
pub(crate) fn sorted_by(
    numbers: impl Iterator<Item = usize>,
    mut key: impl FnMut(usize) -> u32,
) -> Vec<usize> {
    let pack = |number| (u64::from(key(number)) << 32) | number as u64;
    sorted_low_halves(numbers.map(pack).collect())
}

fn sorted_low_halves(mut words: Vec<u64>) -> Vec<usize> {
    words.sort_unstable();
    words.iter().map(|&word| word as u32 as usize).collect()
}
