import { signal } from '@preact/signals';
import type { LevelContent, LoadedLevels } from './level-library.js';
import { lockSession, type SessionLock } from './session-lock.js';
import { SessionStore, type Session } from './session-store.js';

export type AutosaveStatus = 'idle' | 'saving' | 'saved' | 'failed';

/** A session that this tab holds, and the levels that are stored with it already. */
export interface HeldSession {
  id: string;
  lock?: SessionLock;
  stored: Map<string, LevelContent>;
}

const TAB_SESSION = 'pipewright.session';
/** How many recovery copies of saved work are kept. Copies of unsaved work are never dropped. */
const SAVED_COPIES_KEPT = 8;
/** Writing a large level only to fail again would stall every edit. */
const RETRY_MS = 10_000;

/** A demo or an empty project that nobody changed. */
export const isUntouched = ({ unsaved, target }: Session): boolean => !unsaved && !target;

/** Writes the open project to this tab's own recovery copy, so that no tab overwrites another's. */
export class Autosave {
  readonly store = new SessionStore();
  readonly status = signal<AutosaveStatus>('idle');
  private claim?: HeldSession;
  private locking?: Promise<unknown>;
  private newestWrite?: Promise<unknown>;
  private levelsWritten: Promise<unknown> = Promise.resolve();
  private levelFailure?: { error: unknown; at: number };

  constructor(private readonly onFailure: (isFull: boolean) => void) {}

  /** The session that this tab writes, or wrote before it was reloaded. */
  get sessionId(): string | undefined {
    try {
      return this.claim?.id ?? sessionStorage.getItem(TAB_SESSION) ?? undefined;
    } catch {
      return undefined;
    }
  }

  /** Leaves the last session as it is. Writes go to `claim`, or else to a new session. */
  switchTo(claim?: HeldSession): void {
    const last = this.claim;
    void Promise.allSettled([this.newestWrite, this.locking]).then(() => last?.lock?.release());
    this.claim = claim;
    this.newestWrite = this.levelFailure = undefined;
    this.levelsWritten = Promise.resolve();
    this.status.value = 'idle';
  }

  write(session: Omit<Session, 'id' | 'changedAt'>, levels: LoadedLevels): void {
    if (this.claim?.lock?.isHeld() === false) this.switchTo();
    const isNew = !this.claim;
    const claim = (this.claim ??= this.startSession());
    const write = Promise.all([
      this.store.put({ ...session, id: claim.id, changedAt: Date.now() }),
      this.writeLevels(claim, levels),
      this.remember(claim.id),
    ]);
    this.newestWrite = write;
    const wasFailing = this.status.peek() === 'failed';
    if (!wasFailing) this.status.value = 'saving';
    write.then(
      () => {
        if (this.newestWrite === write) this.status.value = 'saved';
        if (isNew) this.prune().catch(console.warn);
      },
      (error: unknown) => {
        if (this.newestWrite !== write) return;
        this.status.value = 'failed';
        if (!wasFailing) this.onFailure((error as Error | null)?.name === 'QuotaExceededError');
      },
    );
  }

  /** Lets the next write try the levels again at once, as there may be room now. */
  retry(): void {
    this.levelFailure = undefined;
  }

  private startSession(): HeldSession {
    // `crypto.randomUUID` does not exist in a page that is served over plain HTTP.
    const claim: HeldSession = { id: crypto.getRandomValues(new Uint32Array(4)).join('-'), stored: new Map() };
    this.locking = lockSession(claim.id).then((lock) => (claim.lock = lock), console.warn);
    return claim;
  }

  private remember(id: string): Promise<void> {
    return new Promise((resolve) => resolve(sessionStorage.setItem(TAB_SESSION, id)));
  }

  private writeLevels({ id, stored }: HeldSession, levels: LoadedLevels): Promise<unknown> {
    const write = async (): Promise<void> => {
      const stale = [...stored.keys(), ...levels.keys()].filter(
        (file) => stored.get(file) !== levels.get(file)?.content,
      );
      if (stale.length === 0) return;
      if (this.levelFailure && Date.now() - this.levelFailure.at < RETRY_MS) throw this.levelFailure.error;
      for (const file of new Set(stale)) {
        const content = levels.get(file)?.content;
        await this.store.putLevel(id, file, content).catch((error: unknown) => {
          this.levelFailure = { error, at: Date.now() };
          throw error;
        });
        if (content) stored.set(file, content);
        else stored.delete(file);
      }
    };
    return (this.levelsWritten = this.levelsWritten.then(write, write));
  }

  private async prune(): Promise<void> {
    const sessions = await this.store.list();
    const saved = sessions.filter(({ unsaved, target }) => !unsaved && target);
    for (const { id } of [...sessions.filter(isUntouched), ...saved.slice(SAVED_COPIES_KEPT)])
      await this.store.remove(id);
  }
}
