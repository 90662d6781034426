import * as swaywood from './node_modules/swaywood/dist/lib/index.js';
import { serveUses } from './uses.js';

serveUses(swaywood);
