import { Matrix as BabylonMatrix } from '@babylonjs/core/Maths/math.vector.js';
import { Geometry } from '@babylonjs/core/Meshes/geometry.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { VertexData } from '@babylonjs/core/Meshes/mesh.vertexData.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { BufferAttribute, BufferGeometry, Matrix4 } from 'three';
import { mergeGeometries } from 'three/examples/jsm/utils/BufferGeometryUtils.js';
import { detailOf, meshOfPiece, tubesOf } from '../../src/mesh/detail.js';
import type { FlatMesh } from '../../src/mesh/flat-mesh.js';
import { mergePieces } from '../../src/mesh/merge.js';
import type { Piece } from '../../src/dress/piece.js';
import { IDENTITY, type Matrix } from '../../src/math/matrix.js';
import { AssetLibrary } from '../../src/parts/asset-library.js';
import type { PartMesh } from '../../src/parts/part-mesh.js';
import { BAKE_SETTINGS } from '../../src/project/bake-settings.js';

const assets = new AssetLibrary();

type Model = FlatMesh | PartMesh;

/** A piece as an engine would hold it: triangles that are made already, and a matrix. */
interface Instance {
  model: Model;
  matrix: Matrix;
}

function once<Key, Value>(known: Map<Key, Value>, key: Key, make: () => Value): Value {
  if (!known.has(key)) known.set(key, make());
  return known.get(key)!;
}

export function instancesOf(pipes: Piece[][]): Instance[] {
  const detail = detailOf(BAKE_SETTINGS.detail.default);
  const sweeps = new Map<string, Model>();
  return pipes.flatMap((pieces) => {
    const runs = pieces.filter((piece) => 'profile' in piece);
    return pieces.flatMap((piece): Instance | [] => {
      const { matrix } = piece;
      if ('part' in piece) {
        const model = meshOfPiece(piece, assets.part(piece.part), tubesOf(runs), detail);
        return model ? { model, matrix } : [];
      }
      const key = JSON.stringify([piece.profile, piece.width, piece.length, piece.bend]);
      return {
        model: once(sweeps, key, () => mergePieces([[{ ...piece, matrix: IDENTITY }]], assets).primitives[0]),
        matrix,
      };
    });
  });
}

/** Sets up three.js, and gives the work to time. mergeGeometries takes no matrices, so placing the copies is part of it. */
export function prepareThree(instances: Instance[]): () => BufferGeometry {
  const geometries = new Map<Model, BufferGeometry>();
  const toGeometry = ({ positions, normals, uvs, indices }: Model): BufferGeometry =>
    new BufferGeometry()
      .setAttribute('position', new BufferAttribute(positions, 3))
      .setAttribute('normal', new BufferAttribute(normals, 3))
      .setAttribute('uv', new BufferAttribute(uvs, 2))
      .setIndex(new BufferAttribute(indices, 1));
  const placed = instances.map(({ model, matrix }) => ({
    geometry: once(geometries, model, () => toGeometry(model)),
    matrix: new Matrix4().fromArray(matrix),
  }));
  return () => mergeGeometries(placed.map(({ geometry, matrix }) => geometry.clone().applyMatrix4(matrix)));
}

/** Sets up Babylon.js, and gives the work to time: MergeMeshes alone, on meshes that share their geometry. */
export function prepareBabylon(instances: Instance[], scene: Scene): () => Mesh {
  const geometries = new Map<Model, Geometry>();
  const toGeometry = ({ positions, normals, uvs, indices }: Model): Geometry =>
    new Geometry(`${geometries.size}`, scene, Object.assign(new VertexData(), { positions, normals, uvs, indices }));
  const meshes = instances.map(({ model, matrix }) => {
    const mesh = new Mesh('piece', scene);
    once(geometries, model, () => toGeometry(model)).applyToMesh(mesh);
    return mesh.freezeWorldMatrix(BabylonMatrix.FromArray(matrix)) as Mesh;
  });
  return () => Mesh.MergeMeshes(meshes, false, true)!;
}
