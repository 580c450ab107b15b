//! Attributes: their names, and the values of their arguments.

use std::mem::discriminant;

use crate::check::names::nearest;
use crate::check::prelude::*;

/// What an attribute takes, and what it makes of that.
#[derive(Clone, Copy)]
enum Form {
    Flag(fn() -> Attribute),
    Number(fn(u32) -> Attribute),
    /// From so many numbers up to three.
    Numbers(usize, fn([u32; 3]) -> Attribute),
    Text(fn(Name) -> Attribute),
    /// A string, and an optional index.
    Node(fn(Name, u32) -> Attribute),
    Real(fn(f32) -> Attribute),
    Texts(fn(Name, Name) -> Attribute),
    Parameter(fn(Name) -> Attribute),
    Places(fn(Vec<ExprId>) -> Attribute),
    /// It belongs on a statement or struct, or has no effect.
    Other,
}

use Form::*;

const ATTRIBUTES: &[(&str, Form)] = &[
    ("numthreads", Numbers(3, Attribute::NumThreads)),
    ("RootSignature", Text(Attribute::RootSignature)),
    ("shader", Text(Attribute::Shader)),
    ("noinline", Flag(|| Attribute::NoInline)),
    ("earlydepthstencil", Flag(|| Attribute::EarlyDepthStencil)),
    ("WaveOpsIncludeHelperLanes", Flag(|| Attribute::WaveOpsIncludeHelperLanes)),
    ("WaveSize", Numbers(1, Attribute::WaveSize)),
    ("GroupSharedLimit", Number(Attribute::GroupSharedLimit)),
    ("clipplanes", Places(Attribute::ClipPlanes)),
    ("domain", Text(Attribute::Domain)),
    ("partitioning", Text(Attribute::Partitioning)),
    ("outputtopology", Text(Attribute::OutputTopology)),
    ("outputcontrolpoints", Number(Attribute::OutputControlPoints)),
    ("patchconstantfunc", Text(Attribute::PatchConstantFunc)),
    ("maxtessfactor", Real(Attribute::MaxTessFactor)),
    ("maxvertexcount", Number(Attribute::MaxVertexCount)),
    ("instance", Number(Attribute::Instance)),
    ("experimental", Texts(Attribute::Experimental)),
    ("NodeLaunch", Text(Attribute::NodeLaunch)),
    ("NodeIsProgramEntry", Flag(|| Attribute::NodeIsProgramEntry)),
    ("NodeID", Node(Attribute::NodeId)),
    ("NodeLocalRootArgumentsTableIndex", Number(Attribute::NodeLocalRootArgumentsTableIndex)),
    ("NodeShareInputOf", Node(Attribute::NodeShareInputOf)),
    ("NodeDispatchGrid", Numbers(3, Attribute::NodeDispatchGrid)),
    ("NodeMaxDispatchGrid", Numbers(3, Attribute::NodeMaxDispatchGrid)),
    ("NodeMaxRecursionDepth", Number(Attribute::NodeMaxRecursionDepth)),
    ("MaxRecords", Number(Attribute::MaxRecords)),
    ("MaxRecordsSharedWith", Parameter(Attribute::MaxRecordsSharedWith)),
    ("NodeArraySize", Number(Attribute::NodeArraySize)),
    ("AllowSparseNodes", Flag(|| Attribute::AllowSparseNodes)),
    ("UnboundedSparseNodes", Flag(|| Attribute::UnboundedSparseNodes)),
    ("unroll", Other),
    ("loop", Other),
    ("fastopt", Other),
    ("allow_uav_condition", Other),
    ("branch", Other),
    ("flatten", Other),
    ("forcecase", Other),
    ("call", Other),
    ("raypayload", Other),
    ("NodeTrackRWInputSharing", Other),
    ("maybe_unused", Flag(|| Attribute::MaybeUnused)),
    ("wavesensitive", Other),
    ("precise", Other),
];

impl Form {
    /// The fewest and the most arguments.
    fn counts(self) -> (usize, usize) {
        match self {
            Flag(_) => (0, 0),
            Number(_) | Text(_) | Real(_) | Parameter(_) => (1, 1),
            Numbers(fewest, _) => (fewest, 3),
            Node(_) => (1, 2),
            Texts(_) => (2, 2),
            Places(_) => (1, dxil_spec::MAX_CLIP_PLANES as usize),
            Other => (0, usize::MAX),
        }
    }
}

impl<'a> Checker<'a> {
    /// The usual spelling of an attribute's name. An unknown one is warned of.
    pub(in crate::check) fn attribute_name(&mut self, attribute: &ast::Attribute<'a>) -> Option<&'static str> {
        self.attribute_row(attribute).map(|(name, _)| name)
    }

    /// Reports an attribute on `what`, which takes none like it.
    pub(in crate::check) fn misplaced_attribute(&mut self, attribute: &ast::Attribute<'a>, what: &str) {
        match self.attribute_row(attribute) {
            Some(("maybe_unused" | "precise" | "raypayload" | "NodeTrackRWInputSharing" | "wavesensitive", _))
            | None => {}
            Some((name, Other)) => {
                _ = self.report(
                    Rule::WarnAttributeStatement,
                    attribute.span,
                    format!("`{name}` has no effect on {what}"),
                )
            }
            Some((name, _)) => {
                _ = self.report(
                    Rule::HlslAttribute,
                    attribute.span,
                    format!("`{name}` is for functions or their parameters, not for {what}"),
                )
            }
        }
    }

    fn attribute_row(&mut self, attribute: &ast::Attribute<'a>) -> Option<(&'static str, Form)> {
        let name = self.text(attribute.name.symbol);
        let row = ATTRIBUTES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        if row.is_none() {
            let nearest = nearest(name, ATTRIBUTES.iter().map(|&(known, _)| known));
            self.report(Rule::WarnUnknownAttributes, attribute.name.span, format!("there is no attribute `{name}`"))
                .suggest(nearest);
        }
        row.copied()
    }

    /// The attributes of a function or parameter. One that is wrong is reported and left out.
    pub(super) fn attributes(&mut self, written: &[ast::Attribute<'a>]) -> Vec<(Attribute, Span)> {
        let mut attributes: Vec<(Attribute, Span)> = Vec::new();
        for written in written {
            let Ok(Some(attribute)) = self.attribute(written) else { continue };
            let is_alike = |(earlier, _): &&(Attribute, Span)| discriminant(earlier) == discriminant(&attribute);
            match attributes.iter().find(is_alike) {
                Some(&(ref earlier, span))
                    if *earlier != attribute && matches!(attribute, Attribute::Shader(_) | Attribute::WaveSize(_)) =>
                {
                    self.report(Rule::HlslAttribute, span, "this attribute is given twice, with different arguments")
                        .label(written.span, "the second is here");
                }
                _ => attributes.push((attribute, written.span)),
            }
        }
        attributes
    }

    fn attribute(&mut self, written: &ast::Attribute<'a>) -> Checked<Option<Attribute>> {
        let Some((name, form)) = self.attribute_row(written) else { return Ok(None) };
        let (arguments, (fewest, most)) = (written.arguments, form.counts());
        if !(fewest..=most).contains(&arguments.len()) {
            let wanted =
                if fewest == most { counted(most, "argument") } else { format!("{fewest} to {most} arguments") };
            return self.error(
                Rule::HlslAttribute,
                written.span,
                format!("`{name}` takes {wanted}, found {}", arguments.len()),
            );
        }
        Ok(Some(match form {
            Flag(make) => make(),
            Number(make) => make(self.attribute_number(arguments.first().copied())?),
            Numbers(_, make) => {
                let [x, y, z] = [0, 1, 2].map(|position| self.attribute_number(arguments.get(position).copied()));
                make([x?, y?, z?])
            }
            Text(make) => make(self.attribute_text(arguments[0])?),
            Node(make) => make(self.attribute_text(arguments[0])?, self.attribute_number(arguments.get(1).copied())?),
            Texts(make) => make(self.attribute_text(arguments[0])?, self.attribute_text(arguments[1])?),
            Real(make) => {
                let value = self.expr(arguments[0])?;
                let value = self.convert(value, Types::FLOAT)?;
                let Some(Constant::Float(value)) = self.constant(value) else {
                    return self.not_constant(value, "an attribute's argument");
                };
                make(value as f32)
            }
            Parameter(make) => match arguments[0].kind {
                ast::ExprKind::Name(symbol) => make(self.name(symbol)),
                _ => return self.error(Rule::HlslAttribute, arguments[0].span, "expected the name of a parameter"),
            },
            Places(make) => make(arguments.iter().map(|plane| self.clip_plane(plane)).collect::<Checked<_>>()?),
            Other => {
                self.misplaced_attribute(written, "a function");
                return Ok(None);
            }
        }))
    }

    /// A whole number, or 0 if it is left out.
    pub(in crate::check) fn attribute_number(&mut self, written: Option<&ast::Expr<'a>>) -> Checked<u32> {
        let Some(written) = written else { return Ok(0) };
        let expr = self.expr(written)?;
        let value = match self.constant(expr) {
            Some(Constant::Int(value)) => value,
            Some(Constant::Float(value)) => value as i64,
            None => return self.not_constant(expr, "an attribute's argument"),
        };
        u32::try_from(value).or_else(|_| {
            self.error(
                Rule::HlslAttribute,
                written.span,
                format!("expected a number from 0 to {}, found {value}", u32::MAX),
            )
        })
    }

    fn attribute_text(&mut self, mut written: &ast::Expr<'a>) -> Checked<Name> {
        while let ast::ExprKind::Parenthesized(inner) = written.kind {
            written = inner;
        }
        match written.kind {
            ast::ExprKind::String(text) => Ok(text.into()),
            _ => self.error(Rule::HlslAttribute, written.span, "expected a string in quotes"),
        }
    }

    fn clip_plane(&mut self, written: &ast::Expr<'a>) -> Checked<ExprId> {
        let plane = self.expr(written)?;
        let is_float4 = self.program[self.type_of(plane)] == Type::Vector(Scalar::Float, 4);
        match self.program[self.root(plane)].kind {
            ExprKind::Global(_) | ExprKind::Contents(_) if is_float4 => Ok(plane),
            _ => self.error(Rule::HlslAttribute, written.span, "a clip plane is a `float4` in a global variable"),
        }
    }
}
