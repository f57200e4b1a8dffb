import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { launchChromium, SOFTWARE_GL, watchForFaults } from './browsers.js';
import { serveFolder, type Site } from './site.js';

export const ENGINES = ['webgl2', 'webgpu'] as const;
export type EngineName = (typeof ENGINES)[number];

/** Without the last two, the device is lost as soon as it draws to a canvas. */
const SOFTWARE_WEBGPU = [
  '--enable-unsafe-webgpu',
  '--use-webgpu-adapter=swiftshader',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
];

export interface LibraryPage {
  page: Page;
  /** Console errors, refused draws and requests that would leave this machine, so far. */
  faults: string[];
  close(): Promise<void>;
}

/** Bundles a script that uses the library, and serves it in an empty page. */
export async function servePage(entry: string, mode = 'development'): Promise<Site> {
  const folder = mkdtempSync(join(tmpdir(), 'pipewright-page-'));
  const config = 'test/browser/support/webpack.config.js';
  execFileSync(
    'npx',
    ['webpack', '--config', config, '--env', `entry=${entry}`, `mode=${mode}`, '--output-path', folder],
    {
      stdio: 'inherit',
    },
  );
  const site = await serveFolder(folder);
  return {
    url: site.url,
    close() {
      site.close();
      rmSync(folder, { recursive: true });
    },
  };
}

/** Opens a page in a Chromium of its own, which has that engine in software. The page finds it in `?engine=`. */
export async function openPage({ url }: Site, engine: EngineName): Promise<LibraryPage> {
  const browser = await launchChromium([...SOFTWARE_GL, ...(engine === 'webgpu' ? SOFTWARE_WEBGPU : [])]);
  const context = await browser.newContext({ viewport: { width: 480, height: 270 } });
  const faults = await watchForFaults(context);
  await context.route('**/favicon.ico', (route) => route.fulfill({ status: 204 }));
  const page = await context.newPage();
  await page.goto(`${url}?engine=${engine}`, { timeout: 0 });
  return { page, faults, close: () => browser.close() };
}
