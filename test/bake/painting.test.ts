import { deserialize, serialize } from 'node:v8';
import { inflateSync } from 'node:zlib';
import { decode } from 'fast-png';
import { bake } from '../../src/bake/bake.js';
import { EXPORTERS } from '../../src/bake/exporters/index.js';
import { likelySheets } from '../../src/bake/likely-sheets.js';
import { toPng } from '../../src/bake/portable-png.js';
import { mapsOf, pickChannels } from '../../src/bake/textures.js';
import { bandKey, bandsOf } from '../../src/look/bands.js';
import { buildTrimSheet } from '../../src/look/trim-sheet.js';
import { BandPainter, NODE_PAINTER } from '../../src/node/band-painter.js';
import { compressPart, joinPng } from '../../src/node/png.js';
import { BUILT_IN_ASSETS } from '../../src/parts/asset-library.js';
import { resolveBakeOptions } from '../../src/project/bake-settings.js';
import { emptyProject } from '../../src/project/project.js';
import { dressed, runAt } from './fixtures.js';

const specs = [
  { preset: 'sci-fi-conduit', labelEvery: 4 },
  { preset: 'fire-water' },
  { style: 'rusted', diameter: 0.3 },
  { style: 'painted', insulated: true },
].map((spec, i) => ({ name: `${i}`, path: runAt(2 * i), ...spec }));
const pipes = specs.map(dressed);
const sheetsAt = (textureSize) =>
  buildTrimSheet(pipes.map(({ dressing }) => dressing.pieces), BUILT_IN_ASSETS, { textureSize }).materials; // prettier-ignore
const guess = (options) => likelySheets({ ...emptyProject(), pipes: specs }, resolveBakeOptions(options));

function compressedData(png) {
  const [file, data] = [Buffer.from(png), []];
  for (let at = 8; at < file.length; at += file.readUInt32BE(at) + 12) {
    if (file.toString('latin1', at + 4, at + 8) === 'IDAT') data.push(file.subarray(at + 8, at + 8 + file.readUInt32BE(at))); // prettier-ignore
  }
  return Buffer.concat(data);
}

test.each([[[0, 1, 2]], [[1]]])('both PNG encoders write the channels %j', async (channels) => {
  const picture = () => ({ width: 5, height: 3, pixels: Uint8Array.from({ length: 60 }, (_, i) => 37 * i * i + 1) });
  const expected = picture().pixels.filter((_, i) => channels.includes(i % 4));
  const inNode = async (hasShades) => joinPng([await compressPart(picture(), channels, hasShades)]);
  for (const png of [toPng(picture(), channels), ...(await Promise.all([false, true].map(inNode)))]) {
    expect(decode(png, { checkCrc: true })).toMatchObject({ width: 5, height: 3, data: expected });
  }
});

test.each([
  ['glb', 4096],
  ['obj', 1024],
  ['glb', 512],
  ['glb', 64],
])('bands join into the %s files of the whole sheets, at a size of %i', async (format, size) => {
  const [sheets, { maps }] = [sheetsAt(size), EXPORTERS[format]];
  const files = await NODE_PAINTER.paint(sheets.map(({ layout }) => layout), maps); // prettier-ignore
  sheets.forEach((sheet, i) => {
    for (const [name, picture, channels] of mapsOf(sheet.paint(), maps)) {
      // Inflating checks the joined checksum too.
      inflateSync(compressedData(files[i].get(name)));
      const bytes = Buffer.from(decode(files[i].get(name)).data);
      expect([name, bytes.equals(pickChannels(picture, channels))]).toEqual([name, true]);
    }
  });
});

test('the strips that are expected from the settings are those that the bake needs', () => {
  const keysOf = (sheets) => sheets.flatMap(bandsOf).filter(({ tiles }) => tiles.length > 0).map(bandKey); // prettier-ignore
  const expected = keysOf(guess());
  expect(expected).toHaveLength(specs.length);
  expect(keysOf(sheetsAt(4096).map(({ layout }) => layout))).toEqual(expect.arrayContaining(expected));
  expect([guess({ textures: false }), guess({ materialSlots: true })]).toEqual([[], []]);
});

test('most of the fittings’ tiles that are expected from the settings are needed', () => {
  const needed = new Set(sheetsAt(4096).flatMap(({ layout }) => layout.tiles.map(({ key }) => key)));
  const expected = guess().flatMap(({ unplaced = [] }) => unplaced);
  expect(expected.filter(({ key }) => needed.has(key)).length).toBeGreaterThan(Math.max(8, expected.length / 2));
});

test('a painter on another thread gives the same bytes, whatever it painted ahead', async () => {
  const job = { name: 'plant', pipes, options: { textureSize: 512 } };
  const posted = (sheets) => deserialize(serialize(sheets));
  const here = Buffer.from((await bake(job, { painter: NODE_PAINTER })).files[0].bytes);
  for (const options of [job.options, { textureSize: 1024, detail: 'low' }]) {
    const there = new BandPainter();
    await there.paintAhead(posted(guess(options)), EXPORTERS.glb.maps);
    const painter = {
      paint: (sheets, maps) => there.paint(posted(sheets), maps),
      paintAhead: (sheets, maps) => there.paintAhead(posted(sheets), maps),
    };
    expect(here.equals((await bake(job, { painter })).files[0].bytes)).toBe(true);
  }
});
