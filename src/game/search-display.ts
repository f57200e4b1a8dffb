import type { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { transformPoint } from '../math/matrix.js';
import type { Vec3 } from '../math/vec3.js';
import type { SearchTrace } from '../route/route.js';
import { SearchView } from '../view/search-view.js';

function traceToWorld(trace: SearchTrace, toWorld: Matrix): SearchTrace {
  const matrix = [...toWorld.m];
  const move = (point: Vec3): Vec3 => transformPoint(matrix, point);
  const [cells, blocked] = [trace.cells, trace.blocked].map((points) => {
    for (let i = 0; i < points.length; i += 3) points.set(move([points[i], points[i + 1], points[i + 2]]), i);
    return points;
  });
  const centreline = { ...trace.route.centreline, points: trace.route.centreline.points.map(move) };
  const seal = trace.seal?.map((line) => line.map(move));
  return { ...trace, cells, blocked, seal, route: { ...trace.route, centreline } };
}

/** Shows one pipe's search in a game, until it is hidden or its timer runs out. */
export class SearchDisplay {
  /** The name of the pipe whose search is shown. */
  pipeName?: string;
  private view?: SearchView;
  private timer?: ReturnType<typeof setTimeout>;

  /** The view's meshes become children of `root`, whose PipeIgnore tag keeps them from being obstacles. */
  constructor(
    private readonly scene: Scene,
    private readonly root: TransformNode,
  ) {}

  select(pipeName: string | undefined, seconds = Infinity): void {
    clearTimeout(this.timer);
    this.pipeName = pipeName;
    if (seconds < Infinity) this.timer = setTimeout(() => this.select(undefined), seconds * 1000);
    if (pipeName !== undefined) return;
    this.view?.dispose();
    this.view = undefined;
  }

  draw(trace: SearchTrace | undefined): void {
    if (!trace) return this.select(undefined);
    const meshesBefore = this.scene.meshes.length;
    (this.view ??= new SearchView(this.scene)).show(traceToWorld(trace, this.root.computeWorldMatrix(true)));
    for (const mesh of this.scene.meshes.slice(meshesBefore)) mesh.parent = this.root;
  }
}
