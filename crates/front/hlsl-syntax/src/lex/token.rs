//! Tokens, and the spellings of the fixed ones.

use dxil_base::Span;

use crate::{Names, Symbol};

/// A word, number, string or mark.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub(crate) kind: Kind,
    pub(crate) flags: Flags,
    /// The spelling, unless it is a mark.
    pub(crate) symbol: Symbol,
    pub(crate) span: Span,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Flags: u8 {
        const AFTER_SPACE = 1;
        const STARTS_LINE = 2;
        /// A macro's name that was met within its own expansion, and so is never expanded.
        const FINAL = 4;
        /// A `#` that starts a line of a file.
        const STARTS_DIRECTIVE = 8;
    }
}

impl Token {
    pub(crate) fn new(kind: Kind, symbol: Symbol, span: Span) -> Self {
        Self { kind, flags: Flags::empty(), symbol, span }
    }

    #[inline]
    pub(crate) fn text(self, names: &Names) -> &str {
        self.kind.mark().unwrap_or_else(|| &names[self.symbol])
    }

    pub(crate) fn follows_space(self) -> bool {
        self.flags.intersects(Flags::AFTER_SPACE | Flags::STARTS_LINE)
    }

    /// This token in the place of `other`, as far as spaces and lines go.
    pub(crate) fn spaced_as(self, other: Self) -> Self {
        Self { flags: self.flags & Flags::FINAL | other.flags.difference(Flags::FINAL), ..self }
    }

    /// The token as a message names it.
    pub(crate) fn described(self, names: &Names) -> String {
        match self.kind {
            Kind::End => "the end of the file".to_owned(),
            Kind::EndOfLine => "the end of the line".to_owned(),
            _ => format!("`{}`", dxil_base::report::Name(self.text(names).as_bytes())),
        }
    }
}

macro_rules! kinds {
    (marks { $($mark:ident $mark_text:literal)* } keywords { $($word:ident $($word_text:literal)|+)* }) => {
        /// What a token is. Words come last.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum Kind {
            End,
            /// The end of a directive.
            EndOfLine,
            /// Among tokens that wait to be read: the expansion of the macro with this symbol is over.
            EndOfMacro,
            /// In a macro's body: the symbol is the parameter's position.
            Parameter,
            /// In a macro's body: `#` and a parameter.
            QuotedParameter,
            /// A character that starts no token, or a string or comment that is not closed.
            Invalid,
            Number,
            String,
            Character,
            $($mark,)*
            Name,
            $($word,)*
        }

        /// Every keyword. They are interned first, so that a symbol's number tells its kind.
        pub(crate) const KEYWORDS: &[(&str, Kind)] = &[$($(($word_text, Kind::$word),)+)*];

        impl Kind {
            pub(crate) fn mark(self) -> Option<&'static str> {
                match self {
                    $(Self::$mark => Some($mark_text),)*
                    _ => None,
                }
            }
        }
    };
}

kinds! {
    marks {
        OpenParen "(" CloseParen ")" OpenBracket "[" CloseBracket "]" OpenBrace "{" CloseBrace "}"
        Comma "," Semicolon ";" Colon ":" ColonColon "::" Question "?" Dot "." Ellipsis "..." Arrow "->"
        Hash "#" HashHash "##" Tilde "~" Bang "!" PlusPlus "++" MinusMinus "--"
        Plus "+" Minus "-" Star "*" Slash "/" Percent "%" And "&" Or "|" Caret "^" ShiftLeft "<<" ShiftRight ">>"
        AndAnd "&&" OrOr "||" EqualEqual "==" BangEqual "!=" Less "<" LessEqual "<=" Greater ">" GreaterEqual ">="
        Equal "=" PlusEqual "+=" MinusEqual "-=" StarEqual "*=" SlashEqual "/=" PercentEqual "%="
        AndEqual "&=" OrEqual "|=" CaretEqual "^=" ShiftLeftEqual "<<=" ShiftRightEqual ">>="
    }
    keywords {
        Auto "auto" Break "break" Case "case" Cbuffer "cbuffer" Class "class" Continue "continue" Default "default"
        Decltype "__decltype" Discard "discard" Do "do" Else "else" Enum "enum" False "false" For "for" If "if" Interface "interface"
        Namespace "namespace" Operator "operator" PackOffset "packoffset" Register "register" Return "return"
        SamplerState "sampler_state" SizeOf "sizeof" StaticAssert "_Static_assert" Struct "struct" Switch "switch"
        Tbuffer "tbuffer" Technique "technique" | "Technique" | "technique10" | "technique11" Template "template"
        This "this" True "true" Typedef "typedef" Typename "typename" Using "using" Void "void" While "while"

        Const "const" Static "static" Extern "extern" Uniform "uniform" Shared "shared" GroupShared "groupshared"
        Inline "inline" | "__inline" | "__inline__" Export "export" In "in" Out "out" InOut "inout"
        RowMajor "row_major" ColumnMajor "column_major" Snorm "snorm" Unorm "unorm" Unsigned "unsigned"
        Linear "linear" Centroid "centroid" NoInterpolation "nointerpolation" NoPerspective "noperspective"
        Point "point" Line "line" Triangle "triangle" LineAdj "lineadj" TriangleAdj "triangleadj"

        Precise "precise" Sample "sample" Center "center" Indices "indices" Vertices "vertices"
        Primitives "primitives" Payload "payload" GloballyCoherent "globallycoherent" ReorderCoherent "reordercoherent"

        Reserved "asm" | "catch" | "char" | "const_cast" | "delete" | "dynamic_cast" | "explicit" | "friend" | "goto"
            | "long" | "mutable" | "new" | "private" | "protected" | "public" | "reinterpret_cast" | "short" | "signed"
            | "static_cast" | "throw" | "try" | "typeid" | "union" | "virtual" | "volatile" | "__declspec"
            | "__attribute__"
    }
}

impl Kind {
    #[inline]
    pub(crate) fn of_word(symbol: Symbol) -> Self {
        KEYWORDS.get(symbol.index().wrapping_sub(1)).map_or(Self::Name, |keyword| keyword.1)
    }

    /// Whether this is a name or a keyword, which are alike to the preprocessor.
    pub(crate) fn is_word(self) -> bool {
        self >= Self::Name
    }

    /// Whether this is a keyword that may stand before a type.
    pub(crate) fn is_modifier(self) -> bool {
        (Self::Const..=Self::ReorderCoherent).contains(&self)
    }

    /// Whether this is a keyword only before a type.
    pub(crate) fn is_contextual(self) -> bool {
        (Self::Precise..=Self::ReorderCoherent).contains(&self)
    }

    /// Whether this can be the name of a variable.
    pub(crate) fn is_name(self) -> bool {
        self == Self::Name || self.is_contextual()
    }
}
