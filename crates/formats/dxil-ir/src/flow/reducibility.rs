//! Whether every cycle has a single way in.

use super::{FlowGraph, Node};
use crate::BlockId;

impl FlowGraph {
    /// A block of a cycle that can be entered at more than one block, if DXC finds such a cycle.
    ///
    /// Edges from unreachable code into reachable code do not count. A cycle within unreachable code does, if it
    /// is irreducible wherever one enters it; the block is then in that cycle or after it.
    pub fn irreducible_block(&self) -> Option<BlockId> {
        self.second_entry().or_else(|| self.unreachable_tangle()).map(|node| self.block(node))
    }

    /// The target of an edge that closes a cycle although the target does not dominate its source.
    fn second_entry(&self) -> Option<Node> {
        if !self.dominators.has_cycle() {
            return None;
        }
        let mut passed = vec![false; self.blocks.len()];
        self.dominators.postorder().iter().rev().find_map(|&node| {
            passed[node as usize] = true;
            let enters_sideways = |&target: &Node| passed[target as usize] && !self.dominators.dominates(target, node);
            self.successors.of(node).iter().copied().find(enters_sideways)
        })
    }

    /// Unreachable code has no entry, and so no dominators. It is collapsed instead, and must vanish.
    fn unreachable_tangle(&self) -> Option<Node> {
        if self.dominators.postorder().len() == self.blocks.len() {
            return None;
        }
        let nodes = self.successors.nodes();
        let mut regions = Regions {
            owners: nodes.clone().map(|node| if self.dominators.reaches(node) { GONE } else { node }).collect(),
            sources: nodes.clone().map(|node| self.predecessors.of(node).to_vec()).collect(),
            targets: nodes.clone().map(|node| self.successors.of(node).to_vec()).collect(),
            pending: nodes.clone().collect(),
        };
        while let Some(node) = regions.pending.pop() {
            regions.collapse(node);
        }
        nodes.into_iter().find(|&node| regions.owners[node as usize] == node)
    }
}

const GONE: Node = Node::MAX;

/// Blocks merged into regions, each named by the block through which it is entered.
struct Regions {
    /// Leads from each block towards its region's name, or to [`GONE`].
    owners: Vec<Node>,
    sources: Vec<Vec<Node>>,
    targets: Vec<Vec<Node>>,
    pending: Vec<Node>,
}

impl Regions {
    fn region(&mut self, mut node: Node) -> Node {
        while let Some(&owner) = self.owners.get(node as usize).filter(|&&owner| owner != node) {
            let above = self.owners.get(owner as usize).copied().unwrap_or(GONE);
            self.owners[node as usize] = above;
            node = above;
        }
        node
    }

    /// Drops a region that no other leads to, and merges one that a single other leads to into that one.
    fn collapse(&mut self, node: Node) {
        if self.owners[node as usize] != node {
            return;
        }
        let mut only = GONE;
        while let Some(source) = self.sources[node as usize].pop() {
            let source = self.region(source);
            if source == node || source == GONE || source == only {
                continue;
            }
            if only != GONE {
                self.sources[node as usize].extend([only, source]);
                return;
            }
            only = source;
        }
        self.owners[node as usize] = only;
        let mut targets = std::mem::take(&mut self.targets[node as usize]);
        if let Some(merged) = self.targets.get_mut(only as usize) {
            // Only a block that both regions lead to loses a source, so the shorter list names them all.
            if targets.len() > merged.len() {
                std::mem::swap(&mut targets, merged);
            }
            merged.extend(&targets);
            self.pending.push(only);
        }
        self.pending.extend(targets);
    }
}
