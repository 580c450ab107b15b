//! Finding the name that was meant.

/// Below this similarity, a name is no likelier than any other.
const MIN_SIMILARITY: f64 = 0.5;

/// The choice most like `typed`, if one is near. Case does not count, and what follows a dot may stand for the whole.
pub(crate) fn nearest<'a>(typed: &str, choices: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let similarity = |choice: &str| {
        let choice = choice.to_lowercase();
        let last_word = choice.rsplit('.').next().unwrap_or(&choice);
        let to = |name: &str| strsim::normalized_damerau_levenshtein(&typed, name);
        let as_part = if typed.len() > 2 && choice.contains(&typed) { MIN_SIMILARITY + to(&choice) / 4.0 } else { 0.0 };
        to(&choice).max(to(last_word)).max(as_part)
    };
    let scored = choices.into_iter().map(|choice| (similarity(choice), choice));
    let (score, choice) = scored.max_by(|a, b| a.0.total_cmp(&b.0))?;
    (score >= MIN_SIMILARITY).then_some(choice)
}
