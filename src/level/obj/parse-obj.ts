import type { LevelFile } from '../level-file.js';
import { checkLimit } from '../limits.js';
import type { ModelNode } from '../model.js';
import { labelledNode, UNNAMED } from '../node-labels.js';
import { NumberList } from '../number-list.js';
import { TextScanner } from '../text-scanner.js';
import { triangulate } from '../triangulate.js';

const SLASH = 0x2f;
export const NONE = -1;

/** The place in a list of UVs or normals that a face refers to. */
function indexIn({ length }: NumberList<Float64Array>, number: number): number {
  return number === 0 || Math.abs(number) > length / 3 ? NONE : number > 0 ? number - 1 : length / 3 + number;
}

/** The triangles of one group that have one material: for each corner, an index into the file's positions and UVs. */
export interface FaceSet {
  vertices: NumberList<Int32Array>;
  uvs: NumberList<Int32Array>;
  /** Only when normals are wanted. */
  normals: NumberList<Int32Array>;
}

/** The statements of an OBJ file, with its polygons cut into triangles. */
export class ObjParser {
  readonly positions = new NumberList(Float64Array);
  /** Three numbers each, like positions. */
  readonly uvs = new NumberList(Float64Array);
  readonly normals = new NumberList(Float64Array);
  readonly libraries = new Set<string>();
  readonly nodes: ModelNode[] = [];
  /** By node, then by material name. */
  readonly faces = new Map<number, Map<string, FaceSet>>();

  private readonly scanner: TextScanner;
  private readonly nodesByKey = new Map<string, number>();
  private readonly polygon: number[] = [];
  private readonly polygonUvs: number[] = [];
  private readonly polygonNormals: number[] = [];
  private object = '';
  private group = '';
  private material = '';
  private current?: FaceSet;
  private triangles = 0;

  constructor(
    private readonly file: LevelFile,
    private readonly wantsMaterials: boolean,
    private readonly wantsNormals = false,
  ) {
    this.scanner = new TextScanner(file.bytes, file.name);
  }

  parse(): this {
    const { scanner, positions } = this;
    while (scanner.seekWord()) {
      if (scanner.takeWord('v')) {
        positions.pushThree(scanner.number(), scanner.number(), scanner.number());
        checkLimit(this.file.name, 'vertices', positions.length / 3);
      } else if (scanner.takeWord('f')) this.readFace();
      else if (scanner.takeWord('vt')) this.readUv();
      else if (!scanner.takeWord('vn')) this.readState();
      else if (this.wantsNormals) this.normals.pushThree(scanner.numberOr(0), scanner.numberOr(0), scanner.numberOr(0));
      scanner.skipLine();
    }
    return this;
  }

  /** A bad UV must not refuse a file that the CLI, which skips UVs, accepts. */
  private readUv(): void {
    if (this.wantsMaterials) this.uvs.pushThree(this.scanner.numberOr(0), this.scanner.numberOr(0), 0);
  }

  private readState(): void {
    const { scanner } = this;
    if (scanner.takeWord('o')) [this.object, this.group] = [scanner.restOfLine(), ''];
    else if (scanner.takeWord('g')) this.group = scanner.restOfLine();
    else if (scanner.takeWord('usemtl')) this.material = scanner.restOfLine();
    else if (scanner.takeWord('mtllib')) this.libraries.add(scanner.restOfLine());
    else return;
    this.current = undefined;
  }

  private readFace(): void {
    const { polygon, polygonUvs, polygonNormals } = this;
    let count = 0;
    while (this.scanner.seekInLine()) {
      this.readCorner(count++);
      if (count > 4) checkLimit(this.file.name, 'polygonCorners', count);
    }
    if (count < 3) {
      // Some exporters write loose edges as faces; only at the very end does that mean a lost corner.
      if (this.scanner.isAtEndOfFile()) throw this.scanner.unexpected('three corners');
      return;
    }
    const { vertices, uvs, normals } = (this.current ??= this.faceSet());
    const corners = triangulate(this.positions.items, polygon, count);
    for (let i = 0; i < corners.length; i += 3) {
      vertices.pushThree(polygon[corners[i]], polygon[corners[i + 1]], polygon[corners[i + 2]]);
      if (this.wantsMaterials)
        uvs.pushThree(polygonUvs[corners[i]], polygonUvs[corners[i + 1]], polygonUvs[corners[i + 2]]);
      if (this.wantsNormals)
        normals.pushThree(polygonNormals[corners[i]], polygonNormals[corners[i + 1]], polygonNormals[corners[i + 2]]);
    }
    this.triangles += corners.length / 3;
    checkLimit(this.file.name, 'triangles', this.triangles);
  }

  /** Reads `v`, `v/vt`, `v//vn` or `v/vt/vn`. Indices count from 1, or back from the latest if negative. */
  private readCorner(corner: number): void {
    const { scanner } = this;
    const vertex = scanner.integer();
    let uv = 0;
    let normal = 0;
    if (scanner.takeByte(SLASH)) {
      uv = scanner.integer();
      if (scanner.takeByte(SLASH)) normal = scanner.integer();
    }
    if (vertex === 0 || !scanner.isAtEndOfWord()) throw scanner.unexpected('a vertex number, counted from 1');
    const vertexCount = this.positions.length / 3;
    if (Math.abs(vertex) > vertexCount) {
      throw scanner.error(`this face uses vertex ${vertex}, but only ${vertexCount} come before it`);
    }
    this.polygon[corner] = vertex > 0 ? vertex - 1 : vertexCount + vertex;
    this.polygonUvs[corner] = indexIn(this.uvs, uv);
    if (this.wantsNormals) this.polygonNormals[corner] = indexIn(this.normals, normal);
  }

  private faceSet(): FaceSet {
    const object = this.object === '' ? undefined : this.nodeNamed(this.object);
    const isOwnNode = this.group !== '' && this.group !== this.object;
    const node = isOwnNode ? this.nodeNamed(this.group, object) : (object ?? this.nodeNamed(UNNAMED));
    const byMaterial = this.faces.get(node) ?? new Map<string, FaceSet>();
    const faces = byMaterial.get(this.material) ?? {
      vertices: new NumberList(Int32Array),
      uvs: new NumberList(Int32Array),
      normals: new NumberList(Int32Array),
    };
    this.faces.set(node, byMaterial.set(this.material, faces));
    checkLimit(this.file.name, 'meshes', this.faces.size);
    return faces;
  }

  /** A group that is opened again carries on where it left off. */
  private nodeNamed(name: string, parent?: number): number {
    const key = `${parent}/${name}`;
    const node = this.nodesByKey.get(key) ?? this.nodes.push(labelledNode(name, parent)) - 1;
    this.nodesByKey.set(key, node);
    return node;
  }
}
