//! Symbol tables, and the rule that no two symbols or structs share a name.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::Parser;
use super::stream::Stream;
use crate::bitcode::codes::name;
use crate::bitcode::error::Result;
use crate::{Module, Symbol, Text, Value};

/// A set within which names are unique.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Space {
    Structs,
    Symbols,
    NamedMetadata,
}

#[derive(Debug, Default)]
pub(super) struct Table {
    hasher: RandomState,
    /// Each name's hash, space and text, and the index of what it names.
    owners: HashTable<(u64, Space, Text, u32)>,
    last_suffix: u32,
}

impl Table {
    pub(super) fn clear(&mut self) {
        self.owners.clear();
        self.last_suffix = 0;
    }

    /// The index that already has the name. If none has, `index` gets it.
    pub(super) fn insert(&mut self, module: &Module, space: Space, name: Text, index: usize) -> Option<usize> {
        let hash = self.hasher.hash_one(&module[name]);
        let found = self.owners.find(hash, |entry| entry.1 == space && module[entry.2] == module[name]);
        let owner = found.map(|entry| entry.3 as usize);
        if owner.is_none() {
            self.owners.insert_unique(hash, (hash, space, name, index as u32), |entry| entry.0);
        }
        owner
    }
}

impl Parser<'_> {
    /// Gives `index` the name, with a number after it if it is taken. Returns that name, and who had the plain one.
    pub(super) fn claim_name(&mut self, space: Space, name: Text, index: usize) -> (Text, Option<usize>) {
        let table = &mut self.tables.names;
        let namesake = if name.is_empty() { None } else { table.insert(self.module, space, name, index) };
        let (mut unique, mut is_taken) = (name, namesake.is_some_and(|owner| owner != index));
        while is_taken {
            if unique != name {
                self.module.pools.bytes.truncate(unique.indices().start);
            }
            table.last_suffix += 1;
            let suffixed = [&self.module[name], format!(".{}", table.last_suffix).as_bytes()].concat();
            unique = self.module.add_text(suffixed);
            is_taken = table.insert(self.module, space, unique, index).is_some();
        }
        (unique, namesake)
    }

    pub(super) fn names_block(&mut self, stream: &mut Stream) -> Result {
        while let Some(start) = stream.flat_entry()? {
            let (number, value, mut name) =
                match stream.text_record(start, name::VALUE, &mut self.module.pools.bytes)? {
                    Some(([number], name)) => (number, self.defined_value(number)?.value, name),
                    None => {
                        let mut record = stream.record(start)?;
                        let (number, value) = match record.code {
                            name::VALUE => record.next().and_then(|it| Ok((it, self.defined_value(it)?.value)))?,
                            name::BLOCK => record.next().and_then(|it| Ok((it, self.label(it)?)))?,
                            _ => continue,
                        };
                        (number, value, record.text(self.module))
                    }
                };
            if !value.is_constant() {
                self.module.local_names.push((value, name));
                continue;
            }
            (name, _) = self.claim_name(Space::Symbols, name, number as usize);
            if let Some(symbol) = symbol_mut(self.module, value) {
                symbol.name = name;
            }
        }
        Ok(())
    }
}

fn symbol_mut(module: &mut Module, value: Value) -> Option<&mut Symbol> {
    match value {
        Value::Global(id) => Some(&mut module[id].symbol),
        Value::Function(id) => Some(&mut module[id].symbol),
        Value::Alias(id) => Some(&mut module[id].symbol),
        _ => None,
    }
}
