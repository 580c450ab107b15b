//! Declarations, in every scope.

mod annotations;
mod attributes;
mod defaults;
mod enums;
mod functions;
mod globals;
mod modifiers;
mod payloads;
mod records;
mod signatures;
mod variables;

pub(super) use defaults::DefaultValue;
pub(super) use functions::{FunctionState, Progress};
pub(super) use records::{RecordState, keyword_of};

use super::prelude::*;
use modifiers::Declared;

impl<'a> Checker<'a> {
    pub(super) fn declarations(&mut self, declarations: &[ast::Declaration<'a>]) {
        for declaration in declarations {
            if self.has_given_up() {
                return;
            }
            let result = self.declaration(declaration);
            self.recover(result);
        }
    }

    pub(super) fn declaration(&mut self, declaration: &ast::Declaration<'a>) -> Checked<()> {
        use ast::Declaration as D;
        match *declaration {
            D::Variables(variables) => self.variables(variables),
            D::Typedef(aliases) => self.typedef(aliases),
            D::Function(function) => self.function(function),
            D::Several(parts) => parts.iter().try_for_each(|part| self.declaration(part)),
            D::Template(template) => self.template(template),
            D::Buffer(buffer) => self.buffer(buffer),
            D::Namespace(namespace) => self.nested(1, namespace.name.span, |this| {
                this.namespace(namespace);
                Ok(())
            }),
            D::UsingNamespace(path) => {
                self.resolve_namespace(path).map(|scope| self.scopes.import(self.context.scope, scope))
            }
            D::Using(path) => self.using_declaration(path),
            D::StaticAssert(assertion) => self.static_assert(assertion),
        }
    }

    fn typedef(&mut self, aliases: &ast::Variables<'a>) -> Checked<()> {
        let base = self.written_type(&aliases.ty);
        let mut outcome = self.modifiers(&aliases.ty, Declared::Typedef).map(drop);
        for declarator in aliases.declarators {
            let entity = base.and_then(|base| {
                self.refuse_annotations(declarator.annotations, "a typedef")?;
                let mut ty = self.array_of(base.ty, declarator.dimensions)?;
                // A typedef keeps the pragma that is in force, but leaves the options to its uses.
                if aliases.ty.pack_matrix.is_some() && !base.is_dependent {
                    ty = self.oriented(ty, aliases.ty.pack_matrix);
                }
                if let Type::Struct(id) = self.program[ty]
                    && self.program.types[id].name.is_empty()
                {
                    self.program.types[id].name = self.name(declarator.name.symbol);
                }
                Ok(Entity::Type { ty, is_const: base.is_const })
            });
            self.declare(Space::Types, declarator.name, entity.unwrap_or(Entity::Failed));
            outcome = outcome.and(entity.map(drop));
        }
        outcome
    }

    fn static_assert(&mut self, assertion: &ast::StaticAssert<'a>) -> Checked<()> {
        let condition = self.expr(assertion.condition)?;
        let condition = self.condition(condition, "an assertion")?;
        if self.integer_value(condition, "the condition of an assertion")? != 0 {
            return Ok(());
        }
        let text = assertion
            .text
            .map_or_else(|| "the assertion fails".to_owned(), |text| format!("the assertion fails: {text}"));
        self.error(Rule::HlslStaticAssert, assertion.condition.span, text)
    }
}
