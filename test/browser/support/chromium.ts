import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type Browser, type BrowserContext } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];
const SOFTWARE_GL = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'];

export function launchChromium(): Promise<Browser> {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const executablePath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!executablePath) throw new Error(`The browser tests need one of ${NAMES.join(', ')} on PATH.`);
  return chromium.launch({ executablePath, args: ['--no-sandbox', ...SOFTWARE_GL] });
}

const isLocal = ({ protocol, hostname }: URL): boolean =>
  protocol === 'blob:' || protocol === 'data:' || hostname === '127.0.0.1' || hostname === 'localhost';

/** Collects console errors, uncaught errors and requests that would leave this machine, which it also stops. */
export async function watchForFaults(context: BrowserContext): Promise<string[]> {
  const faults: string[] = [];
  context.on('console', (message) => {
    if (message.type() === 'error') faults.push(`Console error: ${message.text()} (${message.location().url})`);
  });
  context.on('weberror', (error) => faults.push(`Uncaught: ${error.error().stack}`));
  await context.route(
    (url) => !isLocal(url),
    (route) => {
      faults.push(`Request that leaves localhost: ${route.request().url()}`);
      return route.abort();
    },
  );
  return faults;
}
