use dxil_spec::{Op, OpClass, OpProperties, Operand, OperandType, OverloadSource, Overloads, Version};

use crate::assert_unique;

#[test]
fn numbers_are_dense_in_both_tables() {
    let (experimental, core): (Vec<Op>, Vec<Op>) = Op::ALL.iter().partition(|op| op.is_experimental());
    assert_eq!((core.len(), experimental.len()), (312, 35));
    for (first, table) in [(0, core), (Op::EXPERIMENTAL_BIT, experimental)] {
        for (number, &op) in (first..).zip(&table) {
            assert_eq!((op.number(), Op::from_number(number)), (number, Some(op)));
        }
        assert_eq!(Op::from_number(first + table.len() as u32), None);
    }
    assert_eq!(Op::ALL.iter().filter(|op| op.is_reserved()).count(), 33);
}

#[test]
fn names_are_unique() {
    assert_unique(Op::ALL.iter().map(|op| op.name()));
    assert_unique(Operand::ALL.iter().map(|operand| operand.name()));
}

#[test]
fn classes_are_used_and_found_by_name() {
    for &class in OpClass::ALL {
        assert_eq!(OpClass::from_name(class.name()), Some(class));
        assert!(Op::ALL.iter().any(|op| op.class() == class), "{class:?}");
    }
}

#[test]
fn positions_count_the_opcode() {
    for &op in Op::ALL {
        assert_unique(op.operands().iter().map(|&(operand, _)| operand));
        for &operand in Operand::ALL {
            let index = op.operands().iter().position(|&(name, _)| name == operand);
            assert_eq!(op.position(operand), index.map(|index| index + 1));
        }
        assert!(op.immediates().iter().all(|&operand| op.position(operand).is_some()), "{op}");
    }
    assert_eq!(Op::TextureStore.position(Operand::Mask), Some(9));
}

#[test]
fn every_operation_on_a_handle_has_a_resource() {
    for &op in Op::ALL {
        let takes_handle = op.operands().iter().any(|&(_, ty)| ty == OperandType::Handle);
        assert_eq!(op.position(Operand::Resource).is_some(), takes_handle, "{op}");
    }
}

#[test]
fn every_overload_dimension_has_a_source() {
    for &op in Op::ALL {
        let dimensions = op.overloads().len();
        assert!((0..dimensions).all(|dimension| op.overload_source(dimension).is_some()), "{op}");
        assert_eq!(op.overload_source(dimensions), None);
    }
    assert_eq!(Op::Sample.overload_source(0), Some(OverloadSource::ResultField));
    assert_eq!(Op::IsNaN.overload_source(0), Some(OverloadSource::Parameter(1)));
    assert_eq!(Op::CalculateLod.overload_source(0), Some(OverloadSource::Parameter(3)));
    assert_eq!(Op::TraceRay.overload_source(0), Some(OverloadSource::Parameter(15)));
    assert_eq!(Op::QuadVote.overload_source(0), Some(OverloadSource::Fixed(OperandType::I1)));
    assert_eq!(Op::LinAlgMatrixStoreToMemory.overload_source(1), Some(OverloadSource::Pointee(2)));
}

#[test]
fn vector_overloads_are_apart_from_scalars() {
    assert_eq!(Op::FDot.overloads(), [Overloads::VECTOR_F16 | Overloads::VECTOR_F32]);
    assert_eq!(Op::Fma.overloads(), [Overloads::F64 | Overloads::VECTOR_F64]);
    assert_eq!(Op::Fma.overloads()[0].vector_elements(), Overloads::F64);
}

#[test]
fn translation_lowers_the_model() {
    assert_eq!(Op::AnnotateHandle.min_shader_model(), Version::new(6, 6));
    assert_eq!(Op::AnnotateHandle.min_translated_shader_model(), Version::new(6, 0));
    assert_eq!(Op::CreateHandleFromHeap.min_translated_shader_model(), Version::new(6, 6));
}

#[test]
fn derivatives_need_gradients() {
    assert!(Op::ALL.iter().all(|op| !op.is(OpProperties::DERIVATIVE) || op.is(OpProperties::GRADIENT)));
    assert!(Op::Sample.is(OpProperties::GRADIENT) && !Op::SampleLevel.is(OpProperties::GRADIENT));
}
