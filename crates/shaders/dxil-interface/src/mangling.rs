//! The parts of Microsoft's C++ scheme for symbols that do not depend on a front end's types.

/// What LLVM takes to mean that a symbol is to be left as it is, and what every mangled name starts with.
pub const MANGLED_PREFIX: &str = "\u{1}?";

/// How many items of one kind a digit can refer back to.
const REMEMBERED: usize = 10;

/// The names, or the types of parameters, that a symbol has spelled out so far.
#[derive(Debug)]
pub struct BackReferences<T>(Vec<T>);

impl<T> Default for BackReferences<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: PartialEq> BackReferences<T> {
    /// The digit that stands for `item`, if it is remembered.
    pub fn digit(&self, item: &T) -> Option<String> {
        self.0.iter().position(|known| known == item).map(|position| position.to_string())
    }

    /// Remembers an item that has no digit yet, if there is room.
    pub fn remember(&mut self, item: T) {
        if self.0.len() < REMEMBERED {
            self.0.push(item);
        }
    }
}

impl BackReferences<String> {
    /// A name as it is written here: in full the first time, and then as a digit.
    pub fn name(&mut self, name: String) -> String {
        self.digit(&name).unwrap_or_else(|| {
            let written = format!("{name}@");
            self.remember(name);
            written
        })
    }
}

/// One to ten is a digit, one less. Any other size is hexadecimal, with the letters from `A` as digits.
pub fn number(value: i64) -> String {
    let sign = if value < 0 { "?" } else { "" };
    match value.unsigned_abs() {
        small @ 1..=10 => format!("{sign}{}", small - 1),
        size => {
            let letter = |position: u32| char::from(b'A' + (size >> (4 * position) & 15) as u8);
            sign.chars().chain((0..=size.max(1).ilog(16)).rev().map(letter)).chain(['@']).collect()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_digits_or_letters() {
        assert_eq!([1, 10, 0, 11, 16, 1024, -1, -17].map(number), ["0", "9", "A@", "L@", "BA@", "EAA@", "?0", "?BB@"]);
    }

    #[test]
    fn only_the_first_ten_names_get_a_digit() {
        let mut names = BackReferences::default();
        ('a'..='k').for_each(|letter| assert_eq!(names.name(letter.into()), format!("{letter}@")));
        assert_eq!(['a', 'j', 'k'].map(|letter| names.name(letter.into())), ["0", "9", "k@"]);
    }
}
