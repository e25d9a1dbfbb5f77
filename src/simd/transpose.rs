//! Turning masks into bit planes.

use super::{Simd, Vector};

/// Transposes a 32×32 matrix of bits in each lane: bit j of vector i of `masks` becomes bit i of
/// vector j of `planes`. Those vectors are `stride` words apart.
///
/// The five rounds of block swaps go in two passes, each on as many vectors as fit in registers.
#[inline(always)]
pub(crate) fn transpose<S: Simd>(simd: S, masks: &[u32], planes: &mut [u32], stride: usize) {
    let masks = &masks[..32 * S::LANES];
    let planes = &mut planes[..31 * stride + S::LANES];
    for first in 0..8 {
        let mut rows = [simd.splat(0); 4];
        for (index, row) in rows.iter_mut().enumerate() {
            *row = simd.load(&masks[(first + 8 * index) * S::LANES..]);
        }
        swap_blocks(simd, &mut rows, 2, 16);
        swap_blocks(simd, &mut rows, 1, 8);
        for (index, row) in rows.iter().enumerate() {
            row.store(&mut planes[(first + 8 * index) * stride..]);
        }
    }
    for first in [0, 8, 16, 24] {
        let mut rows = [simd.splat(0); 8];
        for (index, row) in rows.iter_mut().enumerate() {
            *row = simd.load(&planes[(first + index) * stride..]);
        }
        swap_blocks(simd, &mut rows, 4, 4);
        swap_blocks(simd, &mut rows, 2, 2);
        swap_blocks(simd, &mut rows, 1, 1);
        for (index, row) in rows.iter().enumerate() {
            row.store(&mut planes[(first + index) * stride..]);
        }
    }
}

/// Swaps the odd fields of `bits` bits in each row with the even ones of the row `apart` below.
#[inline(always)]
fn swap_blocks<S: Simd, const ROWS: usize>(
    simd: S,
    rows: &mut [S::Vector; ROWS],
    apart: usize,
    bits: u32,
) {
    let even_fields = simd.splat(u32::MAX / ((1 << bits) + 1));
    for pair in 0..ROWS / 2 {
        let upper = pair / apart * 2 * apart + pair % apart;
        let change = (rows[upper].shr(bits) ^ rows[upper + apart]) & even_fields;
        rows[upper] = rows[upper] ^ change.shl(bits);
        rows[upper + apart] = rows[upper + apart] ^ change;
    }
}
