import { plainWord } from '../names.js';
import { literal, type EngineRules } from './engine-rules.js';

const script = (
  stem: string,
): string => `# Pipewright: run this with Tools > Execute Python Script. Each bake replaces it.
# It imports the bake, and folds each mesh's _LOD1 and _LOD2 into its _LOD0.
import os

import unreal

task = unreal.AssetImportTask()
task.filename = os.path.join(os.path.dirname(os.path.abspath(__file__)), ${literal(`${stem}.glb`)})
task.destination_path = ${literal(`/Game/Pipewright/${plainWord(stem)}`)}
task.automated = True
task.replace_existing = True
unreal.AssetToolsHelpers.get_asset_tools().import_asset_tasks([task])

meshes = {each.get_name(): each for each in task.get_objects() if isinstance(each, unreal.StaticMesh)}
editor = unreal.get_editor_subsystem(unreal.StaticMeshEditorSubsystem)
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

/** Unreal has a naming rule for everything but LODs. */
export const unreal: EngineRules = {
  joinsColliders: false,
  importFiles: ({ stem, options }) => (options.lods ? { [`${plainWord(stem)}_import.py`]: script(stem) } : {}),
};
