import type { IDracoCodecConfiguration } from '@babylonjs/core/Meshes/Compression/dracoCodec.js';
import type { Matrix } from '../math/matrix.js';
import type { LevelTag } from '../project/level-entry.js';
import type { Generated, Geometry } from './level.js';

/** A node of a file's hierarchy, with what the file itself says of it. Its name need not be unique. */
export interface ModelNode {
  name: string;
  /** An earlier index into the model's nodes. */
  parent?: number;
  /** For a node with no mesh, light or camera of its own: from its own space to the file's. */
  socket?: Matrix;
  tag?: LevelTag;
  type?: string;
  /** Set where the format itself marks the node, and all below it, as hidden or as a coarser level of detail. */
  unseen?: 'hidden' | 'lod';
  /** From its own space to the file's. Only when read with `art`. */
  matrix?: Matrix;
}

export interface ModelMesh {
  /** Unique in the model: its node's name, with ` #1`, ` #2` and so on where several meshes share that. */
  name: string;
  /** An index into the model's nodes. */
  node: number;
  geometry: Geometry;
  /** From the mesh's own space to the file's. */
  matrix: Matrix;
  generated?: Generated;
}

/** What a level file holds, as plain data that can be posted from a worker. */
export interface LevelModel {
  nodes: ModelNode[];
  meshes: ModelMesh[];
  /** The other files that were read for it, as the source knows them. */
  sideFiles: string[];
  /** What is missing from its look, such as a texture. Its triangles are complete. */
  warnings: string[];
}

export interface ReadOptions {
  /** Also reads base colours, their textures and UVs, for drawing. Default false. */
  materials?: boolean;
  /** With `materials`, also reads normals, PBR maps and the places of nodes, as a kit needs. Default false. */
  art?: boolean;
  /** Reads a glTF's lines in place of its triangles, so that indices come in pairs. Default false. */
  lines?: boolean;
  /** How Draco is decoded. By default, with the decoder that is bundled for a browser. */
  draco?: () => Promise<IDracoCodecConfiguration>;
}

/** What the reader of one format returns. */
export interface ParsedModel {
  nodes: ModelNode[];
  meshes: Omit<ModelMesh, 'name'>[];
}

/** Gives a file's bytes by its path in the project, or nothing if there is no such file. */
export type FileSource = (path: string) => Promise<Uint8Array | undefined> | Uint8Array | undefined;
