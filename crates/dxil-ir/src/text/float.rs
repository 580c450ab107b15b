//! Assembly spells a `float` as the `double` of the same value. A cast could change a NaN's payload; this keeps it.

/// How many more fraction bits a `double` has than a `float`.
const EXTRA_BITS: u32 = f64::MANTISSA_DIGITS - f32::MANTISSA_DIGITS;

/// The bits of the `double` that stands for the `float` with these bits.
pub(super) fn widen(bits: u32) -> u64 {
    let value = f32::from_bits(bits);
    if value.is_nan() {
        u64::from(bits >> 31) << 63 | f64::INFINITY.to_bits() | u64::from(bits & 0x7f_ffff) << EXTRA_BITS
    } else {
        f64::from(value).to_bits()
    }
}
