// The package's main file is compiled to ES5, and cannot extend the classes of the three.js that it installs.
declare module 'three.path/build/three.path.module.js' {
  import type { BufferGeometry, Vector3 } from 'three';

  export class PathPointList {
    set(points: Vector3[], cornerRadius: number, cornerSplit: number): void;
  }

  export class PathTubeGeometry extends BufferGeometry {
    constructor(data: { pathPointList: PathPointList; options: { radius: number; radialSegments: number } });
  }
}
