import type { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { transformPoint } from '../math/matrix.js';
import type { Vec3 } from '../math/vec3.js';
import type { SearchTrace } from '../route/route.js';
import { SearchView } from '../view/search-view.js';

function inWorld(trace: SearchTrace, toWorld: Matrix): SearchTrace {
  const matrix = [...toWorld.m];
  const move = (point: Vec3): Vec3 => transformPoint(matrix, point);
  const [cells, blocked] = [trace.cells, trace.blocked].map((points) => {
    for (let i = 0; i < points.length; i += 3) points.set(move([points[i], points[i + 1], points[i + 2]]), i);
    return points;
  });
  const centreline = { ...trace.route.centreline, points: trace.route.centreline.points.map(move) };
  return { ...trace, cells, blocked, route: { ...trace.route, centreline } };
}

/** The one search that a game shows at a time, until it is hidden or its time is up. */
export class SearchDisplay {
  /** The name of the pipe whose search is shown. */
  subject?: string;
  private view?: SearchView;
  private timer?: ReturnType<typeof setTimeout>;

  /** The view's meshes go under `owner`, so that they are never taken for the level. */
  constructor(
    private readonly scene: Scene,
    private readonly owner: TransformNode,
  ) {}

  choose(subject: string | undefined, seconds = Infinity): void {
    clearTimeout(this.timer);
    this.subject = subject;
    if (seconds < Infinity) this.timer = setTimeout(() => this.choose(undefined), seconds * 1000);
    if (subject !== undefined) return;
    this.view?.dispose();
    this.view = undefined;
  }

  draw(trace: SearchTrace | undefined): void {
    if (!trace) return this.choose(undefined);
    const meshesBefore = this.scene.meshes.length;
    (this.view ??= new SearchView(this.scene)).show(inWorld(trace, this.owner.computeWorldMatrix(true)));
    for (const mesh of this.scene.meshes.slice(meshesBefore)) mesh.parent = this.owner;
  }
}
