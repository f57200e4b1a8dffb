import { lodOf } from '../../src/level/lod-name.js';

test.each([
  ['Post_LOD2.001', { stem: 'Post', level: 2, ending: '.001' }],
  ['post lod_1', { stem: 'post', level: 1, ending: '' }],
  ['PostLOD0', { stem: 'Post', level: 0, ending: '' }],
  ['LOD3', { stem: '', level: 3, ending: '' }],
  ['Clod2', undefined],
  ['CLOD2', undefined],
  ['Lodge 1', undefined],
])('reads the level of detail in %s', (name, expected) => {
  expect(lodOf(name)).toEqual(expected);
});
