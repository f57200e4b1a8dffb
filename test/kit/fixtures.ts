import { loadKit } from '../../src/kit/load-kit.js';
import { makeKit } from '../../src/kit/make-kit.js';
import { memorySource } from '../../src/level/project-archive.js';
import { formatJson } from '../../src/project/format-project.js';
import { kitObj, modelKit } from './generated-kit.js';

export const sourceOf = (files) =>
  memorySource(new Map(Object.entries(files).map(([path, content]) => [path, new Uint8Array(Buffer.from(content))])));

export const recognise = (files) => makeKit(Object.keys(files), sourceOf(files));

export async function kitFrom(files) {
  return loadKit('a.kit.json', sourceOf({ ...files, 'a.kit.json': formatJson(await recognise(files)) }));
}

/** A loaded kit of a design, without some of its parts. */
export const kitOf = (design, ...without) =>
  kitFrom({ 'parts.obj': kitObj(modelKit(design).filter(({ name }) => !without.includes(name))) });
