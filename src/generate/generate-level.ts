import { emptyBounds, include, type Bounds } from '../math/bounds.js';
import { frame, IDENTITY, type Matrix } from '../math/matrix.js';
import { add, lerp, UP, type Vec3 } from '../math/vec3.js';
import { resolveGenerateSettings, type GenerateSpec } from '../project/generate-settings.js';
import { BlockPainter } from './block-painter.js';
import { blockTriangles } from './block-triangles.js';
import type { MeshLook, Triangles } from './finish.js';
import { furnishHallway, furnishRoom } from './furnish.js';
import { addHallwayLamps } from './lamps.js';
import { layOut } from './lay-out.js';
import { Lighting, zoneOf } from './light.js';
import { once } from './once.js';
import { addOpenings } from './openings.js';
import type { Hallway, LevelPlan, Port, RoomKind } from './plan.js';
import { sizeOf, SLAB_THICKNESS, turned, WALL_THICKNESS, type PlacedProp, type Space } from './space.js';
import { Structure, type StructureMesh } from './structure.js';
import { THEMES, type Theme } from './theme.js';
import { addCornerPosts } from './trim.js';

export interface GeneratedMesh {
  /** Unique in the level, such as `Room 7 north wall` or `Room 7 barrel 2`. */
  name: string;
  /** Its room or hallway, such as `Room 7`. */
  group: string;
  /** What it is, if it is a piece of furniture or a fitting. */
  piece?: string;
  /** Copies of one piece share this object. */
  geometry: Triangles;
  matrix: Matrix;
  /** An inner wall or a slab. */
  isPipeWall: boolean;
  /** Set on a ceiling and on what hangs from it. The editor hides these while the camera is above this height. */
  ceiling?: number;
  /** The render mesh. It is built on the first call, because routing does not need it. */
  look: () => MeshLook;
}

export interface GeneratedLevel {
  plan: LevelPlan;
  meshes: GeneratedMesh[];
}

function hallwayPlan({ inner, lengthAxis, plot }: Space): Hallway {
  const [x, , z] = lerp(inner.min, inner.max, 0.5);
  const [start, end] = [inner.min, inner.max].map((corner) => [x, 0, z].with(lengthAxis, corner[lengthAxis]) as Vec3);
  const joins: Hallway['joins'] = [plot.beyond[lengthAxis], plot.beyond[lengthAxis + 1]];
  return { start, end, width: sizeOf(inner, 2 - lengthAxis), ceiling: inner.max[1], bounds: inner, joins };
}

function namedPieces({ name, pieces }: Space): [string, PlacedProp][] {
  const counts = new Map<string, number>();
  return pieces.map((piece) => {
    const count = (counts.get(piece.prop.name) ?? 0) + 1;
    counts.set(piece.prop.name, count);
    return [`${name} ${piece.prop.name} ${count}`, piece];
  });
}

function portsOf(room: Space): Port[] {
  return namedPieces(room).flatMap(([mesh, { prop, position, turns }]) =>
    prop.ports.map((port) => ({
      ...port,
      point: add(position, turned(port.point, turns)),
      direction: turned(port.direction, turns),
      room: room.number,
      mesh,
    })),
  );
}

/** The light on a piece, sampled just in front of it. */
function lightOn({ prop, position, turns }: PlacedProp, space: Space, lighting: Lighting): Vec3 {
  const { min, max } = prop.footprint;
  const front: Vec3 = [(min[0] + max[0]) / 2, Math.max((min[1] + max[1]) / 2, Math.min(max[1], 1)), max[2] + 0.1];
  const [x, y, z] = add(position, turned(front, turns));
  const light = lighting.measure({ axis: 1, sign: 0, at: y, us: [z], vs: [x] }, zoneOf(space));
  return [light[0], light[1], light[2]];
}

function meshesOf(spaces: Space[], theme: Theme, structure: Structure, bounds: Bounds): GeneratedMesh[] {
  const structures = spaces.map((space) => structure.of(space));
  const lighting = once(() => {
    const result = new Lighting(spaces, bounds, theme);
    for (const { blocks } of structures.flat()) if (blocks[0].reveal) result.castShade(blocks[0]);
    return result;
  });
  const painter = once(() => new BlockPainter(lighting()));
  return spaces.flatMap((space, index) => {
    const [group, height] = [space.name, space.inner.max[1]];
    const built = ({ name, blocks, isPipeWall, isOverhead }: StructureMesh): GeneratedMesh => ({
      name,
      group,
      geometry: blockTriangles(blocks),
      matrix: IDENTITY,
      isPipeWall,
      ceiling: isOverhead ? height : undefined,
      look: once(() => ({ parts: painter().paint(blocks) })),
    });
    const placed = ([name, piece]: [string, PlacedProp]): GeneratedMesh => ({
      name,
      group,
      piece: piece.prop.name,
      geometry: piece.prop.geometry,
      matrix: frame(piece.position, turned([0, 0, 1], piece.turns), UP),
      isPipeWall: false,
      ceiling: piece.position[1] === height ? height : undefined,
      look: once(() => ({ parts: piece.prop.parts(), tint: lightOn(piece, space, lighting()) })),
    });
    return [...structures[index].map(built), ...namedPieces(space).map(placed)];
  });
}

/** Builds a furnished level from its seed and settings. Throws an InputError if they cannot be met. */
export function generateLevel(spec: GenerateSpec = {}): GeneratedLevel {
  const settings = resolveGenerateSettings(spec);
  const theme = THEMES[settings.theme];
  const layout = layOut(settings, theme);
  const { rooms, hallways } = layout;
  const spaces = [...rooms, ...hallways];
  for (const space of spaces) addCornerPosts(space);
  const doors = addOpenings(layout, theme, settings.seed);
  for (const room of rooms) furnishRoom(room, theme, settings);
  for (const hallway of hallways) {
    addHallwayLamps(hallway, theme, settings);
    furnishHallway(hallway, theme, settings);
  }

  const bounds = spaces.reduce((all, { outer }) => include(all, outer), emptyBounds());
  bounds.min[1] = -SLAB_THICKNESS;
  const plan: LevelPlan = {
    theme: settings.theme,
    bounds,
    wallThickness: WALL_THICKNESS,
    hallways: hallways.map(hallwayPlan),
    rooms: rooms.map((room, index) => ({
      number: room.number,
      kind: room.kind as RoomKind,
      function: room.function,
      bounds: room.inner,
      doors: doors[index],
      hallways: room.plot.beyond,
    })),
    ports: rooms.flatMap(portsOf),
  };
  return { plan, meshes: meshesOf(spaces, theme, new Structure(theme, settings.ceilingHeight), bounds) };
}
