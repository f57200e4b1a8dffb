import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import type { Project } from '../../project/project.js';
import type { LevelContent } from './level-library.js';
import { lockSession } from './session-lock.js';

/** Where Save writes. */
export type SaveTarget =
  /** `modified` is when the file last changed, as far as we know. */
  | { kind: 'file'; handle: FileSystemFileHandle; modified: number }
  /** `revision` is that of the file when the work was last loaded from it or saved to it. */
  | { kind: 'served'; projectId: string; revision: string }
  /** A file that the browser gave us no way to write to again. */
  | { kind: 'copy' };

/** The recovery copy of one open project. Only the tab that holds its lock writes it. */
export interface Session {
  id: string;
  name: string;
  project: Project;
  /** Whether it holds work that is in no file. */
  unsaved: boolean;
  target?: SaveTarget;
  /** Milliseconds since 1970. */
  changedAt: number;
}

interface Schema extends DBSchema {
  sessions: { key: string; value: Session };
  levels: { key: [session: string, file: string]; value: LevelContent };
}

/** Recovery copies in IndexedDB. Writes land in the order that they were asked for. */
export class SessionStore {
  private opened?: Promise<IDBPDatabase<Schema>>;

  /** Newest first. */
  async list(): Promise<Session[]> {
    return (await (await this.open()).getAll('sessions')).sort((a, b) => b.changedAt - a.changedAt);
  }

  async put(session: Session): Promise<void> {
    const transaction = (await this.open()).transaction('sessions', 'readwrite', { durability: 'strict' });
    const written = transaction.store.put(session);
    // Without this, a reload straight after an edit would abort the write.
    transaction.commit();
    await Promise.all([written, transaction.done]);
  }

  async getLevel(id: string, file: string): Promise<LevelContent | undefined> {
    return (await this.open()).get('levels', [id, file]);
  }

  async putLevel(id: string, file: string, content: LevelContent | undefined): Promise<void> {
    const database = await this.open();
    await (content ? database.put('levels', content, [id, file]) : database.delete('levels', [id, file]));
  }

  /** Deletes a session and its levels. Returns false, and leaves it, if a tab has it open. */
  async remove(id: string): Promise<boolean> {
    const lock = await lockSession(id);
    if (!lock) return false;
    const database = await this.open();
    // An array sorts after every string.
    await database.delete('levels', IDBKeyRange.bound([id], [id, []]));
    await database.delete('sessions', id);
    lock.release();
    return true;
  }

  private open(): Promise<IDBPDatabase<Schema>> {
    return (this.opened ??= openDB<Schema>('pipewright', 1, {
      upgrade(database) {
        database.createObjectStore('sessions', { keyPath: 'id' });
        database.createObjectStore('levels');
      },
      // Clearing the site's data closes the connection.
      terminated: () => (this.opened = undefined),
    }));
  }
}
