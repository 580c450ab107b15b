//! What the spellings of scalars mean under the options.

use hlsl_syntax::{NumericType, ScalarName, Shape};

use crate::check::prelude::*;

impl Checker<'_> {
    pub(super) fn numeric_type(&mut self, numeric: NumericType, span: Span) -> Checked<TypeId> {
        let written = self.scalar_named(numeric.scalar, span)?;
        let scalar = match written {
            _ if !self.language.native_16_bit => written,
            Scalar::Min10Float | Scalar::Min16Float => Scalar::Float16,
            Scalar::Min12Int | Scalar::Min16Int => Scalar::Int16,
            Scalar::Min16Uint => Scalar::Uint16,
            _ => written,
        };
        let ty = self.program.types.intern(match numeric.shape {
            Shape::Scalar => Type::Scalar(scalar),
            Shape::Vector(size) => Type::Vector(scalar, size.into()),
            Shape::Matrix(rows, columns) => Type::Matrix(scalar, rows, columns),
        });
        Ok(if scalar == written {
            ty
        } else {
            self.program.types.qualified(ty, Qualifiers { spelling: Some(written), ..Qualifiers::default() })
        })
    }

    fn scalar_named(&mut self, name: ScalarName, span: Span) -> Checked<Scalar> {
        use ScalarName as N;
        let is_16_bit = matches!(name, N::Int16 | N::Uint16 | N::Float16);
        if (is_16_bit || matches!(name, N::Int32 | N::Uint32 | N::Float32 | N::Float64))
            && !self.since(LanguageVersion::V2018)
        {
            return self.error(Rule::HlslType, span, format!("`{}` needs HLSL 2018 or later", name.text()));
        }
        if is_16_bit && !self.language.native_16_bit {
            let help = "compile with `-enable-16bit-types`, for shader model 6.2 or later";
            return self
                .report(Rule::HlslType, span, format!("`{}` needs 16-bit types", name.text()))
                .help(help)
                .fail();
        }
        Ok(match name {
            N::Bool => Scalar::Bool,
            N::Int | N::Int32 => Scalar::Int,
            N::Uint | N::Uint32 | N::Dword => Scalar::Uint,
            N::Half => self.half(),
            N::Float | N::Float32 => Scalar::Float,
            N::Double | N::Float64 => Scalar::Double,

            N::Min10Float => Scalar::Min10Float,
            N::Min16Float => Scalar::Min16Float,
            N::Min12Int => Scalar::Min12Int,
            N::Min16Int => Scalar::Min16Int,
            N::Min16Uint => Scalar::Min16Uint,
            N::Int16 => Scalar::Int16,
            N::Uint16 => Scalar::Uint16,
            N::Float16 => Scalar::Float16,
            N::Int64 => Scalar::Int64,
            N::Uint64 => Scalar::Uint64,
            N::Int8x4Packed => Scalar::PackedInt8,
            N::Uint8x4Packed => Scalar::PackedUint8,
        })
    }

    /// Gives a result the spelling that its 16-bit operands agree on.
    #[inline]
    pub(in crate::check) fn inherit_spelling(&mut self, result: ExprId, operands: &[TypeId]) {
        if !self.language.native_16_bit {
            return;
        }
        let (types, ty) = (&mut self.program.types, self.program.exprs[result].ty);
        let mut spellings = operands
            .iter()
            .filter(|&&operand| types.scalar_of(operand) == types.scalar_of(ty))
            .map(|&operand| types.qualifiers(operand).spelling);
        if let Some(spelling @ Some(_)) = spellings.next()
            && spellings.all(|other| other == spelling)
        {
            self.program.exprs[result].ty = types.qualified(ty, Qualifiers { spelling, ..Qualifiers::default() });
        }
    }

    /// What `half` is.
    pub(in crate::check) fn half(&self) -> Scalar {
        if self.language.native_16_bit { Scalar::Float16 } else { Scalar::Half }
    }

    /// Warns of a declaration whose type has fewer bits than any hardware.
    pub(in crate::check) fn warn_of_promotion(&mut self, ty: TypeId, span: Span) {
        let (written, used) = match self.program.types.scalar_of(ty) {
            Some(written @ Scalar::Min10Float) => (written, Scalar::Min16Float),
            Some(written @ Scalar::Min12Int) => (written, Scalar::Min16Int),
            _ => return,
        };
        self.report(Rule::WarnConversion, span, format!("`{}` is computed as `{}`", written.name(), used.name()));
    }

    pub(super) fn unsigned_type(&mut self, ty: TypeId, span: Span) -> Checked<TypeId> {
        let scalar = match self.program.types.scalar_of(ty) {
            Some(Scalar::Int16) => Scalar::Uint16,
            Some(Scalar::Int) => Scalar::Uint,
            Some(Scalar::Int64) => Scalar::Uint64,
            Some(Scalar::Min16Int) => Scalar::Min16Uint,
            Some(scalar) if scalar.is_unsigned() => scalar,
            _ => return self.error(Rule::HlslModifier, span, format!("{} cannot be `unsigned`", self.show(ty))),
        };
        Ok(self.program.types.with_scalar(ty, scalar))
    }
}
