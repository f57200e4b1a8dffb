import { fillPipes } from '../src/fill/fill.js';
import { LevelPlacer } from '../src/level/place-levels.js';
import { finish } from '../src/math/steps.js';
import { loadHavok } from '../src/node/havok.js';
import { Plant } from '../src/plant/plant.js';
import { emptyProject, type Project } from '../src/project/project.js';
import { time, type Figure } from './measure.js';

const SIDE = 30;
const TENFOLD_SIDE = Math.ceil(SIDE * Math.sqrt(10));

export default async function fillBench(): Promise<Figure[]> {
  const havok = await loadHavok();

  /** `isPlanned` off hides the level's plan, so that it is surveyed as an imported one is. */
  const measure = (
    side: number,
    isPlanned: boolean,
  ): Record<'pipes' | 'searched' | 'fill' | 'build' | 'edit', number> => {
    const levels = [{ generate: { seed: 1, width: side, depth: side } }];
    const meshes = new LevelPlacer().place(levels, new Map());
    const project: Project = { ...emptyProject(), levels: isPlanned ? levels : [{ file: 'level.glb' }] };
    const fill = time(() => (project.pipes = finish(fillPipes(havok, { project, meshes }))));
    const plant = new Plant(havok);
    plant.setLevel(meshes);
    const build = time(() => finish(plant.build(project)));
    const searched = finish(plant.route(project)).filter(({ route }) => route.counts.steps > 0).length;
    const edited = project.pipes.with(0, { ...project.pipes[0], clearance: 0.04 });
    const edit = time(() => finish(plant.build({ ...project, pipes: edited })));
    plant.dispose();
    return { pipes: edited.length, searched, fill, build, edit };
  };

  return [true, false].flatMap((isPlanned): Figure[] => {
    const kind = isPlanned ? 'generated' : 'imported';
    const [, small] = [0, 1, 2].map(() => measure(SIDE, isPlanned)).sort((a, b) => a.fill - b.fill);
    const large = measure(TENFOLD_SIDE, isPlanned);
    return [
      { name: `${kind}, ${SIDE} x ${SIDE} m, pipes added`, value: small.pipes, unit: 'pipes' },
      { name: `${kind}, filling`, value: small.fill, unit: 'ms', atMost: 3000 },
      { name: `${kind}, routing and dressing afresh`, value: small.build, unit: 'ms', atMost: 2000 },
      { name: `${kind}, pipes searched for again`, value: small.searched + large.searched, unit: 'pipes', atMost: 0 },
      { name: `${kind}, editing the first pipe`, value: small.edit, unit: 'ms', atMost: 100 },
      { name: `${kind}, ten times the area, pipes added`, value: large.pipes, unit: 'pipes' },
      { name: `${kind}, ten times the area, filling`, value: large.fill / small.fill, unit: 'x', atMost: 12 },
    ];
  });
}
