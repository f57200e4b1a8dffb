import { plainWord } from '../names.js';
import type { Scene } from '../scene.js';
import { lightmapSizesOf, literal, LOD_DISTANCES, type EngineRules } from './engine-rules.js';

function script(scene: Scene): string {
  const { merged, shared } = lightmapSizesOf(scene);
  return `# Pipewright: Godot 4 runs this when it imports the bake. Each bake replaces it.
@tool
extends EditorScenePostImport

## The metres from the edge of a mesh at which LOD 1 and LOD 2 take over.
const LOD_DISTANCES = [${LOD_DISTANCES.map((metres) => metres.toFixed(1)).join(', ')}]
## The texels that the lightmap UVs are padded for. Without a hint, Godot gives a mesh 64.
const LIGHTMAP_SIZE = ${merged}
const INSTANCE_LIGHTMAP_SIZE = ${shared}


func _post_import(scene: Node) -> Object:
	for node in scene.get_children():
		for drawn in _meshes_in(node):
			var size = LIGHTMAP_SIZE if drawn == node else INSTANCE_LIGHTMAP_SIZE
			drawn.mesh.lightmap_size_hint = Vector2i(size, size)
			_show_vertex_colors(drawn.mesh)
		if String(node.name).ends_with("_LOD0"):
			_link_lods(scene, String(node.name).trim_suffix("0"))
	return scene


func _meshes_in(node: Node) -> Array:
	return ([node] + node.get_children()).filter(func(each): return each is MeshInstance3D)


## Material slots keep each pipe's colour in its vertices.
func _show_vertex_colors(mesh: ArrayMesh) -> void:
	for surface in mesh.get_surface_count():
		var material = mesh.surface_get_material(surface)
		if material is BaseMaterial3D and mesh.surface_get_format(surface) & Mesh.ARRAY_FORMAT_COLOR:
			material.vertex_color_use_as_albedo = true


func _link_lods(scene: Node, prefix: String) -> void:
	var levels = []
	while scene.has_node(prefix + str(levels.size())):
		levels.append(scene.get_node(prefix + str(levels.size())))
	# Godot measures to the centre of a mesh's bounds, so all levels must have the same ones.
	var bounds = levels[0].get_aabb() if levels[0] is MeshInstance3D else AABB()
	var radius = bounds.size.length() / 2.0
	for level in levels.size():
		for drawn in _meshes_in(levels[level]):
			var reach = 0.0
			if drawn == levels[level]:
				drawn.custom_aabb = bounds
				reach = radius
			if level > 0:
				drawn.visibility_range_begin = reach + LOD_DISTANCES[level - 1]
			if level + 1 < levels.size():
				drawn.visibility_range_end = reach + LOD_DISTANCES[level]
`;
}

const SCRIPT_KEY = 'import_script/path';

/** Compression rounds positions to 16 bits of the mesh's bounds, which sinks labels into their pipes. */
const settings = (scriptName: string): string => `[remap]

importer="scene"
importer_version=1
type="PackedScene"

[params]

meshes/force_disable_compression=true
${SCRIPT_KEY}=${literal(scriptName)}
`;

/** Names the script from the root of a Godot project, as versions before 4.4 need. `folders` lead from there to the bake. */
export const withScriptIn = (fresh: string, folders: string[]): string =>
  fresh.replace(`${SCRIPT_KEY}="`, (key) => key + literal(`res://${[...folders, ''].join('/')}`).slice(1, -1));

/**
 * The import settings to write where Godot has some already. Those hold the model's id and the user's own choices, so
 * they stay. Only a model that has no import script yet gets the bake's.
 */
export function mergeGodotSettings(existing: string, fresh: string): string {
  if (new RegExp(`^${SCRIPT_KEY}="[^"]`, 'm').test(existing)) return existing;
  if (!existing.includes('[params]')) return fresh;
  const lines = fresh.split('[params]')[1].trim().split('\n');
  const keys = lines.map((line) => `${line.split('=')[0]}=`);
  const kept = existing.split('\n').filter((line) => !keys.some((key) => line.startsWith(key)));
  return kept.flatMap((line) => (line.startsWith('[params]') ? [line, ...lines] : line)).join('\n');
}

export const godot: EngineRules = {
  joinsColliders: true,
  importFiles({ stem, scene }) {
    const scriptName = `${plainWord(stem)}_import.gd`;
    return { [`${stem}.glb.import`]: settings(scriptName), [scriptName]: script(scene) };
  },
};
