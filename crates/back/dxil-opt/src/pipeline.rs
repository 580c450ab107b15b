//! The passes, in their order.

use dxil_base::Messages;
use dxil_ssa::Module;

use crate::Options;
use crate::copy::Promotion;
use crate::limits::MAX_ROUNDS;
use crate::passes::{
    accesses, bounds, branches, common, constants, copies, dead_code, exits, factors, handles, inline, invariants,
    leftovers, legality, merges, non_uniform, precise, rebuild, selects, symbols, tables, threading, unread, vectors,
};
use crate::unit::Unit;

/// Optimises every function, and reports what keeps the module from being legal DXIL.
///
/// Unless there is an error, no marker, dead code or unused internal symbol is left, and each handle names its resource.
pub fn optimise(module: &mut Module, options: &Options, messages: &mut Messages) {
    let errors = messages.error_count();
    module.resources_may_alias |= options.resources_may_alias;
    for_each_function(module, options, messages, |unit| {
        unit.run(precise::spread);
        unit.run(non_uniform::spread);
    });
    inline::run(module, messages);
    if messages.error_count() > errors {
        return;
    }
    symbols::remove_unused(module);
    symbols::find_constants(module);
    for_each_function(module, options, messages, optimise_function);
    symbols::remove_unused(module);
}

fn optimise_function(unit: &mut Unit) {
    let errors = unit.messages.error_count();
    unit.run(dead_code::remove);
    unit.run(exits::keep_in_loops);
    settle(unit);
    if unit.options.level > 0 {
        unit.run(constants::propagate);
        unit.run(copies::read_originals);
        unit.run(bounds::fix_only_elements);
        unit.run(accesses::remove_redundant);
        unit.run(unread::remove_stores);
        unit.run(common::hoist);
        unit.run(selects::flatten);
        unit.run(invariants::hoist);
        unit.run(merges::compute);
        unit.run(dead_code::remove);
        unit.run(factors::rearrange);
        settle(unit);
    }
    unit.run(legality::check_loops);
    if unit.messages.error_count() > errors {
        return;
    }
    if unit.run(handles::resolve) {
        settle(unit);
    }
    unit.run(legality::check_offsets);
    if unit.options.level > 0 {
        unit.run(threading::thread);
    }
    unit.run(branches::simplify);
    unit.run(vectors::form);
}

/// Copies the function until that makes nothing more constant, which mostly takes one round.
fn settle(unit: &mut Unit) {
    for round in 0..MAX_ROUNDS {
        unit.run(bounds::remove_accesses_outside);
        let promotion = Promotion::find(unit);
        let is_worthwhile = round == 0
            || promotion.is_some()
            || unit.options.level > 0 && unit.run(tables::hoist)
            || rebuild::has_constants_to_fold(&unit.body);
        if !is_worthwhile {
            return;
        }
        unit.run(leftovers::make_scalar);
        unit.run(|unit| rebuild::run(unit, promotion.as_ref()));
        unit.run(dead_code::remove);
    }
}

fn for_each_function(module: &mut Module, options: &Options, messages: &mut Messages, work: impl Fn(&mut Unit)) {
    let private_globals = &symbols::private_globals(module, options);
    for function in module.functions.ids() {
        let Some(body) = module.functions[function].body.take() else { continue };
        let mut unit = Unit { module, function, body, options, messages, private_globals };
        work(&mut unit);
        module.functions[function].body = Some(unit.body);
    }
}
