import { withRole } from '../../src/kit/correct-part.js';
import { loadKit } from '../../src/kit/load-kit.js';
import { makeKit } from '../../src/kit/make-kit.js';
import { partShapes } from '../../src/kit/part-shapes.js';
import { memorySource } from '../../src/level/project-archive.js';
import { formatJson } from '../../src/project/format-project.js';
import { kitObj, modelKit } from './generated-kit.js';

export const sourceOf = (files) =>
  memorySource(new Map(Object.entries(files).map(([path, content]) => [path, new Uint8Array(Buffer.from(content))])));

export const recognise = (files) => makeKit(Object.keys(files), sourceOf(files));

/** `roles` overrules those of some parts, by name. */
export async function kitFrom(files, roles = {}) {
  const file = await recognise(files);
  const shapes = await partShapes(file, sourceOf(files));
  file.parts = file.parts.map((part, i) => withRole(part, roles[part.name] ?? part.role, shapes[i]));
  return loadKit('a.kit.json', sourceOf({ ...files, 'a.kit.json': formatJson(file) }));
}

/** A loaded kit of a design, without some of its parts. */
export const kitOf = (design, ...without) =>
  kitFrom({ 'parts.obj': kitObj(modelKit(design).filter(({ name }) => !without.includes(name))) });
