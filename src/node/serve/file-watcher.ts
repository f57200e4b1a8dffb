import { unwatchFile, watchFile, type Stats } from 'node:fs';

const POLL_MS = 200;
/** Longer than a poll, so that a file still being exported is not reported half written. */
const SETTLE_MS = 300;

/** Reports files once they have stopped changing. It polls, which also sees a file that is replaced, made later, or on a network drive. */
export class FileWatcher {
  private readonly stops = new Map<string, () => void>();

  constructor(private readonly onChange: (path: string) => void) {}

  watch(path: string): void {
    if (this.stops.has(path)) return;
    let timer: NodeJS.Timeout | undefined;
    const listener = (now: Stats, before: Stats): void => {
      const isStillMissing = now.ctimeMs === 0 && before.ctimeMs === 0;
      if (isStillMissing) return;
      clearTimeout(timer);
      timer = setTimeout(() => this.onChange(path), SETTLE_MS);
    };
    watchFile(path, { interval: POLL_MS }, listener);
    this.stops.set(path, () => {
      clearTimeout(timer);
      unwatchFile(path, listener);
    });
  }

  close(): void {
    for (const stop of this.stops.values()) stop();
    this.stops.clear();
  }
}
