import * as swaywood from 'swaywood';
import { serveUses } from './uses.js';

serveUses(swaywood);
