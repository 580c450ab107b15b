//! The result and parameters of a function.

use std::fmt::Write;

use super::Declared;
use crate::check::prelude::*;

impl<'a> Checker<'a> {
    /// All of a function but its body, as a member of the current scope.
    pub(in crate::check) fn signature(&mut self, written: &ast::Function<'a>) -> Checked<Function> {
        let name = written.path.last.name;
        if written.is_const {
            return self
                .report(Rule::HlslDeclaration, name.span, "a method cannot be `const`")
                .help("remove the keyword: any method can be called on a constant")
                .fail();
        }
        let modifiers = self.modifiers(&written.result, Declared::Function);
        let result = self.result_type(&written.result);
        let mut parameters = Vec::with_capacity(written.parameters.len());
        parameters.extend(written.parameters.iter().filter_map(|parameter| self.parameter(parameter).ok()));
        let (modifiers, result) = (modifiers?, result?);
        if parameters.len() < written.parameters.len() {
            return Err(Reported);
        }
        let attributes = self.attributes(written.attributes);
        let may_stay_a_call = modifiers.contains(Modifiers::EXPORT)
            || attributes.iter().any(|(attribute, _)| *attribute == Attribute::NoInline);
        if let Some(shared) = parameters.iter().find(|it| may_stay_a_call && it.direction == Direction::Reference) {
            let text =
                "a function with a `groupshared` parameter must be inlined, so it cannot be `export` or `[noinline]`";
            self.report(Rule::HlslModifier, self.program[shared.local].span, text);
        }
        let owner = self.owner().filter(|_| !modifiers.contains(Modifiers::STATIC));
        Ok(Function {
            this: owner.map(|owner| self.records[owner.index()].ty),
            parameters,
            semantic: self.semantic(written.annotations, "a function")?,
            modifiers,
            attributes,
            ..self.bare_function(name, result)
        })
    }

    /// A function of the current scope with no more than a name and a result.
    pub(in crate::check) fn bare_function(&mut self, name: ast::Name, result: TypeId) -> Function {
        Function {
            name: self.name(name.symbol),
            path: self.scopes.path(self.context.scope),
            span: name.span,
            template_arguments: Vec::new(),
            this: None,
            parameters: Vec::new(),
            result,
            semantic: None,
            modifiers: Modifiers::empty(),
            attributes: Vec::new(),
            body: None,
            callees: Vec::new(),
            is_defined_apart: false,
            writes_this: false,
        }
    }

    fn result_type(&mut self, written: &ast::Type<'a>) -> Checked<TypeId> {
        if let ast::TypeKind::Record(ast::Record { members: Some(_), .. }) | ast::TypeKind::Enum(_) = written.kind {
            return self
                .report(Rule::HlslDeclaration, written.span, "a type cannot be defined in a function's result")
                .help("is a `;` missing after its `}`?")
                .fail();
        }
        let ty = self.resolve_type(written)?;
        self.refuse_global_only(ty, written.span)?;
        self.refuse_interface(ty, written.span)?;
        self.warn_of_promotion(ty, written.span);
        if let Type::Array(_, None) = self.program[ty] {
            return self.error(Rule::HlslType, written.span, "an array that is returned needs a size");
        }
        Ok(self.oriented(ty, written.pack_matrix))
    }

    pub(in crate::check) fn parameter(&mut self, written: &ast::Parameter<'a>) -> Checked<Parameter> {
        use ast::Modifiers as M;
        let (declarator, keywords, span) = (&written.declarator, written.ty.modifiers, written.ty.span);
        let mut modifiers = self.modifiers(&written.ty, Declared::Parameter)?;
        let base = self.written_type(&written.ty)?;
        modifiers.set(Modifiers::CONST, base.is_const);
        let ty = self.array_of(base.ty, declarator.dimensions)?;
        let ty = self.oriented(ty, written.ty.pack_matrix);
        if ty == Types::VOID {
            return self.error(Rule::HlslType, span, "a parameter cannot be `void`");
        }
        self.refuse_global_only(ty, span)?;
        self.refuse_interface(ty, span)?;
        self.warn_of_promotion(ty, span);
        let direction = match (keywords.contains(M::IN), keywords.contains(M::OUT)) {
            _ if keywords.contains(M::GROUPSHARED) => Direction::Reference,
            (true, true) => Direction::InOut,
            (false, true) => Direction::Out,
            (_, false) => Direction::In,
        };
        if direction != Direction::InOut && self.program.types.object(ty).is_some_and(|object| object.kind.is_stream())
        {
            return self.error(Rule::HlslModifier, span, "a stream must be declared `inout`");
        }
        let default = declarator.initializer.map(|value| self.declare_default(value, ty)).transpose()?;
        let place = if declarator.name.symbol == Symbol::EMPTY { span } else { declarator.name.span };
        let local =
            Local { name: self.name(declarator.name.symbol), span: place, ty, modifiers, usage: Usage::default() };
        Ok(Parameter {
            local: self.program.locals.add(local),
            ty,
            direction,
            semantic: self.semantic(declarator.annotations, "a parameter")?,
            attributes: self.attributes(written.attributes),
            default,
        })
    }

    /// Whether two functions of one name are the same overload.
    pub(in crate::check) fn same_parameters(&self, one: &Function, other: &Function) -> bool {
        let types = &self.program.types;
        let key = |parameter: &Parameter| {
            (parameter.direction, types.plain(parameter.ty), types.qualifiers(parameter.ty).spelling)
        };
        one.parameters.iter().map(key).eq(other.parameters.iter().map(key))
    }

    /// A function as its declaration reads, in backquotes.
    #[cold]
    pub(in crate::check) fn show_function(&self, id: FunctionId) -> String {
        let (function, types) = (&self.program[id], &self.program.types);
        let mut text = format!(
            "`{}{}(",
            types.display_path(&function.path, &function.name),
            types.display_arguments(&function.template_arguments)
        );
        for (position, parameter) in function.parameters.iter().enumerate() {
            let direction = match parameter.direction {
                Direction::In => "",
                Direction::Out => "out ",
                Direction::InOut => "inout ",
                Direction::Reference => "groupshared ",
            };
            _ = write!(text, "{}{direction}{}", if position == 0 { "" } else { ", " }, types.display(parameter.ty));
        }
        text + ")`"
    }
}
