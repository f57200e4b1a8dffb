import { dequal } from 'dequal';
import type { Vec3 } from '../../math/vec3.js';
import { ANCHOR_KEYS } from '../../project/end-anchor.js';
import { BUILT_IN_PRESETS } from '../../project/presets.js';
import { emptyProject, type Project } from '../../project/project.js';
import type { Selected } from '../state.js';
import { bundleNames } from './bundle-edits.js';
import { freeEnd, renameMains } from './joint-edits.js';
import { ENDS } from './joints.js';
import { levelNames, moveLevel } from './level-edits.js';
import { levelName, uniqueName } from './names.js';
import { pipeNames, shiftPipe, takenNames } from './pipe-edits.js';
import { pipesNamed } from './selection-edits.js';
import { selectedLevels, selectedPipes } from './selection.js';

/** The selected pipes and levels as a project of their own, with the presets that they need. */
export function copyOf(project: Project, selection: readonly Selected[]): Project {
  const pipes = pipesNamed(project, selectedPipes(selection));
  const levels = [...selectedLevels(project, selection)].map((index) => project.levels[index]);
  const used = new Set(pipes.map(({ preset }) => preset));
  const presets = Object.entries(project.presets ?? {}).filter(([name]) => used.has(name));
  return { ...emptyProject(), pipes, levels, ...(presets.length > 0 && { presets: Object.fromEntries(presets) }) };
}

/** Adds a copy's presets. One that clashes with a different preset gets a new name; returns the names by their old ones. */
function mergePresets(project: Project, copy: Project): Map<string, string> {
  const names = new Map<string, string>();
  for (const [name, preset] of Object.entries(copy.presets ?? {})) {
    const others = Object.entries({ ...BUILT_IN_PRESETS, ...project.presets }).filter(
      ([, other]) => !dequal(other, preset),
    );
    const taken = new Set(others.map(([other]) => other));
    names.set(name, uniqueName(name, taken));
    project.presets = { ...project.presets, [names.get(name)!]: preset };
  }
  return names;
}

/** Gives a copy's pipes free names. Its branches join the copy of their main, or else the main itself if it is there. */
function renamePipes(project: Project, { pipes }: Project): void {
  const [present, taken, newNames] = [pipeNames(project), takenNames(project), new Map<string, string>()];
  for (const { name } of pipes) {
    newNames.set(name, uniqueName(name, taken));
    taken.add(newNames.get(name)!);
  }
  for (const pipe of pipes) {
    for (const end of ENDS) {
      const main = pipe[`${end}On`];
      if (main !== undefined && !newNames.has(main) && !present.has(main)) freeEnd(pipe, end, new Map());
    }
    pipe.name = newNames.get(pipe.name)!;
  }
  renameMains(pipes, newNames);
}

/** Several pipes of a bundle make a bundle of their own. A single pipe joins the original bundle. */
function renameBundles(project: Project, copy: Project): void {
  const taken = bundleNames(project);
  for (const members of [...bundleNames(copy)].map((name) => copy.pipes.filter(({ bundle }) => bundle === name))) {
    if (members.length === 1) continue;
    const name = uniqueName(members[0].bundle!, taken);
    taken.add(name);
    for (const pipe of members) pipe.bundle = name;
  }
}

/** Adds a copy, moved by `offset` if there is one, and returns the new things as a selection. */
export function pasteInto(project: Project, original: Project, offset?: Vec3): Selected[] {
  const copy = structuredClone(original);
  const presetNames = mergePresets(project, copy);
  renamePipes(project, copy);
  renameBundles(project, copy);
  const takenByLevels = levelNames(project);
  const pasted: Selected[] = [];
  for (const pipe of copy.pipes) {
    if (pipe.preset !== undefined) pipe.preset = presetNames.get(pipe.preset) ?? pipe.preset;
    // A copy holds on to whatever it lands on.
    for (const key of ANCHOR_KEYS) if (pipe[key]) delete pipe[key];
    if (offset) shiftPipe(pipe, offset);
    project.pipes.push(pipe);
    pasted.push({ kind: 'pipe', pipe: pipe.name });
  }
  for (const level of copy.levels) {
    level.name = uniqueName(levelName(level), takenByLevels);
    takenByLevels.add(level.name);
    if (offset) moveLevel(level, offset);
    pasted.push({ kind: 'level', level: project.levels.push(level) - 1 });
  }
  return pasted;
}
