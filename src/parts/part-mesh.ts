/** A part's triangles, counter-clockwise from outside, with unit normals. */
export interface PartMesh {
  positions: Float32Array;
  normals: Float32Array;
  /** A decal's part spans 0..1 with (0, 0) at the picture's top left. Other parts unroll in their own units. */
  uvs: Float32Array;
  indices: Uint32Array;
}
