import type { DressedPipe } from '../../src/bake/dressed-pipe.js';
import { dressPipe } from '../../src/dress/dress-pipe.js';
import { runOf } from '../../src/dress/run.js';
import { finish } from '../../src/math/steps.js';
import { resolvePipe } from '../../src/project/pipe.js';
import { sectionOf } from '../../src/project/section.js';
import { centrelineThrough } from '../../src/route/centreline-through.js';
import { randomPaths } from './paths.js';

const CORNERS = 3;
const STYLES = ['steel', 'painted', 'copper', 'rusted', 'conduit'] as const;
const OPEN_AIR = { isClearOfLevel: () => true, isClearOfPipes: () => true, findSurface: () => undefined };

/** Pipes of about 18 m in five styles, with their default fittings and labels. */
export const dressedPaths = (count: number): DressedPipe[] =>
  randomPaths(count, CORNERS).map((path, index) => {
    const pipe = resolvePipe({ name: `pipe ${index}`, path, style: STYLES[index % STYLES.length] });
    const centreline = centrelineThrough(path, sectionOf(pipe));
    return { pipe, route: { centreline, message: '' }, dressing: finish(dressPipe(runOf(pipe, centreline), OPEN_AIR)) };
  });
