// Judges dressed pipes by their triangles alone, without the solids and queries that placed them.
import { Box3, BufferAttribute, BufferGeometry, Matrix4, Plane, Triangle, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { nearestOnPolyline } from '../../src/math/segments.js';
import { AssetLibrary } from '../../src/parts/asset-library.js';
import { profileOutline } from '../../src/parts/profiles.js';
import { spansOf } from '../../src/route/spans.js';

const assets = new AssetLibrary();

const SIDES = 16;
const BEND_STEPS = 8;
/** Metres by which two triangles must pass through each other to count. */
const GRAZE = 0.001;
const SUPPORTS = /stand|hanger|bracket|trunnion/;

function sweptMesh({ profile, width, height, length, bend }) {
  const outline = profileOutline(profile, SIDES);
  const steps = bend ? BEND_STEPS : 1;
  const [positions, indices] = [[], []];
  for (let step = 0; step <= steps; step++) {
    outline.forEach(({ x, y }, i) => {
      const point = new Vector3(x * width, y * height, bend ? 0 : step * length);
      if (bend) {
        const inward = new Vector3(Math.cos(bend.toward), Math.sin(bend.toward), 0);
        const centre = inward.clone().multiplyScalar(length / bend.angle);
        point
          .sub(centre)
          .applyAxisAngle(new Vector3(0, 0, 1).cross(inward), (bend.angle * step) / steps)
          .add(centre);
      }
      const [here, back] = [positions.push(...point) / 3 - 1, outline.length];
      if (step > 0 && i > 0 && outline[i - 1].around < outline[i].around) {
        indices.push(here - back - 1, here - back, here, here - back - 1, here, here - 1);
      }
    });
  }
  return { positions, indices };
}

function soupOf({ positions, indices }, matrix) {
  const [transform, point] = [new Matrix4().fromArray(matrix), new Vector3()];
  return Array.from(indices).flatMap((index) =>
    point
      .fromArray(positions, 3 * index)
      .applyMatrix4(transform)
      .toArray(),
  );
}

export const soupOfPiece = (piece) =>
  soupOf(piece.part ? assets.part(piece.part).mesh(SIDES) : sweptMesh(piece), piece.matrix);

/** Triangles with their bounds, and a tree that is built when first needed. */
export function bodyOf(soup) {
  let tree;
  const geometry = () => new BufferGeometry().setAttribute('position', new BufferAttribute(Float32Array.from(soup), 3));
  return { soup, box: new Box3().setFromArray(soup), tree: () => (tree ??= new MeshBVH(geometry())) };
}

export const bodyOfLevel = (level) => bodyOf(level.flatMap(({ geometry, matrix }) => soupOf(geometry, matrix)));

function straddles(triangle, other, graze) {
  const plane = other.getPlane(new Plane());
  const sides = [triangle.a, triangle.b, triangle.c].map((corner) => plane.distanceToPoint(corner));
  return Math.min(...sides) < -graze && Math.max(...sides) > graze;
}

export function cuts(body, other, graze = GRAZE) {
  if (!body.box.intersectsBox(other.box)) return false;
  const [triangle, box] = [new Triangle(), new Box3()];
  const corners = [triangle.a, triangle.b, triangle.c];
  const query = {
    intersectsBounds: (bounds) => box.intersectsBox(bounds),
    intersectsTriangle: (met) =>
      straddles(triangle, met, graze) && straddles(met, triangle, graze) && met.intersectsTriangle(triangle),
  };
  for (let i = 0; i < body.soup.length; i += 9) {
    corners.forEach((corner, k) => corner.fromArray(body.soup, i + 3 * k));
    // Drawn in a little, so that pieces which meet edge to edge do not count.
    const middle = triangle.getMidpoint(new Vector3());
    for (const corner of corners) corner.add(middle.clone().sub(corner).clampLength(0, graze).multiplyScalar(0.9));
    if (box.setFromPoints(corners).intersectsBox(other.box) && other.tree().shapecast(query)) return true;
  }
  return false;
}

/** A pipe's pieces in groups: each span of its run, and each thing fitted to it. */
function groupsOf({ pipe, route, dressing }) {
  const spans = spansOf(route.centreline);
  const lap = route.centreline.closed ? spans.at(-1).distance + spans.at(-1).length : Infinity;
  const spansAt = (from, to) =>
    spans.filter(({ distance, length }) =>
      [0, lap, -lap].some((shift) => distance + shift <= to && distance + shift + length >= from),
    );
  const runItems = new Set(dressing.pieces.filter(({ profile }) => profile).map(({ item }) => item));
  const groups = new Map();
  for (const piece of dressing.pieces) {
    const { item } = piece;
    const distance = piece.distance - (dressing.phase ?? 0);
    // A junction's fitting takes the place of the run, and nothing may be fitted on it.
    const isJunction = dressing.items[item]?.joins;
    const key = item ?? `detail at ${distance}`;
    const isRun = isJunction || runItems.has(item) || /mouth/.test(piece.part);
    const name = `${pipe.name}'s ${dressing.items[item]?.name ?? 'detail'} at ${distance.toFixed(2)} m`;
    const hosts = isJunction
      ? []
      : isRun && item !== undefined
        ? spansAt(distance + 1e-5, distance + 1e-5)
        : spansAt(distance - 1e-6, distance + 1e-6);
    if (!groups.has(key)) groups.set(key, { name, pipe, isRun, hosts, pieces: [] });
    groups.get(key).pieces.push(piece);
  }
  return [...groups.values()].map((group) => ({ ...group, ...bodyOf(group.pieces.flatMap(soupOfPiece)) }));
}

export function isSound({ matrix, distance, length = 1, width = 1, height = 1 }) {
  const axes = [0, 4, 8].map((start) => new Vector3().fromArray(matrix, start).normalize());
  const isSquare = axes[0].clone().cross(axes[1]).dot(axes[2]) > 1 - 1e-6;
  return [...matrix, distance].every(Number.isFinite) && isSquare && length > 0 && width > 0 && height > 0;
}

function liesOn(level, plate) {
  const transform = new Matrix4().fromArray(plate.matrix);
  const corners = [-0.5, 0.5].flatMap((x) => [-0.5, 0.5].map((y) => new Vector3(x, y, -0.5).applyMatrix4(transform)));
  return corners.every((corner) => level.tree().closestPointToPoint(corner).distance < 0.003);
}

/** Whether every piece is joined to the run through pieces whose bounds touch. */
function hangsTogether(group, run) {
  const reached = run
    .filter((one) => group.hosts.includes(one.hosts[0]) || isClipped(one, group))
    .map(({ box }) => box);
  const loose = group.pieces.map((piece) => new Box3().setFromArray(soupOfPiece(piece)).expandByScalar(GRAZE));
  for (const box of reached) {
    for (const next of loose.filter((other) => other.intersectsBox(box)))
      reached.push(...loose.splice(loose.indexOf(next), 1));
  }
  return loose.length === 0;
}

/** A bundle's frame has a clip round each of its pipes. */
const isClipped = (run, frame) =>
  /'s bundle /.test(frame.name) && run.isRun && run.hosts.length > 0 && run.pipe.bundle === frame.pipe.bundle;

/** Everything wrong with the dressing of some pipes, in words. Where the runs themselves go is the router's concern. */
export function faultsOf(builtPipes, levelMeshes) {
  const level = bodyOfLevel(levelMeshes);
  const groups = builtPipes.filter(({ route }) => !route.failure).flatMap(groupsOf);
  const faults = [];
  groups.forEach((group, i) => {
    const report = (fault) => faults.push(`${group.name} ${fault}`);
    if (!group.pieces.every(isSound)) report('has a broken matrix or size');
    if (group.isRun) return;
    if (cuts(group, level)) report('cuts the level');
    groups.forEach((other, j) => {
      const isHost = other.isRun && group.hosts.includes(other.hosts[0]);
      if (isClipped(other, group)) return;
      if ((other.isRun || j > i) && !isHost && cuts(group, other)) report(`cuts ${other.name}`);
    });
    if (!SUPPORTS.test(group.name)) return;
    const plates = group.pieces.filter(({ part }) => part === 'anchor-plate');
    if (plates.length === 0 || !plates.every((plate) => liesOn(level, plate))) report('does not lie on a surface');
    if (
      !hangsTogether(
        group,
        groups.filter(({ isRun }) => isRun),
      )
    )
      report('has a floating piece');
  });
  return faults;
}

const liesOnLine = ({ centreline: { points } }, point) => nearestOnPolyline(points, point).gap < 0.002;

/** Whether two pipes are joined: an end of one lies on the other. */
const areJoined = (a, b) =>
  [[a, b], [b, a]].some(([{ route }, host]) => [0, -1].some((end) => liesOnLine(host.route, route.centreline.points.at(end)))); // prettier-ignore

const STEELWORK = new Set(['beam', 'channel', 'rod', 'anchor-plate']);

/**
 * Tests every piece, runs and junctions included, against the level and against every other pipe. Only a junction's own
 * pipes may touch it or each other, and only the clips of a frame may touch the pipes that it carries.
 */
export function cutsOf(builtPipes, levelMeshes, levelGraze = GRAZE) {
  const [level, solidLevel] = [levelMeshes, levelMeshes.filter(({ tag }) => tag !== 'PipeWall')].map(bodyOfLevel);
  const found = builtPipes.filter(({ route }) => !route.failure);
  const groups = found.flatMap((built) =>
    groupsOf(built).map((group) => ({ ...group, built, item: built.dressing.items[group.pieces[0].item] })),
  );
  const isPartOf = (run, junction) => run.isRun && !run.item?.joins && liesOnLine(run.built.route, junction.item.point);
  const mayTouch = (a, b) =>
    a.item?.joins ? isPartOf(b, a) : a.isRun && b.isRun && !b.item?.joins && areJoined(a.built, b.built);
  const bodyAgainst = (group, other) =>
    isClipped(other, group)
      ? bodyOf(group.pieces.filter(({ part }) => STEELWORK.has(part)).flatMap(soupOfPiece))
      : group;
  return groups.flatMap((group, i) => [
    ...(cuts(group, group.isRun && !group.item?.joins ? solidLevel : level, levelGraze)
      ? [`${group.name} cuts the level`]
      : []),
    ...groups
      .slice(i + 1)
      .filter((other) => other.built !== group.built && group.box.intersectsBox(other.box))
      .filter((other) => !mayTouch(group, other) && !mayTouch(other, group))
      .filter((other) => cuts(bodyAgainst(group, other), bodyAgainst(other, group)))
      .map((other) => `${group.name} cuts ${other.name}`),
  ]);
}
