import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { MENUS } from '../actions/action-table.js';
import { useEditor } from './context.js';
import { ActionButton } from './controls/action-button.js';
import { Menu } from './controls/menu.js';
import { ViewTools } from './toolbar.js';

const TITLES = Object.keys(MENUS);

function MenuBar(): VNode {
  const bar = useRef<HTMLDivElement>(null);
  const open = useSignal<number | undefined>(undefined);
  const buttonAt = (index: number): HTMLElement => bar.current!.children[index] as HTMLElement;
  const beside = (index: number, by: number): number => (index + by + TITLES.length) % TITLES.length;
  const onKeyDown = ({ key }: KeyboardEvent, index: number): void => {
    if (key === 'ArrowDown') open.value = index;
    else if (key === 'ArrowRight') buttonAt(beside(index, 1)).focus();
    else if (key === 'ArrowLeft') buttonAt(beside(index, -1)).focus();
  };
  const shown = open.value;
  const anchor = shown === undefined ? undefined : buttonAt(shown).getBoundingClientRect();
  return (
    <>
      <div role="menubar" aria-label="Menus" ref={bar}>
        {TITLES.map((title, index) => (
          <button
            key={title}
            type="button"
            role="menuitem"
            aria-haspopup="menu"
            aria-expanded={shown === index}
            tabIndex={index === 0 ? 0 : -1}
            onClick={() => (open.value = shown === index ? undefined : index)}
            onPointerEnter={() => shown !== undefined && (open.value = index)}
            onKeyDown={(event) => onKeyDown(event, index)}
          >
            {title}
          </button>
        ))}
      </div>
      {shown !== undefined && anchor && (
        <Menu
          key={shown}
          label={TITLES[shown]}
          groups={MENUS[TITLES[shown]]}
          at={{ x: anchor.left, y: anchor.bottom + 2 }}
          onClose={() => (open.value = undefined)}
          onSideways={(by) => (open.value = beside(shown, by))}
        />
      )}
    </>
  );
}

function ProjectTitle(): VNode {
  const { workspace } = useEditor();
  return (
    <h1 class="project-title">
      <span class="text">{workspace.name.value}</span>
      {workspace.unsaved.value && (
        <span class="unsaved" title="Changed since it was last saved to a file">
          Unsaved
        </span>
      )}
    </h1>
  );
}

export function Header(): VNode {
  return (
    <header class="header">
      <div class="header-start">
        <span class="brand">
          <svg viewBox="0 0 20 20" width="20" height="20" aria-hidden="true">
            <path d="M3 15h3a4 4 0 0 0 4-4V9a4 4 0 0 1 4-4h3" stroke-width="3.5" />
            <path d="M2.5 11.5v7m15-17v7" stroke-width="2" stroke-linecap="round" />
          </svg>
          Pipewright
        </span>
        <MenuBar />
      </div>
      <ProjectTitle />
      <div class="header-end">
        <ViewTools />
        <span class="split">
          <ActionButton id="bake" class="button primary" labelled />
          <ActionButton id="bakeWithOptions" class="button primary" />
        </span>
      </div>
    </header>
  );
}
