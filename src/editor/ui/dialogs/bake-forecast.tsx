import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { BakeForecast } from '../../../bake/bake-job.js';
import type { BakeOptions } from '../../../project/bake-settings.js';
import { counted } from '../../../project/counted.js';
import { formatBytes } from '../../actions/format.js';
import { bakeJobOf, forecastInWorker } from '../../worker/bake-in-worker.js';
import { useEditor } from '../context.js';

/** Milliseconds. Scrubbing a number changes the options many times a second. */
const SETTLE_DELAY = 150;

function describe({ triangles, materials, meshes, bytes }: BakeForecast): string {
  const counts = [counted(triangles, 'triangle'), counted(materials, 'material')];
  if (meshes > 1) counts.push(`${meshes.toLocaleString('en')} meshes`);
  return `${counts.join(', ')}, about ${formatBytes(bytes)}`;
}

/** Says what a bake with these options will hold, or why it would be refused. */
export function BakeForecastLine({ options }: { options: Partial<BakeOptions> }): VNode {
  const { state, worker } = useEditor();
  const [shown, show] = useState({ text: '', isError: false });
  const built = state.built.value;
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const count = async (): Promise<void> => {
      await worker.settled(signal);
      const job = bakeJobOf(state, { name: 'pipes', options: { ...options, skipFailed: true } });
      show({ text: describe(await forecastInWorker(job, signal)), isError: false });
    };
    const fail = (error: Error): void => {
      if (!signal.aborted) show({ text: error.message, isError: true });
    };
    show({ text: 'Counting…', isError: false });
    const timer = setTimeout(() => void count().catch(fail), SETTLE_DELAY);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [JSON.stringify(options), built]);
  return (
    <output class={shown.isError ? 'forecast refused' : 'forecast'} aria-label="The bake will hold">
      {shown.text}
    </output>
  );
}
