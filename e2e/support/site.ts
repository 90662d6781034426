// Runs with different values of E2E_PORT share no port and no folder, so they can go at once.
export const PORT = Number(process.env.E2E_PORT ?? 4183);
/** The package as built for this run. */
export const BUILT = `node_modules/.cache/e2e-${PORT}`;
