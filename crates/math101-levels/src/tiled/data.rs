//! A tile layer's cells: in CSV, an array, base64 with any compression, or `<tile>` elements.

use std::io::Read;

use base64::Engine;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use math101_collide::glam::IVec2;
use ruzstd::decoding::StreamingDecoder;

use crate::build::{Area, clusters};
use crate::document::{Node, whole_numbers};
use crate::error::{LevelError, Result};
use crate::limits::{Budget, MAX_CELL};
use crate::names::quoted;

/// The window that zstd's own levels 1 to 19 may ask for, however small the data is. The decoder
/// fills its window before it gives anything, so a larger one must be needed by the layer.
const USUAL_ZSTD_WINDOW: u64 = 8 << 20;

/// A multiple of four bytes.
const BLOCK: u64 = 1 << 16;

/// A layer's cells, still packed.
pub(super) struct Data<'t> {
    encoding: String,
    compression: String,
    /// Each makes one grid, from these chunks. A finite layer is one chunk.
    clusters: Vec<(Area, Vec<(Area, Node<'t>)>)>,
}

impl<'t> Data<'t> {
    /// `finite` is the map's area, unless the map is infinite.
    pub(super) fn read(layer: &Node<'t>, finite: Option<Area>, cells: &mut Budget) -> Result<Self> {
        let first = |node: &Node<'_>| {
            let number = |name: &str| Ok(node.integer(name, -MAX_CELL..=MAX_CELL)?.unwrap_or(0));
            Ok(IVec2::new(number("x")?, number("y")?))
        };
        // JSON has no node for the data: its fields are the layer's.
        let data = layer.element("data").unwrap_or_else(|| layer.clone());
        let mut chunks = Vec::new();
        for chunk in data.children(&["chunk"], "chunks")? {
            let chunk = chunk?;
            let first = first(layer)? + first(&chunk)?;
            chunks.push((Area::read(&chunk, ["width", "height"], first, [16; 2])?, chunk));
        }
        let has_cells = || {
            data.has("data") || data.element("tile").is_some() || !data.content().trim().is_empty()
        };
        if chunks.is_empty() && (finite.is_some() || has_cells()) {
            let size = finite.map_or([0; 2], |area| [area.columns, area.rows]);
            chunks
                .push((Area::read(layer, ["width", "height"], first(layer)?, size)?, data.clone()));
        }
        let mut kept = Vec::new();
        for (area, chunks) in clusters(&mut chunks) {
            cells.spend(area.count().max(chunks.iter().map(|chunk| chunk.0.count()).sum()))?;
            kept.push((area, chunks.to_vec()));
        }
        let [encoding, compression] =
            ["encoding", "compression"].map(|name| data.text(name).into());
        Ok(Self { encoding, compression, clusters: kept })
    }

    pub(super) fn areas(&self) -> impl Iterator<Item = Area> {
        self.clusters.iter().map(|cluster| cluster.0)
    }

    /// The gids of each cluster, row by row.
    pub(super) fn unpack(&self) -> impl Iterator<Item = Result<(Area, Vec<u32>)>> {
        self.clusters.iter().map(|(area, chunks)| {
            if let [(_, whole)] = &chunks[..] {
                return Ok((*area, self.gids(whole, area)?));
            }
            let mut all = vec![0; area.count() as usize];
            for (own, chunk) in chunks.iter().filter(|chunk| chunk.0.count() > 0) {
                let gids = self.gids(chunk, own)?;
                for (row, gids) in (0..).zip(gids.chunks(own.columns as usize)) {
                    let at = own.first - area.first + IVec2::new(0, row);
                    let start = area.index(at.x as u32, at.y as u32, false);
                    all[start..start + gids.len()].copy_from_slice(gids);
                }
            }
            Ok((*area, all))
        })
    }

    fn gids(&self, node: &Node<'_>, area: &Area) -> Result<Vec<u32>> {
        let (count, json) = (area.count() as usize, node.field("data"));
        let text = || json.map_or_else(|| node.content(), |json| json.text());
        let gids = match (json.and_then(|json| json.inside_array()), &*self.encoding) {
            (Some(numbers), _) => whole_numbers(numbers, count),
            (_, "csv") => whole_numbers(&text(), count),
            (_, "base64") => self.decode(&text(), count),
            (_, "") => {
                let tiles = node.children(&["tile"], "data")?.take(count + 1);
                tiles.map(|tile| Ok(tile?.bits("gid")?.unwrap_or(0))).collect()
            }
            (_, other) => Err(LevelError::malformed(format!(
                "the encoding is {}, but must be csv or base64",
                quoted(other)
            ))),
        };
        gids.and_then(|gids| area.checked(gids)).map_err(|error| node.locate(error))
    }

    /// Stops once there are more than `count`.
    fn decode(&self, text: &str, count: usize) -> Result<Vec<u32>> {
        let broken = |form: &str, error: &dyn std::fmt::Display| {
            LevelError::malformed(format!("the {form} data is broken: {error}"))
        };
        let packed = from_base64(text).map_err(|error| broken("base64", &error))?;
        let most = 4 * (count as u64 + 1);
        let reader: Box<dyn Read> = match &*self.compression {
            "" => Box::new(&packed[..]),
            "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
            "gzip" => Box::new(GzDecoder::new(&packed[..])),
            "zstd" => {
                let window = most.next_power_of_two().max(USUAL_ZSTD_WINDOW);
                let decoder = StreamingDecoder::new_with_max_window_size(&packed[..], window);
                Box::new(decoder.map_err(|error| broken("zstd", &error))?)
            }
            other => {
                let cause =
                    format!("the compression is {}, but must be zlib, gzip or zstd", quoted(other));
                return Err(LevelError::malformed(cause));
            }
        };
        // The size that the layer states is not trusted with more memory than the data can fill.
        let mut gids = Vec::with_capacity(count.min(packed.len() * 64));
        let (mut reader, mut block) = (reader.take(most), Vec::new());
        loop {
            block.clear();
            let length = reader.by_ref().take(BLOCK).read_to_end(&mut block);
            if length.map_err(|error| broken(&self.compression, &error))? == 0 {
                return Ok(gids);
            }
            gids.extend(block.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes)));
        }
    }
}

fn from_base64(text: &str) -> std::result::Result<Vec<u8>, base64::DecodeError> {
    #[cfg(target_arch = "x86_64")]
    let engine = base64::engine::Simd::standard(base64::engine::general_purpose::PAD_INDIFFERENT);
    #[cfg(not(target_arch = "x86_64"))]
    let engine = base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
    // Tiled writes one line, which needs no copy. Other tools may wrap it.
    let unwrapped = |_| engine.decode(text.split_ascii_whitespace().collect::<String>());
    engine.decode(text.trim()).or_else(unwrapped)
}
