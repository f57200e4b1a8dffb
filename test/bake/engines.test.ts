import { mergeGodotSettings } from '../../src/bake/engines/godot.js';
import { godotSettingsAt } from '../../src/cli/godot-settings.js';
import { folderWith } from '../node/temporary-folder.js';
import { bakeAndRead, dressed, runAt } from './fixtures.js';

const pipes = [
  dressed({ name: 'long', diameter: 0.028, path: [[0, 1, -3], [120, 1, -3]], supports: 'none' }), // prettier-ignore
  dressed({ name: 'glowing', preset: 'sci-fi-conduit', path: [[0, 1, -5], [60, 1, -5]], collision: true }), // prettier-ignore
  dressed({ name: 'red', preset: 'fire-water', path: runAt() }),
];
const textOf = (files, ending) => Buffer.from(files.find(({ name }) => name.endsWith(ending)).bytes).toString();
const namesOf = (nodes, pattern) => nodes.map(({ name }) => name).filter((name) => pattern.test(name));

test.each(['godot', 'unity', 'unreal'])(
  '%s gets lightmap UVs, colliders, and UVs that half floats hold',
  async (engine) => {
    const { nodes } = await bakeAndRead(pipes, { engine });
    expect(nodes.length).toBeGreaterThan(1);
    for (const { uvs, lightmapUvs } of nodes[0].primitives) {
      expect(lightmapUvs).toBeDefined();
      expect(uvs.reduce((most, value) => Math.max(most, Math.abs(value)))).toBeLessThanOrEqual(2);
    }
  },
);

test('Godot gets one body for each mesh, and settings that name its script', async () => {
  const { nodes, files } = await bakeAndRead(pipes, { engine: 'godot', chunk: 64, lods: true }, { fileName: 'a hall' });
  expect(namesOf(nodes, /-colonly$/).length).toBeLessThanOrEqual(namesOf(nodes, /_LOD0$/).length);
  expect(files.map(({ name }) => name)).toEqual(['a hall.glb', 'a hall.glb.import', 'a_hall_import.gd']);
  expect(textOf(files, '.import')).toContain('force_disable_compression=true\nimport_script/path="a_hall_import.gd"');
  expect(textOf(files, '.gd')).toContain('LIGHTMAP_SIZE = 1024');
});

test("Godot's own settings keep their id and the user's choices", async () => {
  const fresh = textOf((await bakeAndRead([pipes[2]], { engine: 'godot' })).files, '.import');
  const old = '[remap]\nuid="uid://abc"\n[params]\nnodes/root_scale=2.0\nmeshes/force_disable_compression=false\nimport_script/path=""\n'; // prettier-ignore
  const merged = mergeGodotSettings(old, fresh);
  expect(merged).toBe('[remap]\nuid="uid://abc"\n[params]\nmeshes/force_disable_compression=true\nimport_script/path="plant_import.gd"\nnodes/root_scale=2.0\n'); // prettier-ignore
  const own = old.replace('path=""', 'path="res://mine.gd"');
  expect([merged, own].map((text) => mergeGodotSettings(text, fresh))).toEqual([merged, own]);
});

test("inside a Godot project, the script is named from that project's root", async () => {
  const at = folderWith({ 'game/project.godot': '' });
  const scriptAt = async (path) =>
    /path="(.*)"/.exec(
      (await godotSettingsAt(at(path), Buffer.from('[params]\nimport_script/path="a.gd"\n'))).bytes,
    )[1];
  const paths = ['game/a.glb.import', 'game/art/$& pipes/a.glb.import', 'elsewhere/a.glb.import'];
  expect(await Promise.all(paths.map(scriptAt))).toEqual(['res://a.gd', 'res://art/$& pipes/a.gd', 'a.gd']);
});

test("Unity's script finds every collider by its name, and has a valid class name", async () => {
  const { nodes, files } = await bakeAndRead(pipes, { engine: 'unity', meshPerPipe: true }, { fileName: '1 Süd' });
  const script = textOf(files, '.cs');
  expect(script).toMatch(/class \w+ : AssetPostprocessor/);
  expect(namesOf(nodes, new RegExp(/@"(.*)"/.exec(script)[1]))).toEqual(
    nodes.filter(({ primitives }) => primitives[0].material.getAlpha() === 0).map(({ name }) => name),
  );
});

test('each Unreal collider names a mesh, and the script sets up lightmaps', async () => {
  const { nodes, files } = await bakeAndRead(pipes, { engine: 'unreal', chunk: 64, lods: true });
  const owners = new Set(namesOf(nodes, /^UCX_/).map((name) => name.replace(/^UCX_(.*)_\d+$/, '$1')));
  expect(namesOf(nodes, /^SM_.*_LOD0$/)).toEqual(expect.arrayContaining([...owners]));
  expect(textOf(files, '.py')).toContain('"plant.glb"');
  expect(textOf(files, '.py')).toMatch(/^LIGHTMAP_SIZE = 1024$[^]*^MERGED_MESHES = \["SM_plant_x/m);
  expect((await bakeAndRead([pipes[2]], { engine: 'unreal', lightmapUvs: false })).files).toHaveLength(1);
});
