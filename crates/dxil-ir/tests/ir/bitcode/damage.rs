//! Damaged bitcode gives an error or a usable module, never a panic.

use dxil_ir::Module;
use dxil_ir::bitcode::{self, Reader};

use super::{EVERYTHING, parsed, printed};

#[test]
fn every_truncation_is_refused() {
    let bytes = bitcode::write(&parsed(EVERYTHING)).unwrap();
    for length in 4..bytes.len() {
        let error = bitcode::read(&bytes[..length]).unwrap_err();
        assert!(error.message().contains("cut short"), "{length}: {error}");
    }
}

#[test]
fn what_is_read_after_a_flipped_bit_can_be_printed_and_written() {
    let mut bytes = bitcode::write(&parsed(EVERYTHING)).unwrap();
    let (mut reader, mut module) = (Reader::default(), Module::default());
    let (mut refused, mut accepted) = (0, 0);
    for bit in (32..bytes.len() * 8).step_by(29) {
        bytes[bit / 8] ^= 1 << (bit % 8);
        match reader.read_into(&bytes, &mut module) {
            Ok(()) => {
                assert!(printed(&module).contains("define"));
                let _ = bitcode::write(&module);
                accepted += 1;
            }
            Err(error) => {
                assert!(error.offset().is_some_and(|offset| offset <= bytes.len()), "{error}");
                refused += 1;
            }
        }
        bytes[bit / 8] ^= 1 << (bit % 8);
    }
    assert!(refused > 100 && accepted > 100, "{refused} refused, {accepted} accepted");
}
