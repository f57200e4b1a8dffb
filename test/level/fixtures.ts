import { summarize } from '../../src/level/summarize.js';
import { readLevel } from '../../src/node/load-project.js';

export const bytesOf = (content) => (typeof content === 'string' ? new TextEncoder().encode(content) : content);

export const sourceOf = (files) => (path) => (Object.hasOwn(files, path) ? bytesOf(files[path]) : undefined);

/** Reads the first of the files, with the others beside it. */
export const read = (files, options?) => readLevel(Object.keys(files)[0], sourceOf(files), options);

export const measure = async (files) => summarize((await read(files)).meshes);

export const near = (values, digits = 4) => values.map((value) => expect.closeTo(value, digits));

/** Each triangle's corners, in the mesh's own space. */
export function trianglesOf({ positions, indices }) {
  const corner = (i) => [...positions.subarray(indices[i] * 3, indices[i] * 3 + 3)];
  return Array.from({ length: indices.length / 3 }, (_, t) => [corner(t * 3), corner(t * 3 + 1), corner(t * 3 + 2)]);
}

export const TRIANGLE = [0, 0, 0, 1, 0, 0, 0, 1, 0];
export const TRIANGLE_OBJ = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n';

/** An OBJ file of boxes, as a brush editor exports. Boxes of one name make one mesh. */
export function brushesObj(...brushes) {
  const faces = ['1 5 7 3', '2 4 8 6', '1 2 6 5', '3 7 8 4', '1 3 4 2', '5 6 8 7'].map(
    (face) => `f ${face.replace(/\d/g, (i) => `${i - 9}`)}`,
  );
  const linesOf = ({ name, material = 'stone', min = [0, 0, 0], max = [1, 1, 1] }) => [
    `o ${name}`,
    `usemtl ${material}`,
    ...Array.from(
      { length: 8 },
      (_, corner) => `v ${[0, 1, 2].map((axis) => ((corner >> axis) & 1 ? max : min)[axis]).join(' ')}`,
    ),
    ...faces,
  ];
  return `${brushes.flatMap(linesOf).join('\n')}\n`;
}

export function textStl(coordinates, name = 'part') {
  const facets = [];
  for (let i = 0; i < coordinates.length; i += 9) {
    const vertices = [0, 3, 6].map((at) => `vertex ${coordinates.slice(i + at, i + at + 3).join(' ')}\n`);
    facets.push(`facet normal 0 0 1\nouter loop\n${vertices.join('')}endloop\nendfacet\n`);
  }
  return `solid ${name}\n${facets.join('')}endsolid ${name}\n`;
}

export function binaryStl(coordinates, header = '') {
  const bytes = Buffer.alloc(84 + (coordinates.length / 9) * 50);
  bytes.write(header);
  bytes.writeUInt32LE(coordinates.length / 9, 80);
  coordinates.forEach((value, i) => bytes.writeFloatLE(value, 96 + Math.floor(i / 9) * 50 + (i % 9) * 4));
  return new Uint8Array(bytes);
}

const COMPONENT_TYPES = { Int16Array: 5122, Uint16Array: 5123, Uint32Array: 5125, Float32Array: 5126 };

/** A glTF file written by hand, so that tests can also write wrong ones. */
export class Gltf {
  json = { asset: { version: '2.0' }, scenes: [{ nodes: [] }], nodes: [], meshes: [], accessors: [], bufferViews: [] };
  bin = Buffer.alloc(0);

  view(array) {
    const byteOffset = this.bin.length;
    this.bin = Buffer.concat([this.bin, Buffer.from(array.buffer), Buffer.alloc(-array.byteLength & 3)]);
    return this.json.bufferViews.push({ buffer: 0, byteOffset, byteLength: array.byteLength }) - 1;
  }

  accessor(values, size, more = {}) {
    const array = Array.isArray(values) ? new Float32Array(values) : values;
    const type = { 1: 'SCALAR', 16: 'MAT4' }[size] ?? `VEC${size}`;
    const componentType = COMPONENT_TYPES[array.constructor.name];
    return (
      this.json.accessors.push({
        bufferView: this.view(array),
        componentType,
        type,
        count: array.length / size,
        ...more,
      }) - 1
    );
  }

  mesh(positions = TRIANGLE, more = {}) {
    const POSITION = typeof positions === 'number' ? positions : this.accessor(positions, 3);
    return this.json.meshes.push({ primitives: [{ ...more, attributes: { POSITION, ...more.attributes } }] }) - 1;
  }

  node(node, parent?) {
    const index = this.json.nodes.push(node) - 1;
    (parent === undefined ? this.json.scenes[0].nodes : (this.json.nodes[parent].children ??= [])).push(index);
    return index;
  }

  text(uri = `data:application/octet-stream;base64,${this.bin.toString('base64')}`) {
    return JSON.stringify({ ...this.json, buffers: [{ uri, byteLength: this.bin.length }] });
  }

  glb() {
    const text = Buffer.from(JSON.stringify({ ...this.json, buffers: [{ byteLength: this.bin.length }] }));
    const json = Buffer.concat([text, Buffer.alloc(-text.length & 3, ' ')]);
    const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
    const header = [
      Buffer.from('glTF'),
      words(2, 28 + json.length + this.bin.length, json.length),
      Buffer.from('JSON'),
    ];
    return new Uint8Array(Buffer.concat([...header, json, words(this.bin.length), Buffer.from('BIN\0'), this.bin]));
  }
}

export function triangleGltf(node = {}) {
  const gltf = new Gltf();
  gltf.node({ mesh: gltf.mesh(), ...node });
  return gltf;
}

/** A text FBX, Z up and in centimetres: a 100 by 200 slab under a moved parent. */
export const SLAB_FBX = `; FBX 7.4.0 project file
FBXHeaderExtension: {
  FBXVersion: 7400
}
GlobalSettings: {
  Properties70: {
    P: "UpAxis", "int", "Integer", "",2
    P: "UpAxisSign", "int", "Integer", "",1
    P: "FrontAxis", "int", "Integer", "",1
    P: "FrontAxisSign", "int", "Integer", "",-1
    P: "CoordAxis", "int", "Integer", "",0
    P: "CoordAxisSign", "int", "Integer", "",1
    P: "UnitScaleFactor", "double", "Number", "",1
  }
}
Objects: {
  Geometry: 10, "Geometry::Slab", "Mesh" {
    Vertices: *12 {
      a: 0,0,0,100,0,0,100,200,0,0,200,0
    }
    PolygonVertexIndex: *4 {
      a: 0,1,2,-4
    }
    LayerElementUV: 0 {
      MappingInformationType: "ByPolygonVertex"
      ReferenceInformationType: "Direct"
      UV: *8 {
        a: 0,0,1,0,1,1,0,1
      }
    }
  }
  Model: 20, "Model::Room_PipeWall", "Null" {
    Properties70: {
      P: "Lcl Translation", "Lcl Translation", "", "A",0,0,300
    }
  }
  Model: 21, "Model::Slab", "Mesh" {
    Properties70: {
      P: "PipeType", "KString", "", "U", "glass"
    }
  }
  Material: 30, "Material::Tiles", "" {
    ShadingModel: "phong"
  }
  Texture: 40, "Texture::Tiles", "" {
    RelativeFilename: "C:\\art\\tiles.png"
  }
}
Connections: {
  C: "OO",20,0
  C: "OO",21,20
  C: "OO",10,21
  C: "OO",30,21
  C: "OP",40,30,"DiffuseColor"
}
`;
