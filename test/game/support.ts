import { Ray } from '@babylonjs/core/Culling/ray.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import '@babylonjs/core/Materials/standardMaterial.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import '@babylonjs/core/Physics/joinedPhysicsEngineComponent.js';
import { HavokPlugin } from '@babylonjs/core/Physics/v2/Plugins/havokPlugin.js';
import { Scene } from '@babylonjs/core/scene.js';

Logger.LogLevels = Logger.WarningLogLevel;

export const across = { start: [-4, 1, 0], end: [4, 1, 0] };
export const isStraight = (pipe) => pipe.route.centreline.points.length === 2;
export const near = (values, digits = 3) => values.map((value) => expect.closeTo(value, digits));
export const rayDownAt = (x, z = 0) => new Ray(new Vector3(x, 5, z), Vector3.Down());

export function sceneWithPhysics(havok, isRightHanded = false) {
  const scene = new Scene(new NullEngine());
  scene.getEngine().getCaps().instancedArrays = true;
  scene.useRightHandedSystem = isRightHanded;
  scene.enablePhysics(new Vector3(0, -9.8, 0), new HavokPlugin(true, havok));
  return scene;
}

/** Gives the pieces that the view was last handed for a pipe. */
export function watchDrawing({ view }) {
  const { mock } = jest.spyOn(view, 'setPipe');
  return ({ name }) => mock.calls.findLast(([given]) => given === name)[1];
}
