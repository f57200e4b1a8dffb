/** Why a player never sees a mesh, as the editor and `inspect` word it. */
export const UNSEEN_KINDS = {
  hidden: 'Hidden in the file',
  collision: 'Collision proxies',
  navmesh: 'Navmeshes',
  occluder: 'Occluders',
  lod: 'Coarser LODs',
  trigger: 'Triggers',
  clip: 'Clip brushes',
  tool: 'Other tool brushes',
};
export type UnseenKind = keyof typeof UNSEEN_KINDS;

/** What a name marks a mesh as. `nodraw` faces are solid but not drawn, such as the back of a wall. */
export type NameMark = UnseenKind | 'sky' | 'nodraw';

/** A name without the number that tools give a copy, as in `Crate.001`, `Crate (2)` or `Crate_03`. */
const withoutNumber = (name: string): string => name.replace(/[\d\s._()-]{1,16}$/, '');

/** These match only the conventions of engines, since a "Clip" or a "Collider" may be a prop that everyone sees. */
const NODE_PATTERNS: [NameMark, RegExp][] = [
  ['hidden', /[-_$]noimp$/i],
  ['collision', /^(UCX|UBX|UCP|USP|MCDCX|ucx|ubx)_/],
  [
    'collision',
    /[-_$](conv)?colonly$|^(collisions?|colliders?)$|(?<!no[-_ ]?)colli(sion|der)[-_ ]?(mesh|hull|proxy|box)(es|s)?$/i,
  ],
  ['navmesh', /(^|[-_$ ])(recast)?nav(igation)?[-_ ]?mesh(es)?($|[-_])/i],
  ['occluder', /[-_$]occonly$|(^|[-_])occluders?($|[-_])/i],
  [
    'trigger',
    /^trigger_(once|multiple|hurt|push|teleport|changelevel)|trigger[-_ ]?(volume|box|zone|area)s?($|[-_])|^triggers$/i,
  ],
  ['clip', /(^|[-_])(blocking[-_ ]?volume|(player|monster|npc)[-_ ]?clip|func_clip)($|[-_])/i],
  ['sky', /^sky$|(^|[-_ ])sky[-_ ]?(box|dome|sphere)$/i],
];

/** Every pattern holds one of these. Nearly all names hold none, and one test rules them out. */
const NODE_KEYWORDS = /noimp|u[cbs][xp]_|mcdcx|col|nav|occ|trigger|blocking|clip|sky/i;

export function markOfNode(name: string): NameMark | undefined {
  if (!NODE_KEYWORDS.test(name)) return undefined;
  const stem = withoutNumber(name);
  return NODE_PATTERNS.find(([, pattern]) => pattern.test(stem))?.[0];
}

/** For `Wall_collider` or `Collision_Wall`, the `Wall` that it would be the proxy of. */
export function proxiedName(name: string): string | undefined {
  const match = /^colli(?:sion|der)[-_.](.+)$|^(.+)[-_. ]colli(?:sion|der)[\d._]*$/i.exec(name);
  return match?.[1] ?? match?.[2];
}

/** `Door_Trigger` may be a trigger volume or a part of a gun, so its shape has to decide. */
export const mayBeTrigger = (name: string): boolean => /^trigger[-_]|(^|[-_])trigger$/i.test(withoutNumber(name));

/** The tool textures of Quake, Source and their editors. */
const MATERIAL_PATTERNS: [NameMark, RegExp][] = [
  ['trigger', /^(aaa)?trigger$/],
  ['clip', /^(player|monster|npc|bot|weap|weapon|grenade|full)?_?clip$/],
  ['collision', /^(collision|collider)$/],
  ['navmesh', /^navmesh$/],
  ['occluder', /^occluder$/],
  ['tool', /^(hint|hintskip|areaportal|clusterportal|antiportal|origin|donotenter|nodrop|lightgrid|blocklight)$/],
  ['nodraw', /^(caulk|nodraw|nodrawnonsolid|skip|invisible)$/],
  ['sky', /^(sky\d*|sky_?(box|dome)(2d|_?\d*))$/],
];

/** A texture's name may come with its folder, or with the folder's slashes turned into underscores. */
export function markOfMaterial(name: string): NameMark | undefined {
  const path = name.toLowerCase().replace(/\.\w{3}$/, '');
  if (/(^|[/\\])skies[/\\]|^(textures_)?skies_/.test(path)) return 'sky';
  const texture = path.replace(/^(.*[/\\]|(textures_)?(common|tools)_)?(tools)?/, '');
  return MATERIAL_PATTERNS.find(([, pattern]) => pattern.test(texture))?.[0];
}
