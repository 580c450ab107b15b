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

#[test]
fn nothing_of_one_shader_stays_in_the_memory_that_the_next_reuses() {
    let folders = ["containers", "everyday", "reflection", "requirements", "understated"];
    let shaders: Vec<_> = folders.into_iter().flat_map(files::containers_in).collect();
    let alone: Vec<_> = shaders.iter().map(|(name, file)| (name, file, dxil::validate(file))).collect();
    let mut validator = Validator::new();
    for (name, file, report) in alone.iter().chain(alone.iter().rev()) {
        assert_eq!(validator.validate(file, &ValidateOptions::default()), *report, "{name}");
    }
}
