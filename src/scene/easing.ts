export function clamp(value: number, min = 0, max = 1): number {
  return Math.min(Math.max(value, min), max);
}

export function mix(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

/** 0 at `from` and 1 at `to`, which may be the smaller, with no slope at either. */
export function smoothstep(from: number, to: number, value: number): number {
  const share = clamp((value - from) / (to - from));
  return share * share * (3 - 2 * share);
}

/** The integral, up to `elapsed`, of a smoothstep that takes `seconds` and then stays at 1. */
export function easedSeconds(elapsed: number, seconds: number): number {
  const share = seconds > 0 ? clamp(elapsed / seconds) : 0;
  return seconds * share ** 3 * (1 - share / 2) + Math.max(elapsed - seconds, 0);
}

/** The same angle, from −π to π. */
export function shortestTurn(angle: number): number {
  return angle - 2 * Math.PI * Math.round(angle / (2 * Math.PI));
}
