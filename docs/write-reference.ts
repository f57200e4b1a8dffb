import { writeFileSync } from 'node:fs';
import { BUILT_IN_PARTS } from '../src/parts/catalogue.js';
import { Part } from '../src/parts/part.js';
import { referenceFiles } from './reference.js';

for (const [name, text] of Object.entries(referenceFiles())) writeFileSync(new URL(name, import.meta.url), text);

const measures = Object.entries(BUILT_IN_PARTS).map(([name, definition]) => {
  const { extent, uvLayout } = new Part(definition);
  return `"${name}": ${JSON.stringify({ extent, uvLayout })}`;
});
writeFileSync(new URL('../assets/part-measures.json', import.meta.url), `{\n${measures.join(',\n')}\n}\n`);
