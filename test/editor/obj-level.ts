/** An OBJ file with one square of floor for each name, in a row along X. */
export function objOf(names: readonly string[], side = 4): string {
  const square = (name: string, index: number): string => {
    const [from, to] = [index * side, (index + 1) * side];
    return `o ${name}\nv ${from} 0 0\nv ${from} 0 ${side}\nv ${to} 0 ${side}\nv ${to} 0 0\nf -4 -3 -2 -1\n`;
  };
  return names.map(square).join('');
}
