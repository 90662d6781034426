// What grows and lies on the forest's floor. A recipe that is wider than tall reaches out twice its `height`.
import type { RecipeInput } from '../../scene/sections/species.ts';

export const fern: RecipeInput = {
  axiom: 'G(-0.04)A(14)',
  rules: `
      /* The outer fronds are the oldest, and lean the farthest. */
      A(n) : n > 0 -> /(random(120,155))[&(10+n*3+random(-6,6))/(random(-18,18))~(random(0.75,1.1))]A(n-1)`,
  steps: 24,
  height: 0.95,
  stiffness: 0.3,
  leaf: 'fern',
  leafColour: '#578434',
};

export const shrub: RecipeInput = {
  axiom: 'F(0.05)A(11)',
  rules: `
      A(n) : n > 0 -> /(random(115,160))[&(n*5.5+random(-6,6))B(random(0.85,1.1)*(1-n/36))]A(n-1)
      B(l) -> F(l*0.4)L(75)F(l*0.2)L(70)L(60)F(l*0.25)L(65)[+(40)F(l*0.15)L(70)F(l*0.15)L(60)L(50)L(10)]
        L(60)-(15)F(l*0.2)L(65)L(60)F(l*0.15)L(55)L(55)L(10)
      L(a) -> /(random(110,170))[+(a*random(0.7,1.3))$/(random(-40,40))~(random(0.45,0.65))]`,
  steps: 14,
  crookedness: 9,
  height: 1.8,
  trunkWidth: 0.035,
  stiffness: 0.4,
  leaf: 'shrub',
  bark: 'oak',
  leafColour: '#52782f',
  barkColour: '#5e5040',
};

export const flowers: RecipeInput = {
  axiom: 'A(13)',
  rules: `
      A(n) : n > 0 -> /(137.5)[&(90)G(0.14*sqrt(n))^(random(72,86))/(random(-25,25))G(-0.02)~(random(0.3,0.46))]A(n-1)`,
  steps: 14,
  height: 0.45,
  stiffness: 0.2,
  leaf: 'flowers',
  leafColour: ['#f2f0e6', '#8f86e0', '#f0cf48'],
};

export const rock: RecipeInput = {
  axiom: '[F(1)]/(random(360))S(0.75,0.7)/(random(20,70))S(2.2,0.2)/(random(15,40))S(2.1,0.11)',
  rules: 'S(d,r) -> [&(90)G(d*random(0.9,1.1))^(90)F(r*random(0.7,1.2))]',
  steps: 1,
  height: 0.8,
  stiffness: 1,
  bark: 'stone',
  barkColour: '#908672',
};

export const log: RecipeInput = {
  axiom: 'G(0.13)&(90)G(-2.3)F(0.01,0.02)F(0.06,0.8)F(0.1,1)A(1)',
  rules: `
      /* It lies a little sunk, with the stumps of its boughs. */
      A(w) : w > 0.75 -> F(0.62,w)[/(random(-100,100))^(random(40,75))F(random(0.25,0.6),random(0.16,0.3))F(0.04,0.15)]
        +(random(-4,4))A(w-0.04)
      A(w) -> F(0.1,w)F(0.08,w*0.8)`,
  steps: 12,
  crookedness: 2,
  height: 1.15,
  trunkWidth: 0.46,
  stiffness: 1,
  bark: 'dead',
  barkColour: '#6a5a48',
};

export const litter: RecipeInput = {
  axiom: 'A(6)SSS',
  rules: `
      /* Each patch lies a little over the last, so that none flickers through another. */
      A(n) : n > 0 -> /(137.5)[G(0.012+n*0.003)&(90)G(0.24*sqrt(n))-(random(360))G(-0.5)~(1)]A(n-1)
      S -> /(random(360))[G(0.035)&(90)G(random(0.1,0.5))+(random(60,140))F(0.2)[+(35)F(0.16)]-(12)F(0.25)]`,
  steps: 8,
  crookedness: 5,
  height: 0.52,
  trunkWidth: 0.045,
  stiffness: 1,
  leaf: 'litter',
  bark: 'oak',
  leafColour: '#6e5638',
  barkColour: '#54463a',
};
