import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Notice } from '../state.js';
import { useEditor } from './context.js';
import { IconButton } from './controls/buttons.js';
import { Icon } from './icons.js';

const READING_MS = 7000;

function NoticeView({ notice }: { notice: Notice }): VNode {
  const { notices } = useEditor().state;
  const dismiss = (): unknown => (notices.value = notices.value.filter((other) => other !== notice));
  useEffect(() => {
    if (notice.kind === 'error') return;
    const timer = setTimeout(dismiss, READING_MS);
    return () => clearTimeout(timer);
  }, [notice]);
  return (
    <div class={`card notice ${notice.kind}`} role={notice.kind === 'error' ? 'alert' : undefined}>
      <Icon name={notice.kind} />
      <p>{notice.text}</p>
      <IconButton icon="close" label="Dismiss" onClick={dismiss} />
    </div>
  );
}

export function Notices({ except = [] }: { except?: readonly Notice[] }): VNode {
  const { notices } = useEditor().state;
  return (
    <div class="notices" role="log" aria-label="Messages">
      {notices.value
        .filter((notice) => !except.includes(notice))
        .map((notice) => (
          <NoticeView key={notice.text} notice={notice} />
        ))}
    </div>
  );
}
