/** A tab's exclusive right to write one recovery copy. */
export interface SessionLock {
  release(): void;
  /** False once another tab has taken it over, which can happen to a lease. */
  isHeld(): boolean;
}

/** Browsers run a background tab's timers only once a minute, so a lease must outlast that. */
const LEASE_MS = 90_000;
const RENEW_MS = 10_000;

function requestWebLock(name: string): Promise<SessionLock | undefined> {
  return new Promise((resolve) => {
    void navigator.locks.request(name, { ifAvailable: true }, (lock) =>
      lock ? new Promise<void>((release) => resolve({ release, isHeld: () => true })) : resolve(undefined),
    );
  });
}

/** A lock kept in localStorage as its time of expiry, so that the lease of a crashed tab runs out. */
function takeLease(name: string): SessionLock | undefined {
  if (Number(localStorage.getItem(name)) > Date.now()) return undefined;
  let expiry: string;
  const renew = (): void => localStorage.setItem(name, (expiry = String(Date.now() + LEASE_MS)));
  const isHeld = (): boolean => localStorage.getItem(name) === expiry;
  renew();
  const timer = setInterval(() => isHeld() && renew(), RENEW_MS);
  const release = (): void => {
    clearInterval(timer);
    removeEventListener('pagehide', release);
    if (isHeld()) localStorage.removeItem(name);
  };
  addEventListener('pagehide', release);
  return { release, isHeld };
}

/** Locks a session for this tab, unless another tab has it. A page served over plain HTTP has no Web Locks. */
export async function lockSession(id: string): Promise<SessionLock | undefined> {
  const name = `pipewright-session-${id}`;
  return isSecureContext ? requestWebLock(name) : takeLease(name);
}
