//! The facts of DXIL: operations, semantics, shader models, flags, resource kinds and rules.
