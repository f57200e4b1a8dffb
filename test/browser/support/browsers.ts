import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import { delimiter, join } from 'node:path';
import { chromium, firefox, type Browser, type BrowserContext, type Page } from 'playwright-core';

export const SOFTWARE_GL = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'];

const firefoxDownloads = new WeakMap<Browser, string>();

function findOnPath(...names: string[]): string {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const path = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!path) throw new Error(`The browser tests need one of ${names.join(', ')} on PATH.`);
  return path;
}

export function launchChromium(flags = SOFTWARE_GL): Promise<Browser> {
  const executablePath = findOnPath('chromium', 'chromium-browser', 'google-chrome');
  return chromium.launch({ executablePath, args: ['--no-sandbox', ...flags] });
}

/** Stock Firefox, driven over WebDriver BiDi. Playwright 1.65 and later send a command that Firefox ESR 153 lacks. */
export async function launchFirefox(): Promise<Browser> {
  const downloadsPath = mkdtempSync(join(tmpdir(), 'pipewright-downloads-'));
  const browser = await firefox.launch({
    downloadsPath,
    channel: 'moz-firefox',
    executablePath: findOnPath('firefox-esr', 'firefox'),
    // With no display, WebGL works only through Mesa's surfaceless EGL.
    env: { ...process.env, MOZ_WEBGL_FORCE_EGL: '1', EGL_PLATFORM: 'surfaceless' },
    firefoxUserPrefs: { 'webgl.force-enabled': true },
  });
  firefoxDownloads.set(browser, downloadsPath);
  return browser.on('disconnected', () => rmSync(downloadsPath, { recursive: true, force: true }));
}

export const BROWSERS = { Chromium: launchChromium, Firefox: launchFirefox };

/** The file that the page downloads once `start` has been called. */
export async function downloadOf(page: Page, start: () => Promise<unknown>): Promise<{ name: string; bytes: Buffer }> {
  const folder = firefoxDownloads.get(page.context().browser()!);
  if (!folder) {
    const [download] = await Promise.all([page.waitForEvent('download'), start()]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }
  // Firefox gives the download of a blob no id, so Playwright does not report it and the folder must be watched.
  const earlier = readdirSync(folder);
  await start();
  while (!page.isClosed()) {
    await setTimeout(100);
    const name = readdirSync(folder).find((file) => !earlier.includes(file) && !file.endsWith('.part'));
    if (name && statSync(join(folder, name)).size > 0) return { name, bytes: readFileSync(join(folder, name)) };
  }
  throw new Error('The page closed before it had downloaded a file.');
}

const isLocal = ({ protocol, hostname }: URL): boolean =>
  protocol === 'blob:' || protocol === 'data:' || hostname === '127.0.0.1' || hostname === 'localhost';

/** Both engines report a call that they refuse as a mere warning. */
const REFUSED_CALL = /WebGPU uncaptured error|\[Invalid |GL_INVALID|WebGL: INVALID/;

/** Collects console errors, refused calls, uncaught errors and requests that would leave this machine, which it also stops. */
export async function watchForFaults(context: BrowserContext): Promise<string[]> {
  const faults: string[] = [];
  context.on('console', (message) => {
    if (message.type() === 'warning' && REFUSED_CALL.test(message.text())) faults.push(message.text());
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
