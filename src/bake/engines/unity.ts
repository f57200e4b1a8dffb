import { plainWord } from '../names.js';
import { literal, LOD_DISTANCES, type EngineRules } from './engine-rules.js';

/** Each model's script needs a class of its own, so different names must give different identifiers. */
const identifier = (stem: string): string =>
  stem.replace(/[^A-Za-z0-9]/gu, (character) => `_${character.codePointAt(0)!.toString(16)}_`);

const script = (
  stem: string,
): string => `// Pipewright: makes a prefab of the bake, with its LODs and colliders. Each bake replaces this file.
#if UNITY_EDITOR
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using UnityEditor;
using UnityEngine;

class PipewrightImport_${identifier(stem)} : AssetPostprocessor
{
    const string Model = ${literal(`/${stem}.glb`)};
    // The metres from the edge of a mesh at which LOD 1 and LOD 2 take over, at a field of view of 60 degrees.
    static readonly float[] LodDistances = { ${LOD_DISTANCES.map((metres) => `${metres}f`).join(', ')} };

    static void OnPostprocessAllAssets(string[] imported, string[] deleted, string[] moved, string[] from, bool reloaded)
    {
        // The first import can come before this script is compiled.
        foreach (var path in (reloaded ? AssetDatabase.GetAllAssetPaths() : imported).Where(each => each.EndsWith(Model)))
        {
            var prefab = System.IO.Path.ChangeExtension(path, ".generated.prefab");
            if (imported.Contains(path) || !System.IO.File.Exists(prefab))
                EditorApplication.delayCall += () => MakePrefab(path, prefab);
        }
    }

    static void MakePrefab(string path, string prefab)
    {
        var model = AssetDatabase.LoadAssetAtPath<GameObject>(path);
        if (model == null) return;
        var root = (GameObject)PrefabUtility.InstantiatePrefab(model);
        foreach (var node in root.GetComponentsInChildren<Transform>())
        {
            if (Regex.IsMatch(node.name, @"_collider_\\d+(-\\d+)?$"))
            {
                node.gameObject.AddComponent<MeshCollider>().sharedMesh = node.GetComponent<MeshFilter>().sharedMesh;
                node.GetComponent<Renderer>().enabled = false;
                continue;
            }
            GameObjectUtility.SetStaticEditorFlags(node.gameObject, StaticEditorFlags.ContributeGI);
            if (node.name.EndsWith("_LOD0") && node.parent != null) LinkLods(node);
        }
        PrefabUtility.SaveAsPrefabAsset(root, prefab);
        Object.DestroyImmediate(root);
    }

    static void LinkLods(Transform first)
    {
        var prefix = first.name.Substring(0, first.name.Length - 1);
        var levels = new List<Renderer[]>();
        for (var node = first; node != null; node = first.parent.Find(prefix + levels.Count))
            levels.Add(node.GetComponentsInChildren<Renderer>());
        var bounds = levels[0][0].bounds;
        foreach (var renderer in levels[0]) bounds.Encapsulate(renderer.bounds);
        var size = Mathf.Max(bounds.size.x, bounds.size.y, bounds.size.z);
        var lods = levels.Select((renderers, level) =>
        {
            if (level + 1 == levels.Count) return new LOD(0, renderers);
            var distance = bounds.extents.magnitude + LodDistances[level];
            var share = size / (2 * distance * Mathf.Tan(30 * Mathf.Deg2Rad));
            // Shares of the screen must fall from below 1, which a very large mesh would pass.
            return new LOD(Mathf.Min(share, 0.9f - 0.3f * level), renderers);
        });
        var group = first.gameObject.AddComponent<LODGroup>();
        group.SetLODs(lods.ToArray());
        group.RecalculateBounds();
    }
}
#endif
`;

export const unity: EngineRules = {
  joinsColliders: true,
  importFiles: ({ stem }) => ({ [`${plainWord(stem)}_import.cs`]: script(stem) }),
};
