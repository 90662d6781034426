import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

/** Real songs and models. They lie beside the checkout; tests that need them skip without them. */
export const SAMPLES = resolve(import.meta.dirname, '../../../shared/samples');
export const hasSamples = existsSync(SAMPLES);
