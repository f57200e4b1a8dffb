import type { Bounds } from '../math/bounds.js';
import type { Vec3 } from '../math/vec3.js';
import type { KitPort, KitRole } from '../project/kit-file.js';
import type { Section } from '../project/section.js';
import type { KitMaterial, KitMesh } from './kit-mesh.js';

/** The turn that an elbow makes. Lengths are in diameters. */
export interface Turn {
  angle: number;
  /** The unit vector in the XY plane toward which it turns. */
  inward: Vec3;
  /** From each port to the corner where their axes meet. */
  legs: [number, number];
  /** How far its surface stands from the arc round that corner. */
  bulge: number;
}

/** A part in its own space: the first port lies at the origin with a diameter of 1, and +Z leads into the part. */
export interface KitPart {
  name: string;
  role: KitRole;
  ports: KitPort[];
  materials: KitMaterial[];
  /** For the high, medium and low tiers, and for distant LODs: one mesh for each material. */
  tiers: KitMesh[][];
  /** How far it reaches along +Z: to its second port if that is in line. */
  length: number;
  bounds: Bounds;
  /** Its greatest distance from the Z axis. */
  girth: number;
  /** For a straight: the stretch of Z that may be stretched and bent. */
  plain?: [number, number];
  turn?: Turn;
  /** For a valve: the unit vector along its stem. */
  stem?: Vec3;
}

/** A kit with its meshes and textures. It is plain data, so it can be posted to a worker. */
export interface Kit {
  /** The paint of built-in parts that stand in for missing ones. */
  color?: string;
  parts: KitPart[];
  /** Textures for pipes of built-in shape, and the metres that one repeat covers. */
  tiling?: { material: KitMaterial; size: number };
  /** The other files that were read for it, by their paths in the project. */
  sideFiles: string[];
  warnings: string[];
}

/** By each kit's name in the project. */
export type Kits = ReadonlyMap<string, Kit>;

export const partsOf = ({ parts }: Kit, role: KitRole): KitPart[] => parts.filter((part) => part.role === role);

/** The share by which the proportions of two ducts may differ, and still meet. */
const ASPECT_PLAY = 0.04;

/** The parts of a role whose first port has the shape of a section. */
export const partsFitting = (kit: Kit, role: KitRole, { round, width, height }: Section): KitPart[] =>
  partsOf(kit, role).filter(({ ports: [port] }) =>
    port.height === undefined ? round : !round && Math.abs((port.height * width) / height - 1) < ASPECT_PLAY,
  );
