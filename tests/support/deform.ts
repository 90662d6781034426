// Bend and sway as they are defined, in double precision and with no regard for speed.

export function bendReference([x, y, z], { radius, flat = 0, axis = undefined }) {
  const along = axis ? axis.map((a) => a * (x * axis[0] + z * axis[1])) : [x, z];
  const distance = Math.hypot(...along);
  if (distance <= flat || !Number.isFinite(radius)) return [x, y, z];
  const angle = (distance - flat) / radius;
  const stretch = (flat + (radius + y) * Math.sin(angle)) / distance - 1;
  return [x + along[0] * stretch, (radius + y) * Math.cos(angle) - radius, z + along[1] * stretch];
}

export function swayReference({ phase, phasePerMetre, amplitude }, height) {
  return Math.sin(phase + phasePerMetre * height) * amplitude * height;
}

export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
