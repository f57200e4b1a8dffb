import type { Locator, Page } from 'playwright-core';
import type { Project } from '../../../src/project/project.js';
import { downloadOf } from '../support/browsers.js';
import type { Editor } from '../support/editor.js';

export const SCENE: Pick<Project, 'levels' | 'pipes'> = {
  levels: [{ name: 'Crate', box: [1, 3, 1], position: [2, 1, 0], unlocked: true }],
  pipes: [
    { name: 'feed', start: [0, 1, 0], end: [4, 1, 0], supports: 'none' },
    { name: 'drain', start: [0, 1, 3], end: [4, 1, 3], diameter: 0.2, supports: 'none' },
  ],
};

/** Works the panels by their roles and names, with the mouse and the keyboard. */
export class User {
  readonly page: Page;

  constructor(readonly editor: Editor) {
    this.page = editor.page;
  }

  row = (name: string): Locator => this.page.getByRole('treeitem', { name, exact: true });
  field = (name: string): Locator => this.page.getByRole('textbox', { name, exact: true });
  choice = (name: string): Locator => this.page.getByRole('combobox', { name, exact: true });
  dialog = (name: string): Locator => this.page.getByRole('dialog', { name });
  button = (name: string | RegExp, within: Locator | Page = this.page): Locator =>
    within.getByRole('button', { name, exact: true }).first();

  press = (key: string): Promise<void> => this.page.keyboard.press(key);
  sees = (text: string | RegExp): Promise<void> => this.page.getByText(text).first().waitFor();
  isUnsaved = (): Promise<boolean> => this.page.getByRole('banner').getByText('Unsaved').isVisible();
  pipeNames = async (): Promise<string[]> => (await this.editor.project()).pipes.map(({ name }) => name);
  pipe = async (name: string) => (await this.editor.project()).pipes.find((pipe) => pipe.name === name)!;

  meshes(): Promise<string[]> {
    return this.page.evaluate(() =>
      window.pipewright.state.levelMeshes.value.map(({ name, tag }) => (tag ? `${name} ${tag}` : name)),
    );
  }

  async menu(title: string, item: string): Promise<void> {
    await this.page.getByRole('menubar').getByText(title, { exact: true }).click();
    await this.page.getByRole('menu').getByLabel(item, { exact: true }).click();
  }

  async type(field: string, text: string): Promise<void> {
    await this.field(field).click();
    await this.press('Control+a');
    await this.page.keyboard.type(text);
    await this.press('Enter');
  }

  async rename(from: string, to: string): Promise<void> {
    await this.row(from).click();
    await this.press('F2');
    await this.field('New name').waitFor();
    await this.page.keyboard.type(to);
    await this.press('Enter');
    await this.row(to).waitFor();
  }

  /** Answers the file picker that `open` brings up. */
  async pick(paths: string | string[], open: () => Promise<unknown>): Promise<void> {
    const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), open()]);
    await chooser.setFiles(paths);
  }

  /** Drags files or folders from the desktop onto the window. */
  async drop(...files: string[]): Promise<void> {
    const session = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
      await session.send('Input.dispatchDragEvent', { type, x: 500, y: 300, data });
    await session.detach();
  }

  async confirmImport(): Promise<void> {
    await this.button('Import', this.dialog('Import')).click();
    await this.dialog('Import').waitFor({ state: 'detached' });
  }

  download = (start: () => Promise<unknown>) => downloadOf(this.page, start);

  async dismissNotices(): Promise<void> {
    await this.page.evaluate(() => (window.pipewright.state.notices.value = []));
  }

  autosaved = (): Promise<void> => this.page.getByText('Autosaved', { exact: true }).waitFor();

  async reload(): Promise<void> {
    await this.page.reload();
    await this.editor.settle();
  }
}
