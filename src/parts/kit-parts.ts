import { joinMeshes, transformMesh, type KitMesh } from '../kit/kit-mesh.js';
import type { KitPart, Kits } from '../kit/kit.js';
import { bendMesh, sliceMesh } from '../kit/reshape.js';
import { WEAR_SKIN, wearSkin } from '../kit/wear-skin.js';
import { placement } from '../math/matrix.js';
import type { PartDefinition } from './part.js';

/** What is made of a part: all of it, a slice that is moved to begin at Z = 0, or its middle bent round an arc. */
export type KitForm = [] | [from: number, to: number] | [angle: number, radius: number, toward: number];

const PREFIX = 'kit:';
/** The radians of each step of a bend, by tier. */
const BEND_STEPS = [Math.PI / 20, Math.PI / 10, Math.PI / 6, Math.PI / 4].map((angle) => angle * 1.01);
const BEYOND_ANY_PART = 1e6;

/** Whether the name of a part or a surface refers to a kit. */
export const isKitName = (name: string): boolean => name.startsWith(PREFIX);

export const kitSurfaceName = (kit: string): string => PREFIX + kit;
export const kitOfSurface = (surface: string): string => surface.slice(PREFIX.length);

/**
 * The name says all that the mesh is made from, so that any thread, and a baked pipe, can make it again. `material` is
 * an index into the part's own, or below 0 for a variant of its wear skin.
 */
export const kitPartName = (kit: string, part: string, material: number, form: KitForm): string =>
  PREFIX + JSON.stringify([kit, part, material, ...form.map((value) => Number(value.toFixed(5)))]);

function reshape(mesh: KitMesh, { plain, length }: KitPart, form: KitForm, tier: number): KitMesh {
  if (form.length === 0) return mesh;
  if (form.length === 3)
    return bendMesh(mesh, plain!, { angle: form[0], radius: form[1], toward: form[2] }, BEND_STEPS[tier]);
  // Bolts and spigots may stand beyond a port.
  const [from, to] = [form[0] > 0 ? form[0] : -BEYOND_ANY_PART, form[1] < length - 1e-4 ? form[1] : BEYOND_ANY_PART];
  return transformMesh(sliceMesh(mesh, from, to), placement([0, 0, -form[0]]));
}

export interface NamedKitPart {
  kit: string;
  part: KitPart;
  material: number;
  form: KitForm;
}

type NameFields = [kit: string, part: string, material: number, ...form: number[]];

const isArc = ([angle, radius]: number[]): boolean => angle >= 0 && angle < 2 * Math.PI && radius >= 0;

/** A name may come from a project file, so it need not be one that `kitPartName` gave. */
function parseName(name: string): NameFields | undefined {
  if (!isKitName(name)) return undefined;
  try {
    const fields = JSON.parse(name.slice(PREFIX.length)) as NameFields;
    return Number.isInteger(fields[2]) && fields.slice(3).every(Number.isFinite) ? fields : undefined;
  } catch {
    return undefined;
  }
}

/** What the name of a part stands for, or nothing if no loaded kit has such a part. */
export function kitPartOf(name: string, kits: Kits): NamedKitPart | undefined {
  const parsed = parseName(name);
  if (!parsed) return undefined;
  const [kit, partName, material, ...form] = parsed;
  const part = kits.get(kit)?.parts.find((one) => one.name === partName);
  if (!part || material >= part.materials.length) return undefined;
  const isForm = form.length === 0 || (part.plain && (form.length === 2 || (form.length === 3 && isArc(form))));
  return isForm ? { kit, part, material, form: form as KitForm } : undefined;
}

export function kitPartDefinition(name: string, kits: Kits): PartDefinition | undefined {
  const named = kitPartOf(name, kits);
  if (!named) return undefined;
  const { part, material, form } = named;
  const meshOf = (meshes: KitMesh[]): KitMesh =>
    material < 0 ? wearSkin(joinMeshes(meshes), -material) : meshes[material];
  const [model, medium, low, distant] = part.tiers.map(
    (meshes, tier) => () => reshape(meshOf(meshes), part, form, tier),
  );
  return { model, medium, low, distant, material: part.materials[material] ?? WEAR_SKIN };
}
