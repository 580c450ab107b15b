//! Limits on the shader model and on features.

use dxil::{Features, ValidateOptions, Validator, Version};

use crate::container;

fn errors(file: &[u8], minor: u32, denied_features: Features) -> Vec<String> {
    let mut options = ValidateOptions::default();
    (options.max_shader_model, options.denied_features) = (Some(Version::new(6, minor)), denied_features);
    let report = Validator::new().validate(file, &options);
    report.errors().filter(|error| error.rule.group() == "Gate").map(|error| error.message.clone()).collect()
}

#[test]
fn the_model_limit_covers_what_is_needed_and_what_is_targeted() {
    let shader = container("compute_debug");
    assert_eq!(errors(&shader, 6, Features::empty()), [""; 0]);
    assert_eq!(errors(&shader, 5, Features::empty()), ["the code needs shader model 6.6, and the limit is 6.5"]);
    let newer = dxil::disassemble(&shader).unwrap().replace(r#"!"cs", i32 6, i32 6"#, r#"!"cs", i32 6, i32 8"#);
    let expected = "the shader is compiled for shader model 6.8, and the limit is 6.7";
    assert_eq!(errors(newer.as_bytes(), 7, Features::empty()), [expected]);
}

#[test]
fn a_denied_feature_may_be_neither_needed_nor_declared() {
    let denied = Features::DOUBLES | Features::WAVE_OPS;
    // Declares doubles in place of the wave operations that it uses.
    let text = dxil::disassemble(&container("compute_debug")).unwrap().replace("i64 524304", "i64 20");
    let expected = [
        "the shader declares the denied feature `doubles`, although its code does not need it",
        "the shader needs the denied feature `wave-ops`",
    ];
    assert_eq!(errors(text.as_bytes(), 9, denied), expected);
    assert_eq!(errors(text.as_bytes(), 9, Features::ROVS), [""; 0]);
}
