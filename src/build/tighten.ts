import { minify } from 'terser';
import type { Plugin } from 'vite';

/** Minifies one chunk again with Terser, which is slow but takes another 1% off it when gzipped. */
export function tighten(name: string): Plugin {
  return {
    name: 'swaywood-tighten',
    async generateBundle(_, bundle) {
      for (const file of Object.values(bundle)) {
        if (file.type !== 'chunk' || file.name !== name) continue;
        const { code } = await minify(file.code, {
          module: true,
          ecma: 2020,
          compress: { passes: 2 },
        });
        file.code = code as string;
      }
    },
  };
}
