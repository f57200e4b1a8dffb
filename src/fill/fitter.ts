import { NO_HIT } from '../collision/havok.js';
import type { CollisionLayer, SurfaceHit } from '../collision/layer.js';
import { boundsOfSolid, type Solid } from '../collision/solid.js';
import { fitToKit } from '../kit/fit-pipe.js';
import { boundsOfPoints, contains, type Bounds } from '../math/bounds.js';
import { finish, type Steps } from '../math/steps.js';
import { advance, distance, dot, heading, type Vec3 } from '../math/vec3.js';
import type { RoutedPipe } from '../plant/built-pipe.js';
import { holderOfMesh, socketsOf } from '../plant/ends/holders.js';
import { HELD_WITHIN } from '../plant/ends/end-place.js';
import { followLevel } from '../plant/ends/follow-level.js';
import type { SolvedUnit } from '../plant/layout.js';
import type { Plant } from '../plant/plant.js';
import { ENDS, setAnchor } from '../project/end-anchor.js';
import { resolvePipe, type Pipe, type PipeSpec } from '../project/pipe.js';
import type { Preset } from '../project/presets.js';
import type { Project } from '../project/project.js';
import { sectionOf, type Section } from '../project/section.js';
import { isFlexible, isRound } from '../project/styles.js';

import { groupSolids, SolidIndex, type PipeSolid } from '../route/solid-index.js';

import { shapingSettingsOf } from '../route/steering/saved-legs.js';
import type { Mood } from './moods.js';
import { UniqueNames } from './unique-names.js';

/** What a pipe is to its network. A `part`, such as a sprinkler head, stays or goes with the pipe that it follows. */
export type Role = 'main' | 'branch' | 'part';

/** Pipes that were added together: one, or a bundle. */
export interface Laid {
  specs: PipeSpec[];
  role: Role;
  /** The pipe that they continue on the other side of a wall. */
  after?: string;
}

/** Pipes that are known to fit. */
export interface Trial {
  specs: PipeSpec[];
  solved: SolvedUnit;
}

export interface FitterOptions {
  mood: Mood;
  /** The kit that round pipes are given, if any. */
  kit: string;
  box?: Bounds;
}

/** Metres before and behind an end in which its surface is looked for. */
const END_PROBE = 0.02;
const SQUARE = 0.9999;
const STATIC = ['static'];

/** Adds planned pipes, each checked as it will be at the end of the project, so that none moves an earlier one. */
export class Fitter {
  readonly laid: Laid[] = [];
  /** The pipes that were there before and have a route. */
  earlier: RoutedPipe[] = [];
  /** The valves and supports of those, which would otherwise make way for a new run. */
  private readonly fittings = new SolidIndex();
  private layers?: [CollisionLayer, CollisionLayer];
  private names = new UniqueNames([]);
  private bundles = new UniqueNames([]);

  constructor(
    private readonly plant: Plant,
    private readonly options: FitterOptions,
  ) {}

  get level(): CollisionLayer {
    return this.plant.world.everything();
  }

  /** What routes go round, and the walls that they may pass. The router builds these two anyway, unlike `level`. */
  get routingLayers(): [obstacles: CollisionLayer, walls: CollisionLayer] {
    const { world } = this.plant;
    return (this.layers ??= [world.obstacles(STATIC), world.walls(STATIC)]);
  }

  /** The first thing on either of those that a ray meets. */
  ray(from: Vec3, to: Vec3): SurfaceHit | undefined {
    const [first, second] = this.routingLayers.map((layer) => layer.ray(from, to));
    return first && (!second || first.distance < second.distance) ? first : second;
  }

  *begin(project: Project): Steps<void> {
    const built = yield* this.plant.build(project);
    this.earlier = built.filter(({ route }) => !route.failure);
    for (const { pipe, dressing } of built) this.fittings.add(groupSolids(pipe.name, dressing.solids));
    this.names = new UniqueNames(project.pipes.map(({ name }) => name));
    this.bundles = new UniqueNames(project.pipes.flatMap(({ bundle }) => bundle ?? []));
  }

  /** The room that a pipe of this look takes, in the fill's mood and kit. */
  sectionOf(look: Preset): Section {
    return sectionOf(this.prepare({ name: '', ...look }).pipe);
  }

  /** The share of the way along a solid at which it first meets a pipe, or NO_HIT. */
  pipeHit(solid: Solid, except?: string): number {
    const bounds = boundsOfSolid(solid);
    const near = [this.plant.scheduler.layout.solids, this.fittings].flatMap((index) =>
      index.solidsNear(bounds, except),
    );
    return near.reduce((least, other) => Math.min(least, this.plant.world.solids.hit(other.solid, solid)), NO_HIT);
  }

  isInBox(points: Vec3[]): boolean {
    return !this.options.box || contains(this.options.box, boundsOfPoints(points));
  }

  /** Adds the first of some pipes that fits. */
  fitFirst(candidates: Iterable<PipeSpec>, role: Role, after?: string): RoutedPipe | undefined {
    for (const candidate of candidates) {
      const routed = this.fit([candidate], role, after);
      if (routed) return routed[0];
    }
    return undefined;
  }

  /** Adds a pipe, or the pipes of a bundle, if they fit as planned. A name that is taken gets a number. */
  fit(candidates: PipeSpec[], role: Role, after?: string): RoutedPipe[] | undefined {
    const trial = this.try(candidates);
    return trial && this.keep(trial, role, after);
  }

  /** Checks a pipe, or the pipes of a bundle, without adding them. */
  try(candidates: PipeSpec[]): Trial | undefined {
    const { scheduler } = this.plant;
    const names = this.names.offer(candidates.map(({ name }) => name));
    const bundle = this.bundles.offer(candidates[0].bundle === undefined ? [] : [candidates[0].bundle]);
    const prepared = candidates.map((candidate, i) =>
      this.prepare({ ...candidate, name: names[i], ...(bundle.length > 0 && { bundle: bundle[0] }) }),
    );
    const solved = finish(
      scheduler.try(
        prepared.map(({ pipe }) => pipe),
        { shapedOnly: true },
      ),
    );
    const isLaid = solved.solution.routes.every(
      ({ failure, centreline }) => !failure && this.isInBox(centreline.points),
    );
    return isLaid && !this.isInTheWay(solved) ? { specs: prepared.map(({ spec }) => spec), solved } : undefined;
  }

  /** Adds what was tried, unless the scheduler refuses. Nothing may have been added near it since. */
  keep({ specs, solved }: Trial, role: Role, after?: string): RoutedPipe[] | undefined {
    if (!this.plant.scheduler.commit(solved)) return undefined;
    this.names.take(specs.map(({ name }) => name));
    this.bundles.take(specs.flatMap(({ bundle }) => bundle ?? []));
    for (const [i, spec] of specs.entries()) this.anchorEnds(spec, solved.solution.routes[i].centreline.points);
    this.laid.push({ specs, role, after });
    return solved.placed.map(({ routed }) => routed);
  }

  private prepare(candidate: PipeSpec): { spec: PipeSpec; pipe: Pipe } {
    const { mood, kit } = this.options;
    const spec = { ...candidate, ...mood.restyle(candidate) };
    let pipe = resolvePipe(spec);
    if (kit && isRound(pipe) && !isFlexible(pipe)) {
      pipe = fitToKit({ ...pipe, kit }, this.plant.scheduler.kits.get(kit));
      spec.kit = kit;
    }
    if (spec.shaped) spec.shaped.settings = shapingSettingsOf(pipe);
    return { spec, pipe };
  }

  /** The router lets a run push fittings aside, and a cable lie on anything. */
  private isInTheWay({ unit, placed }: SolvedUnit): boolean {
    const solids = placed.flatMap(({ groups }) => groups.flatMap((group) => group.solids));
    if (isFlexible(unit.pipes[0])) return solids.some(({ solid }) => this.pipeHit(solid) !== NO_HIT);
    const meets = ({ solid, bounds }: PipeSolid): boolean =>
      this.fittings.solidsNear(bounds).some((other) => this.plant.world.solids.hit(other.solid, solid) !== NO_HIT);
    return this.earlier.length > 0 && solids.some(meets);
  }

  private anchorEnds(spec: PipeSpec, points: Vec3[]): void {
    const { placed } = this.plant.world;
    for (const end of ENDS.filter((one) => spec[`${one}On`] === undefined)) {
      const [point, next] = end === 'start' ? points : [points.at(-1)!, points.at(-2)!];
      const inward = heading(point, next);
      const isHere = (place: Vec3): boolean => distance(place, point) < HELD_WITHIN;
      const socket = socketsOf(placed).find(({ pose }) => isHere(pose.centre));
      const hit = socket ? undefined : this.ray(advance(point, inward, END_PROBE), advance(point, inward, -END_PROBE));
      setAnchor(spec, end, socket ?? (hit && isHere(hit.point) ? holderOfMesh(hit.mesh) : undefined));
      // On a curved surface Havok and the triangles differ by millimetres, and the end would move as soon as it was read.
      if (hit && Math.abs(dot(hit.front, inward)) < SQUARE && followLevel(placed, [spec])[0] !== spec)
        setAnchor(spec, end, undefined);
    }
  }
}
