import { Engine } from '@babylonjs/core/Engines/engine.js';

const NO_WEBGL =
  'The editor draws with WebGL 2, which is off or missing in this browser. Turn on hardware acceleration in the ' +
  'browser’s settings, or update the graphics driver, and reload this page. The command line works without WebGL.';

/** Fills the page with the reason that the editor could not start. */
export function showCannotStart(error: unknown): void {
  const notice = Object.assign(document.createElement('main'), { role: 'alert', className: 'cannot-start' });
  notice.append(
    Object.assign(document.createElement('h1'), { textContent: 'Pipewright cannot start' }),
    Engine.IsSupported ? String(error) : NO_WEBGL,
  );
  document.body.replaceChildren(notice);
}
