import type { Tier } from '../../../src/project/tiers.js';
import { openPage, servePage, type EngineName } from '../support/library-page.js';
import type { FrameCost, Shot, Stage, StudioPage } from './shot.js';

declare const studio: StudioPage;

export interface Studio {
  set(stage: Stage): Promise<void>;
  shoot(shot: Shot, type: 'image/jpeg' | 'image/png'): Promise<Buffer>;
  measure(shot: Shot, tier?: Tier): Promise<FrameCost>;
  /** Console errors and the like, so far. */
  faults: string[];
  close(): Promise<void>;
}

/** Bundles a page that only draws pipes, and opens it in Chromium. */
export async function openStudio(engine: EngineName = 'webgl2'): Promise<Studio> {
  const site = await servePage('test/browser/studio/page.ts');
  const opened = await openPage(site, engine);
  const { page, faults } = opened;
  await page.waitForFunction(() => 'studio' in window);
  return {
    faults,
    // As one string, because Playwright is slow to serialise thousands of objects.
    set: (stage) => page.evaluate((json) => studio.set(JSON.parse(json) as Stage), JSON.stringify(stage)),
    async shoot(shot, type) {
      const url = await page.evaluate(([shot, type]) => studio.shoot(shot, type), [shot, type] as const);
      return Buffer.from(url.slice(url.indexOf(',') + 1), 'base64');
    },
    measure: (shot, tier) => page.evaluate(([shot, tier]) => studio.measure(shot, tier), [shot, tier] as const),
    close: () => opened.close().finally(() => site.close()),
  };
}
