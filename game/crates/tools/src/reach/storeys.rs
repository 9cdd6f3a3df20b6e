//! Cuts a map into storeys, so that no floor hides another, and draws each as seen from above.

use std::io::Cursor;

use glam::{DVec2, UVec2, Vec3Swizzles};
use image::{ImageFormat, Rgba, RgbaImage};

use super::{Cover, Reach, Tile};

/// A storey ends where the floors above it would hide this many of its columns.
const MAX_HIDDEN: usize = 24;

/// A floor this much higher than its neighbour gets a darker edge, in metres.
const EDGE: f64 = 0.3;

/// The plans of all storeys. X runs to the right, and Z down.
pub(super) struct Plans {
    /// The lowest X and Z.
    pub corner: DVec2,
    pub size: DVec2,
    pub storeys: Vec<Storey>,
}

pub(super) struct Storey {
    pub lowest: f64,
    pub highest: f64,
    /// One pixel for each column.
    pub png: Vec<u8>,
}

impl Plans {
    pub fn of(reach: &Reach) -> Self {
        let (mut tiles, cell) = (reach.tiles().collect::<Vec<_>>(), reach.report.resolution_m);
        tiles.sort_by(|a, b| a.center.y.total_cmp(&b.center.y));
        let start = reach.report.from.xz();
        let [low, high] = [DVec2::min, DVec2::max]
            .map(|pick| tiles.iter().map(|it| it.center.xz()).fold(start, pick));
        let pixel = |tile: &Tile| ((tile.center.xz() - low) / cell).round().as_uvec2();
        let size = ((high - low) / cell).round().as_uvec2() + 1;

        let (mut storeys, mut rest, mut below) =
            (Vec::new(), &tiles[..], RgbaImage::new(size.x, size.y));
        while !rest.is_empty() {
            let (own, above) = rest.split_at(storey_length(rest, size, pixel));
            // The lowest storey also shows what stands on it, in place of holes.
            let standing = if storeys.is_empty() { above } else { &[] };
            let png = draw(own, standing, &mut below, pixel);
            storeys.push(Storey {
                lowest: own[0].center.y,
                highest: own[own.len() - 1].center.y,
                png,
            });
            rest = above;
        }
        Self { corner: low - cell / 2.0, size: size.as_dvec2() * cell, storeys }
    }

    /// The storey that a height is on or above.
    pub fn storey_at(&self, height: f64) -> usize {
        self.storeys.iter().rposition(|it| it.lowest <= height + EDGE).unwrap_or(0)
    }
}

/// How many of the tiles, lowest first, make the next storey.
fn storey_length(tiles: &[Tile], size: UVec2, pixel: impl Fn(&Tile) -> UVec2) -> usize {
    let mut is_taken = vec![false; size.element_product() as usize];
    let mut hides = |tile: &Tile| {
        let at = pixel(tile);
        tile.is_whole && std::mem::replace(&mut is_taken[(at.y * size.x + at.x) as usize], true)
    };
    let Some(last) = (0..tiles.len()).filter(|&it| hides(&tiles[it])).nth(MAX_HIDDEN) else {
        return tiles.len();
    };
    tiles.partition_point(|it| it.center.y < tiles[last].center.y - EDGE).max(1)
}

/// Draws the tiles over a faint picture of the storeys below, and then adds them to that.
/// The lowest of `standing` fills each column that they leave empty.
fn draw(
    tiles: &[Tile],
    standing: &[Tile],
    below: &mut RgbaImage,
    pixel: impl Fn(&Tile) -> UVec2,
) -> Vec<u8> {
    let (mut plan, width) = (below.clone(), below.width());
    let mut heights = vec![f64::NAN; below.len() / 4];
    let index = |at: UVec2| (at.y * width + at.x) as usize;
    // Where a little is hidden, floor that was reached is what shows.
    let is_reached = |tile: &&Tile| tile.cover != Cover::NotReached;
    let own = || tiles.iter().filter(|it| !is_reached(it)).chain(tiles.iter().filter(is_reached));
    own().for_each(|tile| heights[index(pixel(tile))] = tile.center.y);
    let fills = |tile: &&Tile| {
        let height = &mut heights[index(pixel(tile))];
        height.is_nan().then(|| *height = tile.center.y).is_some()
    };
    let filling: Vec<_> = standing.iter().filter(fills).collect();
    for tile in own().chain(filling) {
        let at = pixel(tile);
        let beside = [
            at.saturating_sub(UVec2::X),
            at.saturating_sub(UVec2::Y),
            at + UVec2::X,
            at + UVec2::Y,
        ];
        let is_edge = beside.iter().any(|&it| {
            it.x < width && heights.get(index(it)).is_some_and(|it| tile.center.y - it > EDGE)
        });
        let [r, g, b] = tile.cover.color().map(|it| if is_edge { it / 5 * 4 } else { it });
        plan.put_pixel(at.x, at.y, Rgba([r, g, b, 255]));
        below.put_pixel(at.x, at.y, Rgba([128, 136, 148, 36]));
    }
    let mut png = Cursor::new(Vec::new());
    plan.write_to(&mut png, ImageFormat::Png).expect("a picture can be written to memory");
    png.into_inner()
}
