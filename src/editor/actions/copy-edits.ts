import type { Vec3 } from '../../math/vec3.js';
import type { Preset } from '../../project/presets.js';
import { emptyProject, type Project } from '../../project/project.js';
import type { Selected } from '../state.js';
import { levelNames, moveLevel } from './level-edits.js';
import { levelName, uniqueName } from './names.js';
import { pipeNames, shiftPipe } from './pipe-edits.js';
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

const settingsText = (preset: Preset): string => JSON.stringify(preset, Object.keys(preset).sort());
const isAlike = (a: Preset, b: Preset): boolean => settingsText(a) === settingsText(b);

/** Adds a copy's presets. One that clashes with a different preset gets a new name; returns the names by their old ones. */
function mergePresets(project: Project, copy: Project): Map<string, string> {
  const names = new Map<string, string>();
  for (const [name, preset] of Object.entries(copy.presets ?? {})) {
    const others = Object.entries(project.presets ?? {}).filter(([, other]) => !isAlike(other, preset));
    const taken = new Set(others.map(([other]) => other));
    names.set(name, uniqueName(name, taken));
    project.presets = { ...project.presets, [names.get(name)!]: preset };
  }
  return names;
}

/** Adds a copy, moved by `offset` if there is one, and returns the new things as a selection. */
export function pasteInto(project: Project, original: Project, offset?: Vec3): Selected[] {
  const copy = structuredClone(original);
  const presetNames = mergePresets(project, copy);
  const [takenByPipes, takenByLevels] = [pipeNames(project), levelNames(project)];
  const pasted: Selected[] = [];
  for (const pipe of copy.pipes) {
    pipe.name = uniqueName(pipe.name, takenByPipes);
    takenByPipes.add(pipe.name);
    if (pipe.preset !== undefined) pipe.preset = presetNames.get(pipe.preset) ?? pipe.preset;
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
