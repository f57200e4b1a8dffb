import fc from 'fast-check';
import { generateLevel } from '../../src/generate/generate-level.js';
import { FIXTURE_HEIGHT } from '../../src/generate/plan.js';
import { THEMES } from '../../src/generate/theme.js';
import { expand } from '../../src/math/bounds.js';
import { advance, lerp } from '../../src/math/vec3.js';
import { conflictIn, THEME_NAMES } from '../../src/project/generate-settings.js';
import { walkLevel } from '../support/walker.js';
import { boxed, coveredArea, facesOf, indexOf, isClosed, slabAt, TOUCH, trianglesOf, volumeOf } from './inspection.js';

const share = fc.constantFrom(0, 0.15, 0.3, 0.5, 1);
const anySettings = fc
  .record({
    seed: fc.nat(2 ** 32 - 1),
    theme: fc.constantFrom(...THEME_NAMES),
    width: fc.integer({ min: 5, max: 30 }),
    depth: fc.integer({ min: 5, max: 26 }),
    roomSize: fc.constantFrom(5, 5, 5, 6, 8),
    hallwayWidth: fc.constantFrom(2, 3, 3, 4, 6),
    ceilingHeight: fc.constantFrom(3.6, 4.2, 5.35, 8),
    highCeilings: share,
    openHalls: share,
    courtyards: share,
    furnishing: fc.constantFrom(0, 0.6, 1, 1),
    lampSpacing: fc.constantFrom(2, 4.5, 30),
    rerolls: fc.constantFrom({}, { 1: 1, 2: 7 }),
  })
  .filter((settings) => !conflictIn(settings));

const smallest = THEME_NAMES.flatMap((theme) =>
  Array.from({ length: 30 }, (_, seed) => {
    const size = seed % 2 ? { width: 12, depth: 5 } : { width: 5, depth: 12 };
    const kinds = [{}, { courtyards: 1, openHalls: 0 }, { courtyards: 0, openHalls: 1 }][seed % 3];
    return { seed, theme, ...size, ...kinds, hallwayWidth: 2, ceilingHeight: 3.6, furnishing: 1 };
  }),
);
const large = THEME_NAMES.flatMap((theme) => [{ theme }, { theme, width: 60, depth: 40, roomSize: 16, furnishing: 1 }]);

const levels = [...smallest, ...large, ...fc.sample(anySettings, { seed: 8, numRuns: 200 })].map((settings) => {
  const level = generateLevel(settings);
  const pieces = level.meshes.filter(({ piece }) => piece).map(boxed);
  const structure = level.meshes.filter(({ piece }) => !piece);
  return { ...level, settings, theme: THEMES[settings.theme], pieces, structure, faces: facesOf(structure) };
});

/** `faultsOf` lists what is wrong with a level. */
function holdsForAll(faultsOf) {
  const faults = levels.flatMap((level) =>
    faultsOf(level).map((fault) => `${fault} in ${JSON.stringify(level.settings)}`),
  );
  expect(faults.slice(0, 5)).toEqual([]);
}

const facesNear = (faces) => indexOf(faces.map((face) => ({ face, ...slabAt(face, -0.002, 0.002) })));

test('a walker reaches every room and hallway, passes straight through every door, and cannot get out', () => {
  holdsForAll((level) => {
    const walked = walkLevel(level);
    const { rooms, hallways } = level.plan;
    const isOpen = ({ centre, outward }) =>
      [-0.7, -0.3, 0, 0.3, 0.7].every((by) => walked.reaches(advance(centre, outward, by)));
    const walls = (room) => expand(room.bounds, -0.3);
    const isWalkable = ({ start, end }) =>
      [0.2, 0.4, 0.6, 0.8].every((along) => walked.reaches(lerp(start, end, along)));
    return [
      ...(walked.escapes ? ['the walker got out'] : []),
      ...rooms.filter((room) => walked.areaIn(walls(room)) < 1).map(({ number }) => `room ${number} is shut off`),
      ...rooms.filter(({ doors }) => !doors.every(isOpen)).map(({ number }) => `a door of room ${number} is blocked`),
      ...rooms
        .filter(({ doors, kind }) => (doors.length === 0) !== (kind === 'hall'))
        .map(({ number }) => `room ${number} has the wrong doors`),
      ...(hallways.every(isWalkable) ? [] : ['a hallway is blocked']),
      ...rooms.flatMap(({ number, function: use }) => {
        const [core] = coreOf(level, number, use);
        return core.some((piece) => walked.areaIn(expand(piece, 1.5)) > 0)
          ? []
          : [`the core of room ${number} is out of reach`];
      }),
    ];
  });
});

/** For each core rule of a room, the pieces that stand in it and meet the rule. */
function coreOf({ plan, pieces, theme }, number, use) {
  const { bounds } = plan.rooms[number - 1];
  const inside = pieces.filter(({ min, max }) =>
    [0, 2].every((axis) => min[axis] > bounds.min[axis] && max[axis] < bounds.max[axis]),
  );
  const isWhole = (name) =>
    (theme.sets[name] ?? [[name]]).every(([member]) => inside.some(({ piece }) => piece === member));
  return theme.rooms[use].core.map((rule) => {
    const firsts = rule.pieces.filter(isWhole).map((name) => theme.sets[name]?.[0][0] ?? name);
    return inside.filter(({ piece }) => firsts.includes(piece));
  });
}

test('each room has its core pieces', () => {
  holdsForAll((level) =>
    level.plan.rooms
      .filter((room) => coreOf(level, room.number, room.function).some((found) => found.length === 0))
      .map((room) => `the ${room.function} ${room.number} lacks one`),
  );
  const met = new Set(levels.flatMap(({ plan }) => plan.rooms.map((room) => room.function)));
  expect(met).toEqual(new Set(Object.values(THEMES).flatMap(({ rooms }) => Object.keys(rooms))));
});

test('no piece overlaps another, or cuts a wall, a slab or the trim', () => {
  holdsForAll(({ pieces, faces, theme }) => {
    const [piecesIn, facesIn] = [indexOf(pieces), facesNear(faces)];
    const { window, doorFrame, doorLeaf } = theme.fittings;
    const isPlaced = ({ piece }) => ![window, doorFrame, doorLeaf].includes(piece);
    const cutBy = (piece) => facesIn(expand(piece, -0.003)).map(({ face }) => face);
    return pieces.flatMap((piece) => {
      const others = piecesIn(piece).filter((other) => other !== piece);
      // A fitting's box takes in its opening or the skirting behind it, so there each triangle is tried.
      const cut =
        isPlaced(piece) || cutBy(piece).length === 0
          ? cutBy(piece)
          : trianglesOf(piece.geometry, piece.matrix).flatMap((corners) => {
              const ends = (pick, by) => [0, 1, 2].map((axis) => pick(...corners.map((corner) => corner[axis])) + by);
              return facesIn({ min: ends(Math.min, -0.001), max: ends(Math.max, 0.001) })
                .map(({ face }) => face)
                .filter(
                  ({ axis, min }) =>
                    corners.some((corner) => corner[axis] < min[axis] - TOUCH) &&
                    corners.some((corner) => corner[axis] > min[axis] + TOUCH),
                );
            });
      return [...others, ...cut].map(({ name }) => `${piece.name} overlaps ${name}`);
    });
  });
});

test('nothing floats: each piece stands on the floor or a rug, or hangs from a wall or a ceiling', () => {
  holdsForAll(({ pieces, faces, theme }) => {
    const rugs = pieces.filter(({ piece }) => piece.endsWith('rug'));
    const supports = facesNear([
      ...faces,
      ...rugs.map((rug) => ({ ...rug, axis: 1, sign: 1, min: rug.min.with(1, rug.max[1]) })),
    ]);
    const isHeld = (piece) =>
      [0, 1, 2].some((axis) =>
        [-1, 1].some((sign) => {
          const at = (sign > 0 ? piece.min : piece.max)[axis];
          const back = { axis, sign, min: piece.min.with(axis, at), max: piece.max.with(axis, at) };
          const behind = supports(slabAt(back, -0.002, 0.002)).map(({ face }) => face);
          const area = coveredArea(
            back,
            behind.filter((face) => face.axis === axis && face.sign === sign),
          );
          return area > 0.99 * coveredArea(back, [back]);
        }),
      );
    const isInWall = (piece) =>
      [theme.fittings.window, theme.fittings.doorFrame].includes(piece.piece) &&
      supports(piece).some(({ face }) => face.name.endsWith('wall'));
    return pieces.filter((piece) => !isHeld(piece) && !isInWall(piece)).map(({ name }) => `${name} floats`);
  });
});

test('walls and slabs are closed, wound outward and thin, and all but the outer walls are PipeWall', () => {
  holdsForAll(({ structure, plan }) =>
    structure.map(boxed).flatMap(({ name, geometry, isPipeWall, min, max }) => {
      const isSolid = isClosed(geometry) && volumeOf(trianglesOf(geometry)) > 0;
      if (!/(wall|floor|ceiling)$/.test(name)) return isSolid && !isPipeWall ? [] : [`${name} is wrong`];
      const thin = [0, 1, 2].find((axis) => max[axis] - min[axis] < 0.31);
      const isOuter = thin !== 1 && (min[thin] < -TOUCH || max[thin] > plan.bounds.max[thin] - TOUCH);
      return isSolid && thin !== undefined && isPipeWall !== isOuter ? [] : [`${name} is wrong`];
    }),
  );
});

test('each side of each room and hallway is covered exactly once by walls, slabs, doors, windows and open ways', () => {
  holdsForAll(({ plan, faces, pieces, theme }) => {
    const near = facesNear(faces.filter(({ name }) => /(wall|floor|ceiling)$/.test(name)));
    const openSpaces = [...plan.hallways, ...plan.rooms.filter(({ kind }) => kind === 'hall')];
    const open = indexOf(openSpaces.map(({ bounds }) => ({ ...bounds })));
    const doors = plan.rooms.flatMap((room) => room.doors);
    const windows = pieces
      .filter(({ piece }) => piece === theme.fittings.window)
      .map(({ matrix }) => matrix.slice(12, 15));
    return [...plan.rooms, ...plan.hallways].flatMap(({ bounds: { min, max }, kind, number }) =>
      [0, 1, 2, 3, 4, 5].flatMap((index) => {
        const [axis, sign] = [index >> 1, index & 1 ? -1 : 1];
        const at = (sign > 0 ? min : max)[axis];
        const side = { axis, sign, min: min.with(axis, at), max: max.with(axis, at) };
        const walls = near(slabAt(side, -0.002, 0.002))
          .map(({ face }) => face)
          .filter((face) => face.axis === axis && face.sign === sign);
        const isOnSide = (point) =>
          axis !== 1 &&
          Math.abs(point[axis] - at) < 0.31 &&
          min[2 - axis] < point[2 - axis] &&
          point[2 - axis] < max[2 - axis];
        const holes =
          doors.filter(({ centre }) => isOnSide(centre)).reduce((sum, { width, height }) => sum + width * height, 0) +
          windows.filter(isOnSide).length * 1.1 * 1.3;
        const ways = coveredArea(side, open(slabAt(side, -0.01, -0.002)));
        const wanted = kind === 'courtyard' && index === 3 ? 0 : coveredArea(side, [side]);
        const gap = wanted - coveredArea(side, walls) - holes - ways;
        return Math.abs(gap) < 0.002 ? [] : [`side ${index} of ${number ?? 'a hallway'} is ${gap} m² short`];
      }),
    );
  });
});

test('no two faces that can be seen share a plane', () => {
  holdsForAll(({ faces }) => {
    const near = facesNear(faces);
    const inPlane = (face, sign) =>
      near(slabAt(face, -0.001, 0.001))
        .map((item) => item.face)
        .filter((other) => other !== face && other.axis === face.axis && other.sign === sign);
    return faces.flatMap((face) =>
      inPlane(face, face.sign).flatMap((other) => {
        const min = face.min.map((value, axis) => Math.max(value, other.min[axis]));
        const max = face.max.map((value, axis) => Math.min(value, other.max[axis]));
        const shared = { ...face, min, max };
        const isHidden = coveredArea(shared, inPlane(shared, -face.sign)) > coveredArea(shared, [shared]) - 1e-5;
        return isHidden ? [] : [`${face.name} flickers with ${other.name}`];
      }),
    );
  });
});

test('ports have room ahead, and hallways are free for pipes above their fixtures', () => {
  holdsForAll(({ plan, pieces }) => {
    const piecesIn = indexOf(pieces);
    const faults = plan.ports.flatMap(({ point, direction, mesh }) => {
      const ahead = [0.15, 0.3, 0.45].map((by) => advance(point, direction, by));
      const others = ahead
        .flatMap((at) => piecesIn(expand({ min: at, max: at }, 0.1)))
        .filter(({ name }) => name !== mesh);
      const isOnMesh = piecesIn(expand({ min: point, max: point }, 0.01)).some(({ name }) => name === mesh);
      return isOnMesh && others.length === 0 ? [] : [`a port of ${mesh} is blocked`];
    });
    const overhead = plan.hallways.flatMap(({ bounds }) =>
      piecesIn({ ...bounds, min: bounds.min.with(1, FIXTURE_HEIGHT) }),
    );
    return [...faults, ...overhead.map(({ name }) => `${name} is in the way of pipes`)];
  });
});

test('every door has a lamp on each side, and every hallway has lamps near its ends', () => {
  holdsForAll(({ plan, pieces, theme }) => {
    const lampsIn = indexOf(pieces.filter(({ piece }) => piece === theme.fittings.lamp));
    const count = (point, reach) => lampsIn(expand({ min: point.with(1, 2.4), max: point.with(1, 2.4) }, reach)).length;
    const doors = plan.rooms.flatMap((room) => room.doors);
    const isFlanked = ({ centre, outward }) =>
      [-1.17, 1.17].every(
        (by) => count(advance(advance(centre, outward, 0.2), [outward[2], 0, outward[0]], by), 0.1) === 1,
      );
    const hasWalls = plan.rooms.every(({ kind }) => kind !== 'hall');
    const isLit = ({ start, end, width }) => [start, end].every((point) => count(point, Math.max(3, width / 2)) > 0);
    return [
      ...(doors.every(isFlanked) ? [] : ['a door is dark']),
      ...(!hasWalls || plan.hallways.every(isLit) ? [] : ['an end is dark']),
    ];
  });
});
