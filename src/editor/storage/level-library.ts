import { batch, computed, effect, signal } from '@preact/signals';
import { dequal } from 'dequal';
import { assetFilesOf, kitsAmong, type AssetModel } from '../../kit/read-asset.js';
import { LevelPlacer } from '../../level/place-levels.js';
import type { LevelSummary } from '../../level/summarize.js';
import type { Problem } from '../../problems/problem.js';
import { unmatchedNodes } from '../../problems/validators/unmatched-nodes.js';
import type { LevelEntry } from '../../project/level-entry.js';
import { baseName, folderOf, normalizePath } from '../../project/paths.js';
import type { Project } from '../../project/project.js';
import type { EditorState } from '../state.js';

/** A level's file as it was read, and its side files by their paths from its folder. */
export interface LevelContent {
  bytes: Uint8Array;
  sideFiles: Map<string, Uint8Array>;
}

export interface LoadedLevel {
  content: LevelContent;
  model: AssetModel;
  /** Of the meshes that are used by default, in the file's own units and axes. */
  summary: LevelSummary;
}

/** By each entry's `file`. */
export type LoadedLevels = ReadonlyMap<string, LoadedLevel>;

export const pathBeside = (file: string, path: string): string => normalizePath(folderOf(file) + path);

/** The paths that a level and its side files have in the project when the level is stored at `file`. */
export function pathsOf(file: string, { bytes, sideFiles }: LevelContent): Map<string, Uint8Array> {
  const sides = [...sideFiles].map(([path, side]) => [pathBeside(file, path), side] as const);
  return new Map(sides).set(pathBeside(file, baseName(file)), bytes);
}

/** The level's own name, unless it or a side file would clash with another level's: then it gets a folder. */
export function freePath(
  { name, level, replaces }: { name: string; level: LoadedLevel; replaces?: string },
  project: Project,
  loaded: LoadedLevels,
): string {
  const others = assetFilesOf(project).filter((file) => file !== replaces);
  const taken = new Map(
    others.flatMap((file) => (loaded.has(file) ? [...pathsOf(file, loaded.get(file)!.content)] : [])),
  );
  const stem = name.replace(/\.\w+$/, '');
  for (let tries = 1; ; tries++) {
    const file = (tries === 1 ? folderOf(replaces ?? '') : `${stem}-${tries}/`) + name;
    const clashes = [...pathsOf(file, level.content)].some(([path, bytes]) => !dequal(taken.get(path) ?? bytes, bytes));
    if (!clashes && !others.includes(file)) return file;
  }
}

const NO_MESHES: LevelEntry = { file: '' };

/** The content of the project's level files. It keeps `state.levelMeshes` up with them and with the project. */
export class LevelLibrary {
  /** Also holds levels that were deleted from the project, as an undo may bring them back. */
  readonly loaded = signal<LoadedLevels>(new Map());
  /** The loaded levels that the project names. */
  readonly inUse;
  /** The files that the project names and that are not loaded. */
  readonly missing;
  /** Why some levels that are loaded could not be placed. */
  readonly faults = signal<string[]>([]);
  /** The warnings about the levels that are placed. */
  readonly problems = signal<Problem[]>([]);

  /** The project's meshes. Unlike `state.levelMeshes`, they are up to date in the middle of an edit. */
  readonly meshes;

  constructor(state: EditorState) {
    const levels = computed(() => state.project.value.levels);
    const kits = computed(() => state.project.value.kits);
    const fileList = computed(() => JSON.stringify(assetFilesOf({ levels: levels.value, kits: kits.value })));
    const files = computed(() => JSON.parse(fileList.value) as string[]);
    this.inUse = computed<LoadedLevels>(
      () => new Map([...this.loaded.value].filter(([file]) => files.value.includes(file))),
    );
    this.missing = computed(() => files.value.filter((file) => !this.loaded.value.has(file)));

    const models = computed(() => new Map([...this.inUse.value].map(([file, { model }]) => [file, model])));
    effect(() => {
      const [before, after] = [state.kits.peek(), kitsAmong({ kits: kits.value }, models.value)];
      if (before.size !== after.size || [...after].some(([name, kit]) => before.get(name) !== kit))
        state.kits.value = after;
    });
    const placer = new LevelPlacer();
    const placed = computed(() => {
      const faults: string[] = [];
      const placeable = (entry: LevelEntry, index: number): LevelEntry => {
        try {
          new LevelPlacer().place([entry], models.value);
          return entry;
        } catch (error) {
          faults.push((error as Error).message.replace('levels[0]', `levels[${index}]`));
          return NO_MESHES;
        }
      };
      try {
        return { faults, meshes: placer.place(levels.value, models.value) };
      } catch {
        return { faults, meshes: placer.place(levels.value.map(placeable), models.value) };
      }
    });
    this.meshes = computed(() => placed.value.meshes);
    effect(() => {
      const { faults, meshes } = placed.value;
      batch(() => {
        state.levelMeshes.value = meshes;
        if (faults.length + this.faults.peek().length > 0) this.faults.value = faults;
        const problems = unmatchedNodes(levels.peek(), placer.models);
        if (!dequal(problems, this.problems.peek())) this.problems.value = problems;
      });
    });
  }

  add(levels: LoadedLevels): void {
    this.loaded.value = new Map([...this.loaded.peek(), ...levels]);
  }

  /** A function that puts these levels in, and at each later call swaps them with those that they replaced. */
  swapper(levels: LoadedLevels): () => void {
    let incoming = levels;
    return () => {
      const outgoing = new Map([...this.loaded.peek()].filter(([file]) => levels.has(file)));
      this.add(incoming);
      incoming = outgoing;
    };
  }
}
