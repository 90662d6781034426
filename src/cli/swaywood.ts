#!/usr/bin/env node
import { runApp } from './app.ts';
import { conclude } from './command.ts';

if (process.argv[2] === 'bench') {
  process.argv.splice(2, 1);
  // Not awaited: its chunk imports from this one, and would wait for it for ever.
  void import('./bench.ts');
} else process.exitCode = await conclude(runApp(process.argv.slice(2)));
