import { bake, finish, loadHavok, loadProject, Plant, ProblemFinder, writeFileAtomically } from 'pipewright/node';

const { project, meshes } = await loadProject('hall.json');
const plant = new Plant(await loadHavok());
plant.setLevel(meshes);
const pipes = finish(plant.build(project));
for (const { pipe, route } of pipes) console.log(`${pipe.name}: ${route.message}`);

const problems = new ProblemFinder(plant).find(pipes, meshes);
const { files } = await bake({ name: 'hall', fileName: 'hall-pipes', pipes, problems, options: { engine: 'godot' } });
for (const { name, bytes } of files) await writeFileAtomically(name, bytes);
