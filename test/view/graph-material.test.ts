import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { FragmentOutputBlock } from '@babylonjs/core/Materials/Node/Blocks/Fragment/fragmentOutputBlock.js';
import { VertexOutputBlock } from '@babylonjs/core/Materials/Node/Blocks/Vertex/vertexOutputBlock.js';
import { NodeMaterial } from '@babylonjs/core/Materials/Node/nodeMaterial.js';
import { NodeMaterialBlock } from '@babylonjs/core/Materials/Node/nodeMaterialBlock.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { Scene } from '@babylonjs/core/scene.js';
import { GraphMaterial } from '../../shaders/graph-material.js';
import { add, attribute, cos, join, perVertex, split, wire } from '../../shaders/graph.js';

Logger.LogLevels = Logger.WarningLogLevel | Logger.ErrorLogLevel;

/** Builds a graph in which each of ten results is used twice by the next, and counts how its blocks are visited. */
async function build(Material) {
  const [x, y, z] = split(attribute('position'));
  let [value] = perVertex(x, y, z, 1);
  for (let i = 0; i < 10; i++) value = add(value, cos(value));
  const scene = new Scene(new NullEngine());
  const material = new Material('test', scene);
  material.addOutputNode(wire(new VertexOutputBlock('vertex'), { vector: join(x, y, z, 1).xyzw }));
  material.addOutputNode(wire(new FragmentOutputBlock('fragment'), { rgb: join(value, value, value).xyzOut }));
  const visits = jest.spyOn(NodeMaterialBlock.prototype, 'inputs', 'get');
  await new Promise((built) => {
    material.onBuildObservable.add(built);
    material.build();
  });
  const result = { shaders: material.compiledShaders, visits: visits.mock.calls.length };
  visits.mockRestore();
  scene.getEngine().dispose();
  return result;
}

test('a material that is disposed before its shaders are written is left alone', () => {
  jest.useFakeTimers();
  const scene = new Scene(new NullEngine());
  const material = new GraphMaterial('test', scene);
  material.addOutputNode(wire(new VertexOutputBlock('vertex'), { vector: join(0, 0, 0, 1).xyzw }));
  material.addOutputNode(wire(new FragmentOutputBlock('fragment'), { rgb: join(1, 1, 1).xyzOut }));
  material.build();
  material.dispose();
  expect(() => jest.runOnlyPendingTimers()).not.toThrow();
  jest.useRealTimers();
  scene.getEngine().dispose();
});

test("a graph gives Babylon's own shaders, without a visit to each block for each path", async () => {
  const [stock, own] = [await build(NodeMaterial), await build(GraphMaterial)];
  expect(own.shaders).toBe(stock.shaders);
  expect(own.visits).toBeLessThan(stock.visits / 50);
});
