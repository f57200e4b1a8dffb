// Models pipe kits of many designs, as OBJ text, with the ports that they should be found to have.
import { frame, IDENTITY, transformDirection, transformPoint, type Matrix } from '../../src/math/matrix.js';
import { advance, negate, normalize, type Vec3 } from '../../src/math/vec3.js';

export interface Design {
  sides: number;
  /** `open` has no wall thickness, `walled` shows a bore, and `solid` is closed. */
  ends: 'open' | 'walled' | 'solid';
  /** The flange's diameter over the pipe's. 1 for none. */
  flange: number;
  /** An elbow's radius, in diameters. */
  radius: number;
  /** The rings along each plain stretch. */
  rings?: number;
}

interface Station {
  point: Vec3;
  forward: Vec3;
  radius: number;
}

export interface ModelledPart {
  name: string;
  role: string;
  /** Each is a tube through its rings. */
  tubes: Vec3[][][];
  ports: { at: Vec3; facing: Vec3 }[];
}

const Z: Vec3 = [0, 0, 1];
export const FLANGE_THICKNESS = 0.12;

export function modelKit({ sides, ends, flange, radius: bend, rings = 1 }: Design): ModelledPart[] {
  const ring = ({ point, forward, radius }: Station): Vec3[] =>
    Array.from({ length: sides }, (_, i) => {
      const angle = (2 * Math.PI * (i + 0.5)) / sides;
      const axes = frame(point, forward, Math.abs(forward[1]) > 0.9 ? Z : [0, 1, 0]);
      return transformPoint(axes, [radius * Math.sin(angle), -radius * Math.cos(angle), 0]);
    });
  /** The rings of an end, from the inside of the bore to where the plain pipe begins. */
  function end({ point, forward, radius }: Station, way: number): Station[] {
    const bore = { open: [], walled: [[0.6, 0], [0.6, 0.8], [0, 0.8]], solid: [[0, 0]] }[ends]; // prettier-ignore
    const lip = flange > 1 ? [[0, flange], [FLANGE_THICKNESS, flange], [FLANGE_THICKNESS, 1]] : [[0, 1]]; // prettier-ignore
    return [...bore, ...lip].map(([depth, share]) => ({
      point: advance(point, forward, way * depth),
      forward,
      radius: radius * share,
    }));
  }
  const tube = (path: Station[], hasStart = true, hasEnd = true): Vec3[][] =>
    [
      ...(hasStart ? end(path[0], 1) : [path[0]]),
      ...path.slice(1, -1),
      ...(hasEnd ? end(path.at(-1)!, -1).reverse() : [path.at(-1)!]),
    ].map(ring);
  const line = (from: Vec3, forward: Vec3, ...steps: number[][]): Station[] =>
    steps.map(([along, radius = 0.5]) => ({ point: advance(from, forward, along), forward, radius }));
  const plain = (length: number): Station[] =>
    line([0, 0, 0], Z, [0], ...Array.from({ length: rings }, (_, i) => [0.3 + ((length - 0.6) * (i + 0.5)) / rings]), [
      length,
    ]);
  /** A path that leads in straight, turns about Y by each angle in turn, and leads out straight. */
  function curve(...angles: number[]): Station[] {
    const path = line([0, 0, 0], Z, [0], [0.7]);
    let heading = 0;
    for (const angle of angles) {
      for (let step = 0; step < 6; step++) {
        const middle = heading + angle / 12;
        heading += angle / 6;
        const point = advance(
          path.at(-1)!.point,
          [Math.sin(middle), 0, Math.cos(middle)],
          2 * bend * Math.sin(Math.abs(angle) / 12),
        );
        path.push({ point, forward: [Math.sin(heading), 0, Math.cos(heading)], radius: 0.5 });
      }
    }
    return [...path, ...line(path.at(-1)!.point, path.at(-1)!.forward, [0.7])];
  }
  const outOf = ({ point, forward }: Station): ModelledPart['ports'][number] => ({ at: point, facing: forward });
  const part = (
    name: string,
    role: string,
    path: Station[],
    branches: Station[][] = [],
    extras: Vec3[][][] = [],
  ): ModelledPart => ({
    name,
    role,
    tubes: [tube(path), ...branches.map((branch) => tube(branch, false)), ...extras],
    ports: [
      { at: path[0].point, facing: negate(path[0].forward) },
      ...[path, ...branches].map((one) => outOf(one.at(-1)!)),
    ],
  });
  const branch = (x: number): Station[] => line([0, 0, 1.4], [x, 0, 0], [0], [1.4]);
  const wheel = line(
    [0, 0, 1.4],
    [0, 1, 0],
    [0, 0.3],
    [0.9, 0.3],
    [0.9, 0.08],
    [1.6, 0.08],
    [1.6, 0.6],
    [1.7, 0.6],
    [1.7, 0],
  ).map(ring);
  const dome = line([0, 0, 0], Z, [0], [0.7], [0.9, 0.35], [1, 0]);
  return [
    part('long', 'straight', plain(10)),
    part('short', 'straight', plain(4)),
    part('elbow', 'elbow', curve(Math.PI / 2)),
    part('half-elbow', 'elbow', curve(Math.PI / 4)),
    part('offset', 'offset', curve(0.8, -0.8)),
    part('u-bend', 'u-bend', curve(Math.PI / 2, Math.PI / 2)),
    part('tee', 'tee', plain(2.8), [branch(1)]),
    part('cross', 'cross', plain(2.8), [branch(1), branch(-1)]),
    part('reducer', 'reducer', line([0, 0, 0], Z, [0], [0.7], [1.2, 0.3], [1.9, 0.3])),
    part('valve', 'valve', plain(2.8), [], [wheel]),
    { name: 'cap', role: 'cap', tubes: [tube(dome, true, false)], ports: [{ at: [0, 0, 0], facing: negate(Z) }] },
  ];
}

/** A closed cylinder along Z. */
export const solidBar = (radius: number, from: number, to: number): Vec3[][] =>
  [[0, from], [radius, from], [radius, to], [0, to]].map(([r, z]) =>
    Array.from({ length: 12 }, (_, i): Vec3 => [r * Math.sin((i * Math.PI) / 6), -r * Math.cos((i * Math.PI) / 6), z]),
  ); // prettier-ignore

export const movePart = (part: ModelledPart, matrix: Matrix = IDENTITY): ModelledPart => ({
  ...part,
  tubes: part.tubes.map((tube) => tube.map((ring) => ring.map((point) => transformPoint(matrix, point)))),
  ports: part.ports.map(({ at, facing }) => ({
    at: transformPoint(matrix, at),
    facing: normalize(transformDirection(matrix, facing)),
  })),
});

export function kitObj(parts: ModelledPart[], digits = 6): string {
  let count = 0;
  const lines = parts.flatMap(({ name, tubes }) => [
    `o ${name}`,
    ...tubes.flatMap((tube) => {
      const [first, sides] = [count + 1, tube[0].length];
      count += tube.length * sides;
      const faces = tube.slice(1).flatMap((ring, at) =>
        ring.map((_, i) => {
          const [a, b] = [i, (i + 1) % sides].map((side) => first + at * sides + side);
          const isPoint = (points: Vec3[]): boolean => points[0].join() === points[1].join();
          return `f ${(isPoint(tube[at]) ? [a, b + sides, a + sides] : isPoint(ring) ? [a, b, a + sides] : [a, b, b + sides, a + sides]).join(' ')}`;
        }),
      );
      return [
        ...tube.flat().map((point) => `v ${point.map((value) => Number(value.toFixed(digits)) + 0).join(' ')}`),
        ...faces,
      ];
    }),
  ]);
  return `${lines.join('\n')}\n`;
}

export const FLANGED: Design = { sides: 12, ends: 'walled', flange: 1.5, radius: 1 };
export const HEXAGONAL: Design = { sides: 6, ends: 'walled', flange: 1, radius: 1 };
