import type { Matrix } from '../../math/matrix.js';
import type { Vec3 } from '../../math/vec3.js';
import type { Finish, Triangles } from '../finish.js';

/** A convex face. `roundAbout` smooths it round an upright axis. */
export interface Polygon {
  points: Vec3[];
  roundAbout?: Vec3;
}

/** One box, lathe or decal of a piece. */
export interface Shape {
  finish: Finish;
  faces: Polygon[];
  /** From its faces' space to the piece's. */
  matrix: Matrix;
  /** The corners of each face in turn, in the piece's space. */
  positions: number[];
}

/** Groups shapes by their texture, in the order in which the textures first come. */
export function byTexture<Item extends Shape>(shapes: Item[]): Item[][] {
  const textures = new Set(shapes.map(({ finish }) => finish.texture));
  return Array.from(textures, (texture) => shapes.filter(({ finish }) => finish.texture === texture));
}

export function trianglesOf(shapes: Shape[]): Triangles {
  const positions = new Float32Array(shapes.reduce((sum, shape) => sum + shape.positions.length, 0));
  const indices: number[] = [];
  let first = 0;
  for (const shape of shapes) {
    positions.set(shape.positions, first * 3);
    for (const { points } of shape.faces) {
      for (let corner = 2; corner < points.length; corner++) indices.push(first, first + corner - 1, first + corner);
      first += points.length;
    }
  }
  return { positions, indices: new Uint32Array(indices) };
}
