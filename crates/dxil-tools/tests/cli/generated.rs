//! `explain`, `schema` and `completions`, and the committed files that are their output.

use std::collections::BTreeSet;
use std::fs;

use dxil::Rule;
use snapbox::{Data, assert_data_eq};

use crate::support::{Folder, repository};

fn assert_is_current(path: &str, arguments: &str) {
    assert_data_eq!(Folder::new().dxil(arguments).exits(0).stdout, Data::read_from(&repository(path), None).raw());
}

#[test]
fn the_rule_reference_is_current() {
    assert_is_current("docs/rules.md", "explain --format markdown");
}

#[test]
fn the_schemas_are_current_and_none_is_left_over() {
    let names = Folder::new().dxil("schema").exits(0).stdout;
    for name in names.lines() {
        assert_is_current(&format!("schemas/{name}.schema.json"), &format!("schema {name}"));
    }
    let files = fs::read_dir(repository("schemas")).unwrap();
    let files: BTreeSet<_> = files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    assert_eq!(files, names.lines().map(|name| format!("{name}.schema.json")).collect());
}

#[test]
fn every_command_is_in_the_manual() {
    let manual = fs::read_to_string(repository("docs/commands.md")).unwrap();
    let help = Folder::new().dxil("--help").exits(0).stdout;
    let lines = help.lines().skip_while(|&line| line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands: Vec<_> = lines.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).collect();
    assert!(commands.contains(&"validate"));
    for command in commands.into_iter().filter(|command| !["", "help"].contains(command)) {
        assert!(manual.contains(&format!("| `dxil {command}")), "docs/commands.md has no row for `{command}`");
    }
}

#[test]
fn explain_takes_an_id_in_any_case() {
    let rule = Rule::MetaFlagsUsage;
    let page = Folder::new().dxil("explain META.FLAGSUSAGE").exits(0).says("Meta.FlagsUsage (error)").stdout;
    let unwrapped = page.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(unwrapped.ends_with(&format!("Rule {} Why {} Fix {}", rule.summary(), rule.why(), rule.fix())));
}

#[test]
fn explain_suggests_the_nearest_rule() {
    for typed in ["Meta.FlagUsage", "flagsusage", "Sm.FlagsUsage"] {
        Folder::new().dxil(&format!("explain {typed}")).exits(2).says("did you mean `Meta.FlagsUsage`?");
    }
    Folder::new().dxil("explain qqqq").exits(2).says("`dxil explain` lists them");
}

#[test]
fn explain_lists_every_rule() {
    assert_eq!(Folder::new().dxil("explain").exits(0).stdout.lines().count(), Rule::ALL.len());
    assert_eq!(Folder::new().dxil("explain --format json").exits(0).json().len(), Rule::ALL.len());
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        Folder::new().dxil(&format!("completions {shell}")).exits(0).says("max-shader-model");
    }
}
