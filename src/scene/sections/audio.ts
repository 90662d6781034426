import { integer, number, section } from '../settings.ts';

export const audio = section({
  bands: integer(32, [1, 64], 'How many bands the spectrum is split into.'),
});

/** How fast the sway's phase advances. */
export const swaySpeed = {
  maxSpeed: number(12, [1, 99, 'rad/s'], 'The fastest that the music may make the trees sway.'),
};

/** The level that moves the rings. */
export const ringLevel = {
  decay: number(0.23, [0.01, 5, 's'], 'The time constant with which the level falls after a peak.'),
};
