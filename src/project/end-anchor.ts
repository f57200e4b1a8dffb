import * as z from 'zod';
import { COORDINATE_LIMIT, vectorSchema } from './setting.js';

export const ENDS = ['start', 'end'] as const;
export type End = (typeof ENDS)[number];

const poseSchema = z.strictObject({
  centre: vectorSchema.describe('Its middle, in the world.'),
  rotation: vectorSchema.describe('How it was turned, in degrees about X, then Y, then Z.').optional(),
  size: z.array(z.number().min(0)).length(3).describe('Its size along its own axes. A socket has none.').optional(),
  level: z.int().min(0).describe('Its index in "levels", which tells namesakes apart.').optional(),
});

/** How a mesh or a socket stood, so that what is fixed to it can go along when it moves. */
export type Pose = z.infer<typeof poseSchema>;

/** What a point is fixed to. Without a pose, only a point's own line says where on a mesh it belongs. */
export interface Anchor {
  name: string;
  pose?: Pose;
}

const nearbySchema = z.strictObject({
  at: vectorSchema.describe("The end or via, in the pipe's space. An entry that matches none is ignored."),
  name: z.string().min(1).describe('The mesh.'),
  normal: vectorSchema.describe("The surface's normal, in the world."),
  gap: z.number().min(0).max(COORDINATE_LIMIT).describe('Metres from the surface to the point.'),
  pose: poseSchema.optional(),
});

/** A surface beside an end or a via. */
export type Nearby = z.infer<typeof nearbySchema>;

const nameSchema = (end: End): z.ZodOptional<z.ZodString> =>
  z
    .string()
    .describe(`The mesh, empty node or port that the ${end} is fixed to, and follows. With "", it is kept free.`)
    .optional();

const savedPoseSchema = (end: End): z.ZodOptional<typeof poseSchema> =>
  poseSchema.describe(`How "${end}At" stood when the ${end} was where it says. The editor writes it.`).optional();

/** The keys by which a pipe holds on to the level. */
export const anchorsShape = {
  startAt: nameSchema('start'),
  endAt: nameSchema('end'),
  startAtPose: savedPoseSchema('start'),
  endAtPose: savedPoseSchema('end'),
  nearby: z
    .array(nearbySchema)
    .describe('The surfaces that hooks and vias go along with, and that ends give way to. The editor writes it.')
    .optional(),
};

type Anchored = z.infer<z.ZodObject<typeof anchorsShape>>;

export const ANCHOR_KEYS = Object.keys(anchorsShape) as (keyof Anchored)[];

export function anchorOf(pipe: Anchored, end: End): Anchor | undefined {
  const name = pipe[`${end}At`];
  return name ? { name, pose: pipe[`${end}AtPose`] } : undefined;
}

export function setAnchor(pipe: Anchored, end: End, anchor: Anchor | undefined): void {
  if (anchor) pipe[`${end}At`] = anchor.name;
  else delete pipe[`${end}At`];
  if (anchor?.pose) pipe[`${end}AtPose`] = anchor.pose;
  else delete pipe[`${end}AtPose`];
}

/** The names by which a cable may be fixed to a pipe: to its side, and to each of its open ends. */
export const namesOnPipe = (pipe: string): string[] => [pipe, ...ENDS.map((end) => `${pipe} ${end}`)];
