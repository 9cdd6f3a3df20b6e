//! Disjoint sets of numbered items (union-find).

/// Each set is named by its lowest item, so a set keeps its name while later items join it.
#[derive(Clone, Debug, Default)]
pub struct DisjointSets(Vec<u32>);

impl DisjointSets {
    pub fn new(items: usize) -> Self {
        Self((0..items as u32).collect())
    }

    /// Adds the next item, in a set of its own.
    pub fn push(&mut self) {
        self.0.push(self.0.len() as u32);
    }

    /// The name of the set that `item` is in. Many threads can ask at once.
    pub fn find(&self, mut item: u32) -> u32 {
        while self.0[item as usize] != item {
            item = self.0[item as usize];
        }
        item
    }

    pub fn join(&mut self, a: u32, b: u32) {
        let root = self.find(a).min(self.find(b));
        for mut item in [a, b] {
            while item != root {
                let parent = std::mem::replace(&mut self.0[item as usize], root);
                item = if parent == item { root } else { parent };
            }
        }
    }

    /// Points every item straight at its set's name, which makes [`Self::find`] quick.
    pub fn flatten(&mut self) {
        for item in 0..self.0.len() {
            self.0[item] = self.0[self.0[item] as usize];
        }
    }
}
