import { distance } from '../math/vec3.js';
import { withFollowers } from '../project/branches.js';
import { setAnchor, type End } from '../project/end-anchor.js';
import { deletePlaced, type ItemLook, type PlacedItem } from '../project/equipment-edits.js';
import type { PipeSpec } from '../project/pipe.js';
import type { Project } from '../project/project.js';
import { releaseAutoLocks, unlockRoute } from '../project/route-locks.js';

/** The keys of a level that hold a value for each of some nodes or materials. */
export type NodeKey = 'tags' | 'types' | 'moved' | 'materialTags' | 'materialTypes';

/** An edit of the project that mends a problem. `label` is the text of its button and its undo step. */
export type Fix = { label: string } & (
  | { action: 'set'; pipe: string; settings: Partial<PipeSpec> }
  | { action: 'route-again'; pipe: string }
  | { action: 'free-end'; pipe: string; end: End }
  | { action: 'remove-equipment'; pipe: string; equipment: PlacedItem }
  | { action: 'change-equipment'; pipe: string; equipment: PlacedItem; look: ItemLook }
  | { action: 'remove-node-value'; level: number; key: NodeKey; node: string }
);

/** Branches and bundle mates are unlocked too, or they would stay behind when the pipe moves. */
function routeAgain(project: Project, pipe: PipeSpec): void {
  const followers = withFollowers(project, [pipe]);
  delete pipe.baked;
  project.pipes.filter(({ name }) => followers.has(name)).forEach(unlockRoute);
  releaseAutoLocks(project);
}

/** Changes the project in place. A fix whose pipe or level is gone does nothing. */
export function applyFix(project: Project, fix: Fix): void {
  if (fix.action === 'remove-node-value') {
    const level = project.levels.at(fix.level);
    const values = level?.[fix.key];
    if (!values) return;
    delete values[fix.node];
    if (Object.keys(values).length === 0) delete level[fix.key];
    return;
  }
  const pipe = project.pipes.find(({ name }) => name === fix.pipe);
  if (!pipe) return;
  if (fix.action === 'set') Object.assign(pipe, fix.settings);
  else if (fix.action === 'free-end') setAnchor(pipe, fix.end, undefined);
  else if (fix.action === 'route-again') routeAgain(project, pipe);
  else {
    const { kind, at } = fix.equipment;
    const index = pipe.added?.findLastIndex((other) => other.kind === kind && distance(other.at, at) === 0) ?? -1;
    if (index < 0) return;
    if (fix.action === 'change-equipment') Object.assign(pipe.added![index], fix.look);
    else deletePlaced(pipe, index);
  }
}
