import type { Plugin } from 'vite';

// In the schema only descriptions are sentences: what a refusal quotes from it is a phrase.
const SENTENCE = /'[A-Z][^'\n]*\.'|"[A-Z][^"\n]*\."/g;

/** The engine never reads the descriptions of settings. `swaywood/settings`, built apart, has them. */
export function dropDescriptions(): Plugin {
  return {
    name: 'swaywood-drop-descriptions',
    transform: {
      filter: { id: /\/src\/scene\/(schema|sections\/\w+)\.ts$/ },
      handler: (code) => ({ code: code.replace(SENTENCE, "''"), map: null }),
    },
  };
}
