import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { CreateGround } from '@babylonjs/core/Meshes/Builders/groundBuilder.js';
import type { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { GridMaterial } from '@babylonjs/materials/grid/gridMaterial.js';
import type { Lens } from '../camera/lens.js';
import { focusOf } from '../camera/pose.js';

/** In cells. */
const SIZE = 1000;
const CELLS_A_MAJOR_LINE = 10;
/** The grid grows tenfold before a cell gets smaller on the screen than this many pixels. */
const MIN_CELL = 6;

/** How the grid is turned to face each view, about X and Z. */
const TILTS = { perspective: [0, 0], top: [0, 0], front: [Math.PI / 2, 0], side: [0, -Math.PI / 2] };

/** The grid at height 0, or behind a front or side view. It is a backdrop: whatever is in the scene covers it. */
export class Ground {
  private readonly mesh;

  constructor(scene: Scene) {
    const material = new GridMaterial('ground', scene);
    material.mainColor = Color3.FromArray(scene.clearColor.asArray());
    material.lineColor = Color3.FromHexString('#4b525e');
    material.majorUnitFrequency = CELLS_A_MAJOR_LINE;
    material.minorUnitVisibility = 0.45;
    material.useMaxLine = true;
    material.backFaceCulling = false;
    material.disableDepthWrite = true;
    this.mesh = CreateGround('ground', { width: SIZE, height: SIZE, subdivisions: 16 }, scene);
    this.mesh.material = material;
    this.mesh.isPickable = false;
    // After the ground, meshes are grouped by material, since each change of material sends all its uniforms again.
    const rankOf = (subMesh: SubMesh): number =>
      subMesh.getMesh() === this.mesh ? -1 : subMesh.getMaterial()!.uniqueId;
    scene.setRenderingOrder(0, (a, b) => rankOf(a) - rankOf(b));
  }

  follow(lens: Lens): void {
    const { pose } = lens;
    const minCell = lens.metresPerPixel(Math.abs(pose.eye[1])) * MIN_CELL;
    const cell = Math.max(1, CELLS_A_MAJOR_LINE ** Math.ceil(Math.log10(minCell)));
    const major = cell * CELLS_A_MAJOR_LINE;
    const [aboutX, aboutZ] = TILTS[pose.view];
    const [x, y, z] = (lens.isOrthographic ? focusOf(pose) : pose.eye).map(
      (value) => Math.round(value / major) * major,
    );
    this.mesh.position.set(x, lens.isOrthographic ? y : 0, z);
    this.mesh.rotation.set(aboutX, 0, aboutZ);
    this.mesh.scaling.setAll(cell);
  }
}
