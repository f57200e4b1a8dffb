import type { LevelModel, ModelMesh } from '../level/model.js';
import { boundsOfPositions, distanceTo, intersects, type Bounds } from '../math/bounds.js';
import { translationOf, type Matrix } from '../math/matrix.js';
import { distance, dot, lerp, negate, normalize, subtract, uprightTo, type Vec3 } from '../math/vec3.js';
import { sizeOfShape } from './barrel.js';
import { cutAt, pointsOf, radiusOf } from './cross-section.js';
import { faceNormal, shapeOfMeshes, type Shape } from './kit-mesh.js';
import { findOpenings, measureOpening, seenFrom, type Opening } from './openings.js';

/** The meshes of a file that make one part. */
export interface PartGroup {
  name: string;
  meshes: ModelMesh[];
  lods: ModelMesh[][];
  shape: Shape;
  bounds: Bounds;
  openings: Opening[];
  isBroken: boolean;
}

const PORT_NAME = /(^|[^a-z])(port|socket|snap|connector)([^a-z]|$)/i;
const LOD_NAME = /[_ .-]?LOD_?(\d+)/i;
const COLLIDER_NAME = /^(UCX|UBX|USP|UCP)_|-(conv)?colonly$/i;

function hasArea(shape: Shape): boolean {
  for (let first = 0; first < shape.indices.length; first += 3) if (faceNormal(shape, first).some(Boolean)) return true;
  return false;
}

function groupOf(mesh: ModelMesh): PartGroup {
  const shape = shapeOfMeshes([mesh]);
  const bounds = boundsOfPositions(shape.positions);
  const isBroken = sizeOfShape(shape) < 1e-5 || !hasArea(shape);
  const openings = isBroken ? [] : findOpenings(shape);
  return {
    name: mesh.name.replace(LOD_NAME, '') || mesh.name,
    meshes: [mesh],
    lods: [],
    shape,
    bounds,
    openings,
    isBroken,
  };
}

function isBelow({ nodes }: LevelModel, node: number | undefined, { meshes }: PartGroup): boolean {
  for (; node !== undefined; node = nodes[node].parent) if (meshes[0].node === node) return true;
  return false;
}

/** An empty's position is the port's. Of its six axes, the port faces along the one that best leaves the part. */
function portAt(matrix: Matrix, { shape, bounds, openings }: PartGroup): Opening {
  const at = translationOf(matrix);
  const found = openings.find((opening) => distance(opening.at, at) < opening.face / 2);
  if (found) return { ...found, at };
  const outward = subtract(at, lerp(bounds.min, bounds.max, 0.5));
  const axes = [0, 4, 8].map((start) => normalize(matrix.slice(start, start + 3) as Vec3));
  const facing = axes
    .flatMap((axis) => [axis, negate(axis)])
    .reduce((a, b) => (dot(b, outward) > dot(a, outward) ? b : a));
  const size = sizeOfShape(shape);
  const outline = pointsOf(cutAt(seenFrom(shape, { at, facing, up: uprightTo(facing) }), -size / 200));
  return measureOpening(shape, at, facing, radiusOf(outline) || size / 4);
}

function applyNamedPorts(model: LevelModel, groups: PartGroup[]): void {
  const withMeshes = new Set(model.meshes.map(({ node }) => node));
  const named = new Map<PartGroup, Opening[]>();
  model.nodes.forEach(({ name, parent, matrix }, node) => {
    if (!matrix || withMeshes.has(node) || !PORT_NAME.test(name) || groups.length === 0) return;
    const away = ({ bounds }: PartGroup): number => distanceTo(bounds, translationOf(matrix));
    const owner =
      groups.find((group) => isBelow(model, parent, group)) ?? groups.reduce((a, b) => (away(b) < away(a) ? b : a));
    named.set(owner, [...(named.get(owner) ?? []), portAt(matrix, owner)]);
  });
  for (const [group, openings] of named) group.openings = openings;
}

/** Divides a file into parts. A mesh without openings, such as a wheel, joins the one part that it sits on. */
export function partGroupsOf(model: LevelModel): PartGroup[] {
  const meshes = model.meshes.filter(
    ({ name, node }) => !COLLIDER_NAME.test(name) && !(model.nodes[node].unseen && !LOD_NAME.test(name)),
  );
  const lodOf = ({ name }: ModelMesh): number => Number(LOD_NAME.exec(name)?.[1] ?? 0);
  const groups = meshes.filter((mesh) => lodOf(mesh) === 0).map(groupOf);
  for (const mesh of meshes.filter(lodOf).sort((a, b) => lodOf(a) - lodOf(b))) {
    const finest = groups.find(({ name }) => name === mesh.name.replace(LOD_NAME, ''));
    if (finest) finest.lods.push([mesh]);
    else groups.push(groupOf(mesh));
  }
  applyNamedPorts(
    model,
    groups.filter(({ isBroken }) => !isBroken),
  );
  const hosts = groups.filter(({ openings }) => openings.length > 0);
  return groups.filter((group) => {
    if (group.isBroken || group.openings.length > 0) return true;
    const touched = hosts.filter(({ bounds }) => intersects(bounds, group.bounds));
    const parent = hosts.find((host) => isBelow(model, group.meshes[0].node, host));
    const host = parent ?? (touched.length === 1 ? touched[0] : undefined);
    if (!host) return true;
    host.meshes.push(...group.meshes);
    host.lods.forEach((lod, i) => lod.push(...(group.lods[i] ?? group.meshes)));
    host.shape = shapeOfMeshes(host.meshes);
    return false;
  });
}
