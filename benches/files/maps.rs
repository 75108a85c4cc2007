//! Square maps of blocks and slopes, in each form that the editors save.

use std::io::Write;

use base64::prelude::*;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};

const BLOCK: u32 = 1;
const RISING: u32 = 2;
const FALLING: u32 = RISING | 1 << 31;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Scene {
    /// Runs of rock and of air, with a slope at each end of the rock.
    Caves,
    /// Each cell at random, which no branch predictor or compressor can learn.
    Noise,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Form {
    Csv,
    Base64,
    Zlib,
    Gzip,
    Zstd,
    Json,
    Ldtk,
}

impl Form {
    pub(crate) const ALL: [Self; 7] =
        [Self::Csv, Self::Base64, Self::Zlib, Self::Gzip, Self::Zstd, Self::Json, Self::Ldtk];

    pub(crate) const fn as_xml(self) -> Self {
        if matches!(self, Self::Json | Self::Ldtk) { Self::Csv } else { self }
    }
}

pub(crate) struct Map {
    side: u32,
    gids: Vec<u32>,
}

impl Map {
    pub(crate) fn new(scene: Scene, side: u32) -> Self {
        let (mut rng, mut gids, count) =
            (fastrand::Rng::with_seed(1), Vec::new(), (side * side) as usize);
        while gids.len() < count {
            match scene {
                Scene::Noise => gids.push([0, 0, 0, BLOCK, BLOCK, RISING, FALLING][rng.usize(..7)]),
                Scene::Caves => {
                    let (air, rock) = (vec![0; rng.usize(4..40)], vec![BLOCK; rng.usize(4..30)]);
                    gids.extend([air, vec![RISING], rock, vec![FALLING]].concat());
                }
            }
        }
        gids.truncate(count);
        Self { side, gids }
    }

    pub(crate) const fn cells(&self) -> usize {
        self.gids.len()
    }

    fn joined(&self, comma: &str, number: impl Fn(u32) -> u32) -> String {
        let row = |row: &[u32]| {
            row.iter().map(|&gid| number(gid).to_string()).collect::<Vec<_>>().join(comma)
        };
        self.gids.chunks(self.side as usize).map(row).collect::<Vec<_>>().join(",\n")
    }

    pub(crate) fn text(&self, form: Form) -> String {
        let bytes: Vec<u8> = self.gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
        let mut packed = Vec::new();
        let compression = match form {
            Form::Csv => return self.xml(r#"encoding="csv""#, &self.joined(",", |gid| gid)),
            Form::Json => return self.json(),
            Form::Ldtk => return self.ldtk(),
            Form::Base64 => {
                return self.xml(r#"encoding="base64""#, &BASE64_STANDARD.encode(bytes));
            }
            Form::Zlib => ZlibEncoder::new(&mut packed, Compression::default())
                .write_all(&bytes)
                .map(|()| "zlib"),
            Form::Gzip => GzEncoder::new(&mut packed, Compression::default())
                .write_all(&bytes)
                .map(|()| "gzip"),
            Form::Zstd => zstd::stream::copy_encode(&bytes[..], &mut packed, 0).map(|()| "zstd"),
        };
        let attributes = format!(r#"encoding="base64" compression="{}""#, compression.unwrap());
        self.xml(&attributes, &BASE64_STANDARD.encode(packed))
    }

    fn xml(&self, attributes: &str, data: &str) -> String {
        let side = self.side;
        format!(
            r#"<map version="1.10" orientation="orthogonal" width="{side}" height="{side}" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="rock" tilewidth="16" tileheight="16" tilecount="2" columns="2">
<image source="rock.png" width="32" height="16"/>
<tile id="0"><objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
<tile id="1"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 16,0 16,16"/></object></objectgroup></tile>
</tileset>
<layer id="1" name="ground" width="{side}" height="{side}"><data {attributes}>
{data}
</data></layer></map>"#
        )
    }

    fn json(&self) -> String {
        let (side, data) = (self.side, self.joined(", ", |gid| gid));
        format!(
            r#"{{"width": {side}, "height": {side}, "tilewidth": 16, "tileheight": 16,
"tilesets": [{{"firstgid": 1, "tilewidth": 16, "tileheight": 16, "tiles": [
{{"id": 0, "objectgroup": {{"objects": [{{"width": 16, "height": 16}}]}}}},
{{"id": 1, "objectgroup": {{"objects": [{{"polygon": [{{"x": 0, "y": 16}}, {{"x": 16, "y": 0}}, {{"x": 16, "y": 16}}]}}]}}}}]}}],
"layers": [{{"type": "tilelayer", "data": [{data}]}}]}}"#
        )
    }

    fn ldtk(&self) -> String {
        let (side, data) = (self.side, self.joined(",", |gid| gid.min(3)));
        format!(
            r#"{{"levels": [{{"layerInstances": [
{{"__type": "IntGrid", "__gridSize": 16, "__cWid": {side}, "__cHei": {side}, "intGridCsv": [{data}]}}]}}]}}"#
        )
    }
}
