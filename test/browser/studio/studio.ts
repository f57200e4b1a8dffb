import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { launchChromium, watchForFaults } from '../support/browsers.js';
import type { Shot, Stage, StudioPage } from './shot.js';

declare const studio: StudioPage;

export interface Studio {
  set(stage: Stage): Promise<void>;
  shoot(shot: Shot, type: 'image/jpeg' | 'image/png'): Promise<Buffer>;
  countDrawCalls(shot: Shot): Promise<number>;
  /** Console errors and the like, so far. */
  faults: string[];
  close(): Promise<void>;
}

/** Bundles a page that only draws pipes, and opens it in Chromium. */
export async function openStudio(): Promise<Studio> {
  const folder = mkdtempSync(join(tmpdir(), 'pipewright-studio-'));
  const config = 'test/browser/studio/webpack.config.js';
  execFileSync('npx', ['webpack', '--config', config, '--output-path', folder], { stdio: 'inherit' });
  const browser = await launchChromium();
  const context = await browser.newContext();
  const faults = await watchForFaults(context);
  const page = await context.newPage();
  await page.addScriptTag({ path: join(folder, 'main.js') });
  rmSync(folder, { recursive: true });
  return {
    faults,
    // As one string, because Playwright is slow to serialise thousands of objects.
    set: (stage) => page.evaluate((json) => studio.set(JSON.parse(json) as Stage), JSON.stringify(stage)),
    async shoot(shot, type) {
      const url = await page.evaluate(([shot, type]) => studio.shoot(shot, type), [shot, type] as const);
      return Buffer.from(url.slice(url.indexOf(',') + 1), 'base64');
    },
    countDrawCalls: (shot) => page.evaluate((shot) => studio.countDrawCalls(shot), shot),
    close: () => browser.close(),
  };
}
