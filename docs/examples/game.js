import { Pipeworks } from 'pipewright';

/** `havok` is what `await HavokPhysics()` gave you; share it with your HavokPlugin. */
export function addSteamLine(scene, havok) {
  const works = new Pipeworks(scene, havok);
  const steam = works.add({ start: [-4, 1, 0], end: [4, 1, 0], preset: 'steam-line' });
  if (steam.route.failure) console.warn(steam.route.message);
  steam.drawSearch(2);
  return steam;
}
