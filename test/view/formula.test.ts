import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { FragmentOutputBlock } from '@babylonjs/core/Materials/Node/Blocks/Fragment/fragmentOutputBlock.js';
import { VertexOutputBlock } from '@babylonjs/core/Materials/Node/Blocks/Vertex/vertexOutputBlock.js';
import { NodeMaterial } from '@babylonjs/core/Materials/Node/nodeMaterial.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { Scene } from '@babylonjs/core/scene.js';
import { add, attribute, cos, join, multiply, perVertex, split, wire } from '../../shaders/graph.js';

Logger.LogLevels = Logger.WarningLogLevel | Logger.ErrorLogLevel;

test('a formula takes one block, and each shader that uses a result works it out once', async () => {
  const [x, y, z] = split(attribute('position'));
  const doubled = multiply(x, 2);
  let [value] = perVertex(doubled, y, z, 1);
  for (let i = 0; i < 30; i++) value = add(value, cos(value));
  const scene = new Scene(new NullEngine());
  const material = new NodeMaterial('test', scene);
  material.addOutputNode(wire(new VertexOutputBlock('vertex'), { vector: join(doubled, y, z, 1) }));
  const rgb = join(value, value, doubled);
  material.addOutputNode(wire(new FragmentOutputBlock('fragment'), { rgb, a: multiply(value, 0.5) }));
  await new Promise((built) => {
    material.onBuildObservable.add(built);
    material.build();
  });
  const [vertex, fragment] = material.compiledShaders.split('// Fragment shader');
  expect(material.attachedBlocks).toHaveLength(7);
  expect(fragment.match(/cos\(/g)).toHaveLength(30);
  for (const shader of [vertex, fragment]) expect(shader.match(/term\d* \* 2\.0/g)).toHaveLength(1);
  scene.getEngine().dispose();
});
