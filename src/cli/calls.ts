import { join } from 'node:path';
import type { CallTiming } from '../bench/calls.ts';
import { REPORT_VERSION } from '../bench/report.ts';
import { describeAdapterName, formatFigure, toMarkdown } from '../bench/tables.ts';
import { refuse } from '../errors.ts';
import { withBenchPage } from './browser.ts';
import { replaceFile } from './files.ts';
import type { Flags } from './flags.ts';

const LONG_TASK_MS = 50;

function toRow({ call, input, ms, blockedMs = 0, error }: CallTiming): string[] {
  if (error) return [call, input, '', '', error];
  const note = blockedMs > LONG_TASK_MS ? 'Blocks the page' : '';
  return [call, input, formatFigure(ms), formatFigure(blockedMs), note];
}

/** Times the library's calls in Chromium, and gives what to print. */
export async function runCalls({ json, out, only = '' }: Flags): Promise<string> {
  const report = await withBenchPage(async (page) => {
    await page.exposeFunction('callHost', (_: string, call: string) => json || console.error(call));
    return page.evaluate((only) => window.timeCalls(only), only);
  });
  if (!report.timings.length) refuse(`No call has "${only}" in its name. Leave out --only.`);
  const text = JSON.stringify({ version: REPORT_VERSION, ...report }, null, 2);
  if (out) await replaceFile(join(out, 'calls.json'), `${text}\n`);
  if (json) return text;
  const table = toMarkdown({
    head: ['Call', 'Input', 'ms', 'Longest block, ms', 'Note'],
    rows: report.timings.map(toRow),
    isFigure: [false, true, true, true, false],
  });
  return `${describeAdapterName(report.adapter)}.\n\n${table}`;
}
