import { resolve } from 'node:path';
import { User } from './panels/user.js';
import { openEditor } from './support/editor.js';

const FILES = ['obj', 'mtl'].map((ending) => resolve(`docs/examples/kit/parts.${ending}`));

test('dropped models become a kit that dresses a pipe, can be corrected, and outlives a reload', async () => {
  const editor = await openEditor();
  try {
    const user = new User(editor);
    const [name] = await user.pipeNames();
    const expectItem = (item: string, isThere: boolean) =>
      editor.page.waitForFunction(
        ([pipe, wanted, expected]) => {
          const { routing, built } = window.pipewright.state;
          return (
            !routing.value && built.value.get(pipe)?.dressing.items.some(({ name }) => name === wanted) === expected
          );
        },
        [name, item, isThere] as const,
      );
    await user.drop(...FILES);
    await user.button('Use as a pipe kit instead…').click();
    expect(await user.choice('Role of tee').inputValue()).toBe('tee');
    const tee = editor.page.getByRole('region', { name: 'tee', exact: true });
    await user.button('Remove port 3', tee).click();
    expect(await user.choice('Role of tee').inputValue()).not.toBe('tee');
    await user.choice('Role of tee').selectOption('tee');
    await user.button('Remove port 3', tee).waitFor();
    await user.choice('Role of cap').selectOption('unused');
    await editor.page.getByRole('region', { name: 'cap', exact: true }).locator('canvas').click();
    expect(await user.choice('Role of cap').inputValue()).toBe('cap');
    await user.button('Add kit').click();
    await user.row(name).click();
    await user.button('parts').click();
    await expectItem('elbow', true);
    expect((await editor.project()).kits).toEqual({ parts: 'parts.kit.json' });

    await user.button('parts').hover();
    await user.button('Edit kit parts').click();
    await user.choice('Role of elbow').selectOption('unused');
    await user.button('Apply').click();
    await expectItem('long, bent 90°', true);
    await user.press('Control+z');
    await expectItem('long, bent 90°', false);

    await user.autosaved();
    await user.reload();
    await expectItem('elbow', true);
    editor.expectNoFaults();
  } finally {
    await editor.close();
  }
});
