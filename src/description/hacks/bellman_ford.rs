//! A graph on which Bellman–Ford with a queue, also called SPFA, takes quadratic time.
//!
//! A path of light edges starts at the first vertex. Each of its vertices has an edge to a *hub*, and
//! the later ones give the hub a shorter distance. All other vertices hang on the hub, so they are
//! visited again for each step of the path. Every edge leads to a higher vertex, and none occurs
//! twice, so most kinds of graph allow this.

use rand::seq::SliceRandom;

use crate::description::draw::Rng;
use crate::description::expr::FieldId;
use crate::description::values::Values;

/// Replaces the ends of all edges, which are the two fields before `weight`. Returns the weights.
pub fn rewire(
    values: &mut Values,
    weight: FieldId,
    (low, high): (i64, i64),
    rng: &mut Rng,
) -> Option<Vec<i64>> {
    let (first, last) = values.bounds(&values.schema.fields[weight - 1]);
    let (vertices, count) = (last - first + 1, values.columns[weight].values.len());
    let light = low.max(1);
    let spare_edges = count as i64 - (vertices - 1);
    let hub = (vertices / 2)
        .min(spare_edges + 1)
        .min((high - low) / (light + 1));
    if hub < 2 {
        return None;
    }
    let path = (0..hub).flat_map(|step| {
        let onward = (step + 1 < hub).then_some((step, step + 1, light));
        let to_hub = (step, hub, low + (hub - step) * (light + 1));
        [to_hub].into_iter().chain(onward)
    });
    let leaves = (hub + 1..vertices).map(|leaf| (hub, leaf, light));
    let among_leaves = (1..vertices - hub)
        .flat_map(|gap| (hub + 1..vertices - gap).map(move |leaf| (leaf, leaf + gap, high)));
    let from_path = (0..hub).flat_map(|step| (hub + 1..vertices).map(move |to| (step, to, high)));
    let edges = path.chain(leaves).chain(among_leaves).chain(from_path);
    let mut edges: Vec<(i64, i64, i64)> = edges.take(count).collect();
    if edges.len() < count {
        return None;
    }
    // If edges go both ways, the hub must not put the path into the queue in its own order.
    edges.shuffle(rng);
    values.columns[weight - 2].values = edges.iter().map(|edge| first + edge.0).collect();
    values.columns[weight - 1].values = edges.iter().map(|edge| first + edge.1).collect();
    Some(edges.iter().map(|edge| edge.2).collect())
}
