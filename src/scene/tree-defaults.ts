// Apart from the schema, so that the workers that grow trees need none of it.
export const DEFAULT_HEIGHT = 12;
export const DEFAULT_BARK = '#5c4a3a';
export const DEFAULT_LEAF = '#4c7a2c';
