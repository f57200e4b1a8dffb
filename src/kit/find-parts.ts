import { lodOf } from '../level/lod-name.js';
import type { LevelModel, ModelMesh } from '../level/model.js';
import { hostOf } from './attachments.js';
import { joinShapes } from './kit-mesh.js';
import { applyNamedPorts, portNodesOf } from './named-ports.js';
import { ancestorsOf, groupOf, type PartGroup } from './part-group.js';
import { lengthOf, unionOf } from './slabs.js';
import { splitMesh } from './split-mesh.js';

const COLLIDER_NAME = /^(UCX|UBX|USP|UCP)_|-(conv)?colonly$/i;

const levelOf = ({ name }: ModelMesh): number => lodOf(name)?.level ?? 0;

/** A group for each object in the file, with its LODs. */
function objectsOf({ meshes, nodes }: LevelModel): PartGroup[] {
  const versions = new Map<string, ModelMesh[]>();
  for (const mesh of meshes) {
    const lod = lodOf(mesh.name);
    if (COLLIDER_NAME.test(mesh.name) || (nodes[mesh.node].unseen && !lod)) continue;
    const name = (lod && lod.stem + lod.ending) || mesh.name;
    versions.set(name, [...(versions.get(name) ?? []), mesh]);
  }
  return [...versions].flatMap(([name, all]) => {
    const [finest, ...lods] = all.sort((a, b) => levelOf(a) - levelOf(b));
    const pieces = lods.length > 0 ? [finest] : splitMesh(finest);
    const coarser = lods.map((mesh) => [mesh]);
    return pieces.map((piece) => groupOf(pieces.length > 1 ? piece.name : name, [piece], coarser));
  });
}

function join(host: PartGroup, detail: PartGroup): void {
  const versionOf = ({ meshes, lods }: PartGroup, level: number): ModelMesh[] => lods[level] ?? lods.at(-1) ?? meshes;
  host.lods = Array.from({ length: Math.max(host.lods.length, detail.lods.length) }, (_, level) => [
    ...versionOf(host, level),
    ...versionOf(detail, level),
  ]);
  host.meshes = [...host.meshes, ...detail.meshes];
  host.shape = joinShapes([host.shape, detail.shape]);
  host.slabs = unionOf(host.slabs, detail.slabs);
}

/** Divides a file into parts, whether each is one mesh, several meshes or a piece of one. */
export function findParts(model: LevelModel): PartGroup[] {
  const objects = objectsOf(model);
  const lineOf = new Map(objects.map((group) => [group, ancestorsOf(model.nodes, group.meshes[0].node)]));
  const counts = new Map<number, number>();
  for (const node of [...lineOf.values()].flat()) counts.set(node, (counts.get(node) ?? 0) + 1);
  /** How many nodes an object shares with a host. One that holds the whole file counts only if it is the host's own. */
  const kinshipOf = (group: PartGroup, host: PartGroup): number =>
    lineOf
      .get(host)!
      .filter(
        (node, i) =>
          lineOf.get(group)!.includes(node, i === 0 ? 1 : 0) && (i === 0 || counts.get(node)! < objects.length),
      ).length;

  const withPorts = new Set(portNodesOf(model).map(({ parent }) => parent));
  for (const group of objects) if (withPorts.has(group.meshes[0].node)) group.hasNamedPorts = true;
  let left = objects.filter(({ isBroken }) => !isBroken).sort((a, b) => lengthOf(b.slabs) - lengthOf(a.slabs));
  const joined = new Set<PartGroup>();
  // A bolt may touch its part only once the flange has joined it.
  for (let before = -1; joined.size > before;) {
    before = joined.size;
    for (const group of left) {
      const host = hostOf(group, left, (other) => kinshipOf(group, other));
      if (!host) continue;
      join(host, group);
      joined.add(group);
      left = left.filter((other) => other !== group);
    }
  }

  const parts = objects
    .filter((group) => !joined.has(group))
    .map((group) => {
      const { name, meshes, lods } = group;
      if (meshes.length === 1) return group;
      const holdsOnlyThis = (node: number): boolean =>
        counts.get(node) === meshes.length &&
        meshes.every((mesh) => ancestorsOf(model.nodes, mesh.node).includes(node));
      const own = lineOf.get(group)!.find(holdsOnlyThis);
      return groupOf(own === undefined ? name : model.nodes[own].name, meshes, lods);
    });
  applyNamedPorts(
    model,
    parts.filter(({ isBroken }) => !isBroken),
  );
  return parts;
}
