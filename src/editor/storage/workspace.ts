import { batch, computed, effect, signal, untracked } from '@preact/signals';
import type { Project } from '../../project/project.js';
import { movedPipes } from '../moved-pipes.js';
import { holdEnds } from '../hold-ends.js';
import { ServeClient } from '../serve-client.js';
import type { EditorState } from '../state.js';
import { Autosave, type HeldSession } from './autosave.js';
import { LevelLibrary, type LoadedLevels } from './level-library.js';
import type { SaveTarget } from './session-store.js';

export interface OpenedProject {
  name: string;
  project: Project;
  levels?: LoadedLevels;
  target?: SaveTarget;
  /** For a recovery copy that differs from its file. */
  unsaved?: boolean;
  /** The recovery copy to go on writing. */
  claim?: HeldSession;
  /** It is a copy of another tab's project, so it needs no recovery copy of its own until it changes. */
  borrowed?: boolean;
}

const LEVEL_IS_NEWER = 'The level has changed since the pipes were placed.';
const STORAGE_FULL =
  "This browser's storage is full, so your work is not autosaved. Save it to a file, or delete old work under File, Recent work.";
const STORAGE_OFF = "This browser's storage cannot be written, so your work is not autosaved. Save it to a file.";

/** The open project's file, its levels and its recovery copy. */
export class Workspace {
  readonly serve = ServeClient.detect();
  readonly name = signal('');
  readonly target = signal<SaveTarget | undefined>(undefined);
  /** The project as it was last saved or opened, if that is known. */
  readonly saved = signal<Project | undefined>(undefined);
  readonly unsaved;
  readonly library;
  readonly autosave;
  /** Counts the projects opened, so that a slow task can tell that another project has been opened since it began. */
  opened = 0;
  /** The last save. The server reports it as a change on disk, which must not be taken for someone else's. */
  saving: Promise<unknown> = Promise.resolve();
  private borrowed?: { project: Project; levels: LoadedLevels };

  constructor(private readonly state: EditorState) {
    this.library = new LevelLibrary(state);
    this.library.inUse.subscribe(() => {
      if (state.levelChanges.peek()?.levels !== this.library.inUse.peek()) state.levelChanges.value = undefined;
    });
    holdEnds(state, this.library.meshes, (before, after) => this.noteFollowing(before, after));
    this.autosave = new Autosave((isFull) => state.notify(isFull ? STORAGE_FULL : STORAGE_OFF, 'error'));
    this.unsaved = computed(() => !state.opening.value && state.project.value !== this.saved.value);
    effect(() => {
      if (!state.opening.value && !state.history.inGesture) this.writeRecoveryCopy();
    });
  }

  /** The project's name without its ending, for the files made from it. */
  get stem(): string {
    return this.name.value.replace(/\.(json|pipewright)$/i, '');
  }

  /** The server, while the project that it serves is the one that is open. */
  get server(): ServeClient | undefined {
    return this.target.value?.kind === 'served' ? this.serve : undefined;
  }

  /** Whether closing the project now would lose work. */
  get atRisk(): boolean {
    return this.unsaved.value && ['saving', 'failed'].includes(this.autosave.status.value);
  }

  open({ name, project, levels = new Map(), target, unsaved, claim, borrowed }: OpenedProject): void {
    this.opened++;
    this.borrowed = borrowed ? { project, levels } : undefined;
    batch(() => {
      this.autosave.switchTo(claim);
      this.state.history.reset(project, []);
      this.state.section.value = undefined;
      this.state.levelChanges.value = undefined;
      this.state.opening.value = false;
      this.library.loaded.value = levels;
      this.name.value = name;
      this.target.value = target;
      this.saved.value = unsaved ? undefined : project;
    });
  }

  markSaved(project: Project, name: string, target: SaveTarget): void {
    batch(() => {
      this.saved.value = project;
      this.name.value = name;
      this.target.value = target;
    });
  }

  /** A function that makes this the save target, and at each later call swaps it with the one that it replaced. */
  targetSwapper(target: SaveTarget | undefined): () => void {
    return () => {
      [this.target.value, target] = [target, this.target.peek()];
    };
  }

  /** The saved file gives the same pipes in the newer level, so there is nothing to save. */
  private noteFollowing(before: Project, after: Project): void {
    if (this.saved.value === before) this.saved.value = after;
    const [pipes, levels] = [movedPipes(before, after), this.library.inUse.value];
    if (pipes.length > 0) this.state.levelChanges.value = { cause: LEVEL_IS_NEWER, pipes, levels, isShown: true };
  }

  writeRecoveryCopy(): void {
    const session = {
      project: this.state.project.value,
      name: this.name.value,
      target: this.target.value,
      unsaved: this.unsaved.value,
    };
    const levels = this.library.inUse.value;
    if (session.project === this.borrowed?.project && this.library.loaded.value === this.borrowed.levels) return;
    this.borrowed = undefined;
    untracked(() => this.autosave.write(session, levels));
  }
}
