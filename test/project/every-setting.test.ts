import fc from 'fast-check';
import * as z from 'zod';
import { validateBytes } from 'gltf-validator';
import { readFileSync } from 'node:fs';
import { bake } from '../../src/bake/bake.js';
import { finish } from '../../src/math/steps.js';
import { loadProject } from '../../src/node/load-project.js';
import { InputError } from '../../src/project/input-error.js';
import { formatProject, parseProject } from '../../src/project/parse-project.js';
import { projectSchema } from '../../src/project/project.js';
import { routerFor } from '../support/routing.js';

// Every later version must open this file. Add each new setting to it, and change nothing that it has.
const FILE = 'test/project/every-setting.json';
const written = JSON.parse(readFileSync(FILE, 'utf8'));

/** The paths of the keys that a JSON Schema allows and that none of the values has. */
function unusedKeys(schema, values, path = '') {
  const objects = values.filter((value) => typeof value === 'object');
  const inside = [schema.items, schema.additionalProperties].filter(Boolean);
  return [
    ...(schema.anyOf ?? schema.oneOf ?? []).flatMap((choice) => unusedKeys(choice, values, path)),
    ...inside.flatMap((item) => unusedKeys(item, objects.flatMap(Object.values), `${path}[]`)),
    ...Object.entries(schema.properties ?? {}).flatMap(([key, property]) => {
      const given = objects.filter((object) => key in object).map((object) => object[key]);
      return given.length === 0 ? [`${path}.${key}`] : unusedKeys(property, given, `${path}.${key}`);
    }),
  ];
}

test('the file uses every key of the schema', () => {
  const schema = z.toJSONSchema(projectSchema);
  expect(unusedKeys(schema, [written])).toEqual([]);
  expect(unusedKeys(schema, [{ ...written, presets: { bare: {} } }])).toContain('.presets[].wear');
});

test('it opens whole, routes and bakes', async () => {
  const { project, meshes } = await loadProject(FILE);
  expect(project).toEqual(written);
  expect(meshes.filter(({ level }) => level === 1).map(({ name, tag, type }) => [name, tag, type])).toEqual([
    ['Floor', undefined, 'static'],
    ['Partition', 'PipeWall', 'static'],
    ['Fog', 'PipeIgnore', 'static'],
    ['Crate', undefined, 'props'],
  ]);

  const plant = routerFor(meshes);
  const pipes = finish(plant.build(project));
  plant.dispose();
  expect(pipes.filter(({ route }) => route.failure).map(({ route }) => route.message)).toEqual([]);

  const baked = await bake({ name: 'every', pipes, origin: project.origin });
  expect(baked.pipes).toBe(written.pipes.length);
  expect((await validateBytes(baked.files[0].bytes)).issues.numErrors).toBe(0);
});

test('with any value in any place, it is refused by name or saves as it was read', () => {
  const placesIn = (value) =>
    typeof value === 'object' ? Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])]) : [];
  const copy = structuredClone(written);
  const places = placesIn(copy);
  const odd = fc.oneof(fc.constantFrom(-1, 0, 0.5, 1e308, 5e-324, '', null, undefined), fc.jsonValue({ maxDepth: 1 }));
  const property = fc.property(fc.nat(places.length - 1), odd, (index, value) => {
    const [holder, key] = places[index];
    const before = holder[key];
    holder[key] = value;
    const text = JSON.stringify(copy);
    holder[key] = before;
    let project;
    try {
      project = parseProject(text, 'p.json');
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
      return void expect(error.message).toMatch(/^p\.json/);
    }
    expect(parseProject(formatProject(project), 'p.json')).toEqual(project);
  });
  fc.assert(property, { seed: 3, numRuns: 400 });
});
