import type { Command } from 'commander';

export function addInspectCommand(program: Command): void {
  program
    .command('inspect')
    .description('measure the triangles that pipes would collide with')
    .argument('<file>', 'a level (.glb, .gltf, .fbx, .obj, .stl) or a project (.json, .pipewright)')
    .option('--meshes', 'also list each mesh, with the name that "tags" and "types" know it by')
    .option('--json', 'print JSON')
    .action(async (file: string, options: { json?: boolean; meshes?: boolean }) => {
      const { formatInspection, inspect } = await import('./inspect.js');
      const inspection = await inspect(file, options.meshes ?? false);
      console.log(options.json ? JSON.stringify(inspection) : formatInspection(inspection));
    });
}
