//! What instructions do besides giving a result.

use dxil_spec::{Effects, Op, ResourceClass};

use crate::{Body, Module, Opcode, Value};

impl Module {
    /// The effects of an instruction of `body`.
    #[inline]
    pub fn effects(&self, body: &Body, value: Value) -> Effects {
        self.effects_of(body, body[value].opcode, body.operands(value))
    }

    /// The effects that an instruction would have. Reading what nothing can write is none.
    pub(crate) fn effects_of(&self, body: &Body, opcode: Opcode, operands: &[Value]) -> Effects {
        match opcode {
            Opcode::Op(Op::TextureLoad | Op::BufferLoad | Op::RawBufferLoad | Op::RawBufferVectorLoad)
                if !self.resources_may_alias && self.is_read_only_view(body, operands[0]) =>
            {
                Effects::empty()
            }
            Opcode::Op(op) => op.effects(),
            Opcode::Load => match body[body.object_of(operands[0])].opcode {
                Opcode::Global(global) if self.globals[global].is_constant => Effects::empty(),
                _ => Effects::READS,
            },
            Opcode::Store => Effects::WRITES,
            Opcode::Atomic(_) | Opcode::CompareExchange => Effects::READS | Effects::WRITES,
            Opcode::Call(_) => Effects::all(),
            _ => Effects::empty(),
        }
    }

    fn is_read_only_view(&self, body: &Body, handle: Value) -> bool {
        match body[body.resolve(handle)].opcode {
            Opcode::Handle(resource) => self.interface.resources[resource].class == ResourceClass::Srv,
            Opcode::Annotate(properties) => properties.class() == Some(ResourceClass::Srv),
            _ => false,
        }
    }
}

impl Body {
    /// The variable, global or other pointer that an address was computed from.
    pub fn object_of(&self, mut pointer: Value) -> Value {
        loop {
            pointer = self.resolve(pointer);
            match self[pointer].opcode {
                Opcode::Address | Opcode::Cast(_) => pointer = self.operands(pointer)[0],
                _ => return pointer,
            }
        }
    }
}
