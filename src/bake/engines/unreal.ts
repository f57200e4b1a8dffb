import { plainWord } from '../names.js';
import type { Scene } from '../scene.js';
import { lightmapSizesOf, literal, type EngineRules } from './engine-rules.js';

function script(stem: string, scene: Scene): string {
  const { merged, shared } = lightmapSizesOf(scene);
  const drawn = scene.meshes.filter(({ lightmapSize }) => lightmapSize).map(({ name }) => literal(name));
  return `# Pipewright: run this with Tools > Execute Python Script. Each bake replaces it.
# It imports the bake, sets up its lightmaps, and folds each mesh's _LOD1 and _LOD2 into its _LOD0.
import os

import unreal

# The texels that the lightmap UVs are padded for. Unreal would give each mesh 64.
LIGHTMAP_SIZE = ${merged}
INSTANCE_LIGHTMAP_SIZE = ${shared}
MERGED_MESHES = [${drawn.join(', ')}]

task = unreal.AssetImportTask()
task.filename = os.path.join(os.path.dirname(os.path.abspath(__file__)), ${literal(`${stem}.glb`)})
task.destination_path = ${literal(`/Game/Pipewright/${plainWord(stem)}`)}
task.automated = True
task.replace_existing = True
unreal.AssetToolsHelpers.get_asset_tools().import_asset_tasks([task])

meshes = {each.get_name(): each for each in task.get_objects() if isinstance(each, unreal.StaticMesh)}
editor = unreal.get_editor_subsystem(unreal.StaticMeshEditorSubsystem)
for name, mesh in meshes.items():
    size = LIGHTMAP_SIZE if name in MERGED_MESHES else INSTANCE_LIGHTMAP_SIZE or LIGHTMAP_SIZE
    if size > 0:
        # Half floats would move the charts of a large lightmap out of their padding.
        build = editor.get_lod_build_settings(mesh, 0)
        build.use_full_precision_u_vs = size > 1024
        editor.set_lod_build_settings(mesh, 0, build)
        mesh.set_editor_property("light_map_coordinate_index", 1)
        mesh.set_editor_property("light_map_resolution", min(size, 4096))

for name, mesh in meshes.items():
    if not name.endswith("_LOD0"):
        continue
    # Nanite would ignore the LODs.
    nanite = editor.get_nanite_settings(mesh)
    nanite.enabled = False
    editor.set_nanite_settings(mesh, nanite, True)
    for level in (1, 2):
        source = meshes.get(name[:-1] + str(level))
        if source and editor.set_lod_from_static_mesh(mesh, level, source, 0, True) == level:
            unreal.EditorAssetLibrary.delete_loaded_asset(source)
unreal.EditorAssetLibrary.save_directory(task.destination_path)
`;
}

/** Unreal has a naming rule for colliders, but none for LODs or the size of a lightmap. */
export const unreal: EngineRules = {
  joinsColliders: false,
  importFiles: ({ stem, scene, options }) =>
    options.lods || options.lightmapUvs ? { [`${plainWord(stem)}_import.py`]: script(stem, scene) } : {},
};
