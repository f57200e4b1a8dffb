import { produce } from 'immer';
import { demoProject } from '../../src/editor/demo/demo-project.js';
import { describeValue, QUICK_KEYS, randomize, stepSetting } from '../../src/editor/viewport/hud/quick-settings.js';
import { projectSchema } from '../../src/project/project.js';
import { openTools } from './tools-without-canvas.js';

const demo = demoProject();
const stepped = (key, steps) => produce(demo, (draft) => stepSetting(draft, draft.pipes[0], key, steps));

test('the demo has one pipe, which must bend round the blocks', async () => {
  const tools = await openTools(demo);
  const free = await openTools({ pipes: demo.pipes });
  expect(tools.route().failure).toBeUndefined();
  expect(tools.route().centreline.points.length).toBeGreaterThan(free.route().centreline.points.length + 1);
});

test.each(QUICK_KEYS)('the quick setting %s steps, and stays valid at either end', (key) => {
  const next = stepped(key, 1);
  expect(describeValue(next, next.pipes[0], key)).not.toBe(describeValue(demo, demo.pipes[0], key));
  for (const steps of [-1e6, 1e6]) expect(projectSchema.safeParse(stepped(key, steps)).success).toBe(true);
});

test('every random mix still routes', async () => {
  const tools = await openTools(demo);
  let seed = 1;
  const random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
  for (let i = 0; i < 30; i++) {
    tools.state.history.edit('Random', (draft) => randomize(draft, draft.pipes[0], random));
    expect(tools.route().failure).toBeUndefined();
  }
});
