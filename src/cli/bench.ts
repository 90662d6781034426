import { main } from './main.ts';
import { loadDawn } from './dawn.ts';

process.exit(await main(process.argv.slice(2), loadDawn));
