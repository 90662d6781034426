import type { Plugin } from 'vite';

/** zod keeps its settings on `globalThis`. The bundled copy neither writes there nor reads a host's. */
export function privateZod(): Plugin {
  return {
    name: 'swaywood-private-zod',
    apply: 'build',
    transform: {
      filter: { id: /node_modules\/zod\//, code: /globalThis/ },
      handler: (code) => ({ code: `const globalThis = {}; ${code}`, map: null }),
    },
  };
}
