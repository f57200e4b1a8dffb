import fc from 'fast-check';
import { fileStem, Names, plainWord } from '../../src/bake/names.js';
import { ENGINES } from '../../src/project/bake-settings.js';

test.each([
  ['steam main', 'steam_main'],
  ['Kühlwasser 水', 'Kühlwasser_水'],
  ['feed-col', 'feed-col_pipe'],
  ['hand wheel', 'hand_wheel_pipe'],
  ['Feed-NOIMP.001', 'Feed-NOIMP_001_pipe'],
  ['a$colonly b', 'a_colonly_b'],
  ['riser_LOD1', 'riser_LOD1_pipe'],
  ['UCX_riser', 'pipe_UCX_riser'],
  ['ucx', 'pipe_ucx'],
  ['../../etc/passwd', 'etc_passwd'],
  ['???', 'pipes'],
])('the pipe %j gives the mesh %s', (text, name) => expect(new Names('none').mesh(text)).toBe(name));

test.each([
  ['hall v1.2', 'hall v1.2'],
  ['../up', '_up'],
  ['C:\\x', 'C_x'],
  ['..', 'pipes'],
  ['nul', 'nul_pipes'],
  ['con.a', 'con_a'],
])('the name %j gives the file %s', (text, stem) => expect(fileStem(text)).toBe(stem));

test('names are distinct, and none is a hint or a path', () => {
  const word = fc.constantFrom('a', 'A', '-', '_', ' ', '$', '/', '.', '2', '\n', 'col', 'wheel', 'LOD0', 'UCX');
  const text = fc.array(word, { maxLength: 4 }).map((words) => words.join(''));
  fc.assert(
    fc.property(fc.constantFrom(...ENGINES), fc.array(text, { maxLength: 30, size: 'max' }), (engine, texts) => {
      const names = new Names(engine);
      const meshes = texts.map((wanted) => names.mesh(wanted));
      expect(new Set(meshes.map((name) => name.toLowerCase())).size).toBe(meshes.length);
      for (const name of meshes) expect(name).not.toMatch(/[$/.\s]|[-_](col|wheel)[\d_]*$|_LOD\d$|^UCX_/i);
      for (const wanted of texts) expect(plainWord(wanted) + fileStem(wanted)).not.toMatch(/[/\n]|^\./);
    }),
    { seed: 3, numRuns: 200 },
  );
});
