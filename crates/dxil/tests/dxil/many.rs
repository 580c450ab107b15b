//! Validating many files with one validator.

use dxil::{Rule, ValidateOptions, Validator};

use crate::files;

#[test]
fn each_file_gets_the_report_that_it_gets_alone() {
    let mut all = Vec::new();
    for (_, file) in files::containers_in("containers") {
        let mut wrong_digest = file.clone();
        wrong_digest[4] ^= 1;
        let (cut_short, text) = (file[..file.len() / 2].to_vec(), dxil::disassemble(&file).unwrap_or_default());
        all.extend([file, cut_short, wrong_digest, text.into_bytes()]);
    }
    let alone: Vec<_> = all.iter().map(|file| dxil::validate(file)).collect();
    assert!(alone.iter().any(|report| report.warnings().any(|warning| warning.rule == Rule::LintWrongDigest)));
    assert_eq!(Validator::new().validate_all(&all, &ValidateOptions::default()), alone);
}
