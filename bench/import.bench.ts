import { Document, WebIO } from '@gltf-transform/core';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';
import type { Geometry } from '../src/level/level.js';
import { placeLevel } from '../src/level/place-levels.js';
import { readLevel } from '../src/node/load-project.js';
import type { Figure } from './measure.js';

type Bytes = Uint8Array<ArrayBuffer>;

/** Bumpy ground of about this many triangles. */
function terrain(triangles: number): Geometry {
  const cells = Math.round(Math.sqrt(triangles / 2));
  const row = cells + 1;
  const positions = new Float32Array(row * row * 3);
  const indices = new Uint32Array(cells * cells * 6);
  for (let z = 0; z < row; z++) {
    for (let x = 0; x < row; x++) {
      const corner = z * row + x;
      positions.set([x / 7, Math.sin(x * z), z / 7], corner * 3);
      if (x === cells || z === cells) continue;
      indices.set([corner, corner + row, corner + 1, corner + 1, corner + row, corner + row + 1], (z * cells + x) * 6);
    }
  }
  return { positions, indices };
}

function writeObj({ positions, indices }: Geometry): Bytes {
  const lines: string[] = [];
  for (let i = 0; i < positions.length; i += 3) {
    lines.push(`v ${positions[i].toFixed(6)} ${positions[i + 1].toFixed(6)} ${positions[i + 2].toFixed(6)}`);
  }
  for (let i = 0; i < indices.length; i += 3)
    lines.push(`f ${indices[i] + 1} ${indices[i + 1] + 1} ${indices[i + 2] + 1}`);
  return new TextEncoder().encode(lines.join('\n'));
}

function writeStl({ positions, indices }: Geometry): Bytes {
  const [headerBytes, facetBytes, normalBytes] = [84, 50, 12];
  const view = new DataView(new ArrayBuffer(headerBytes + (indices.length / 3) * facetBytes));
  view.setUint32(headerBytes - 4, indices.length / 3, true);
  indices.forEach((vertex, corner) => {
    const start = headerBytes + Math.floor(corner / 3) * facetBytes + normalBytes + (corner % 3) * 12;
    for (let axis = 0; axis < 3; axis++) view.setFloat32(start + axis * 4, positions[vertex * 3 + axis], true);
  });
  return new Uint8Array(view.buffer);
}

/** Each node has a mesh of its own. */
async function writeGlb({ positions, indices }: Geometry, nodes = 1): Promise<Bytes> {
  const document = new Document();
  const buffer = document.createBuffer();
  const scene = document.createScene();
  for (let i = 0; i < nodes; i++) {
    const primitive = document
      .createPrimitive()
      .setAttribute('POSITION', document.createAccessor('', buffer).setType('VEC3').setArray(positions.slice()))
      .setIndices(document.createAccessor('', buffer).setArray(indices.slice()));
    const mesh = document.createMesh().addPrimitive(primitive);
    scene.addChild(document.createNode(`prop ${i}`).setMesh(mesh).setTranslation([i, 0, 0]));
  }
  return new Uint8Array(await new WebIO().writeBinary(document));
}

const THREE_LOADERS = {
  obj: (bytes: Bytes): unknown => new OBJLoader().parse(new TextDecoder().decode(bytes)),
  stl: (bytes: Bytes): unknown => new STLLoader().parse(bytes.buffer),
  glb: (bytes: Bytes): unknown => new GLTFLoader().parseAsync(bytes.buffer, ''),
};

async function bestOfThree(work: () => unknown): Promise<number> {
  let best = Infinity;
  for (let run = 0; run < 3; run++) {
    const start = performance.now();
    await work();
    best = Math.min(best, performance.now() - start);
  }
  return best;
}

/** Ours also checks every coordinate and index, and places the meshes. */
async function compare(label: string, format: keyof typeof THREE_LOADERS, bytes: Bytes): Promise<Figure[]> {
  const file = `level.${format}`;
  const ours = await bestOfThree(async () => placeLevel({ file }, await readLevel(file, () => bytes)));
  const theirs = await bestOfThree(() => THREE_LOADERS[format](bytes));
  return [
    { name: `import ${label}`, value: ours, unit: 'ms' },
    { name: `import ${label}, three.js`, value: theirs, unit: 'ms' },
  ];
}

export default async function importBench(): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const triangles of [200_000, 2_000_000]) {
    const geometry = terrain(triangles);
    const size = `${triangles.toLocaleString('en')} triangles`;
    figures.push(...(await compare(`OBJ, ${size}`, 'obj', writeObj(geometry))));
    figures.push(...(await compare(`STL, ${size}`, 'stl', writeStl(geometry))));
    figures.push(...(await compare(`GLB, ${size}`, 'glb', await writeGlb(geometry))));
  }
  for (const nodes of [1000, 10_000]) {
    figures.push(
      ...(await compare(`GLB, ${nodes.toLocaleString('en')} nodes`, 'glb', await writeGlb(terrain(200), nodes))),
    );
  }
  return figures;
}
