// Trees at true scale. Lengths are close to metres, each `~` is a whole twig, and `age` differs between variants.
import type { RecipeInput } from '../../scene/sections/species.ts';

/** What the broadleaved trees share. They differ in their constants. */
const BROADLEAF = `
      /* The stem puts out a bough at each step, from h = 0 at the crown's foot to 1 at its top. */
      T(h) : h < 0.97 -> /(random(115,160))[&(low+(high-low)*h+random(-9,9))
        A(age*reach*random(0.75,1.15)*(top+(1-top)*sin(180*(belly+(1-belly)*h))))]
        &(random(-kink,kink)/3)F(age*crown/boughs)T(h+1/boughs)
      T(h) -> B(age*reach*(top+0.06))
      /* A bough is bare at first. Then it forks, again and again, down to a spray of twigs. */
      A(l) -> F(l*bare/2)+(random(-kink,kink))F(l*bare/4)[/(random(360))+(fork)B(l*0.26)]
        F(l*bare/4)/(random(-40,40))B(l*(1-bare))
      B(l) : l > spray -> F(l*0.2)/(roll+random(-35,35))[+(fork*random(0.75,1.25))B(l*random(0.48,0.68))]
        -(kink*random(0.2,1.2))D(random(360),l*0.8)
      D(r,l) -> $&(droop)/(r)B(l)
      B(l) -> F(l*0.3)L(75)F(l*0.3)L(65)F(l*0.3)L(55)L(20)
      L(a) -> /(random(110,170))[+(a*random(0.7,1.3))$/(random(-40,40))~(random(0.8,1.2))]`;

const STEM = 'F(age*bole/3)F(age*bole/3)&(random(lean))F(age*bole/3)/(random(360))';

function broadleaf(constants: Record<string, number>, recipe: Partial<RecipeInput>): RecipeInput {
  return {
    axiom: `${STEM}T(0)`,
    rules: BROADLEAF,
    constants: {
      age: 1,
      lean: 4,
      top: 0.35,
      droop: 0,
      bare: 0.25,
      roll: 137,
      fork: 48,
      ...constants,
    },
    steps: 100,
    ...recipe,
  };
}

export const oak = broadleaf(
  {
    bole: 3.8,
    crown: 7.5,
    boughs: 14,
    reach: 10,
    top: 0.68,
    belly: 0.4,
    low: 84,
    high: 20,
    kink: 22,
    spray: 1.2,
    fork: 55,
    bare: 0.26,
  },
  {
    height: 19,
    trunkWidth: 0.056,
    crookedness: 11,
    susceptibility: -0.05,
    stiffness: 0.62,
    leaf: 'oak',
    bark: 'oak',
    leafColour: '#4f7030',
    barkColour: '#6b5f50',
  },
);

export const beech = broadleaf(
  {
    bole: 5,
    crown: 16,
    boughs: 28,
    reach: 8.4,
    belly: 0.3,
    low: 70,
    high: 30,
    kink: 9,
    spray: 1.35,
    droop: 5,
    roll: 180,
  },
  {
    height: 25,
    trunkWidth: 0.034,
    crookedness: 5,
    susceptibility: -0.03,
    stiffness: 0.58,
    leaf: 'beech',
    bark: 'beech',
    leafColour: '#587f2e',
    barkColour: '#85837a',
  },
);

export const maple = broadleaf(
  {
    bole: 3.2,
    crown: 10,
    boughs: 21,
    reach: 7.6,
    belly: 0.3,
    low: 76,
    high: 24,
    kink: 11,
    spray: 1.2,
  },
  {
    height: 17.5,
    trunkWidth: 0.036,
    crookedness: 6,
    susceptibility: -0.07,
    stiffness: 0.55,
    leaf: 'maple',
    bark: 'oak',
    leafColour: '#5a8030',
    barkColour: '#756c60',
  },
);

export const birch = broadleaf(
  {
    bole: 4.2,
    crown: 13.5,
    boughs: 30,
    reach: 5.2,
    top: 0.5,
    belly: 0.2,
    low: 46,
    high: 24,
    kink: 8,
    spray: 1.05,
    fork: 38,
    droop: 13,
    lean: 6,
  },
  {
    height: 20,
    trunkWidth: 0.019,
    crookedness: 4,
    susceptibility: -0.04,
    stiffness: 0.42,
    leaf: 'birch',
    bark: 'birch',
    leafColour: '#6c8e38',
    barkColour: '#d2cfc4',
  },
);

export const willow = broadleaf(
  {
    bole: 2.3,
    crown: 6,
    boughs: 15,
    reach: 9,
    belly: 0.42,
    low: 64,
    high: 14,
    kink: 14,
    spray: 1.55,
    droop: 19,
    top: 0.65,
    lean: 12,
    bare: 0.35,
  },
  {
    height: 15,
    trunkWidth: 0.06,
    crookedness: 8,
    susceptibility: -0.03,
    stiffness: 0.35,
    leaf: 'willow',
    bark: 'oak',
    leafColour: '#7f9a48',
    barkColour: '#6e6452',
  },
);

export const cherry = broadleaf(
  {
    bole: 1.9,
    crown: 3.8,
    boughs: 13,
    reach: 6.4,
    belly: 0.42,
    low: 74,
    high: 22,
    kink: 16,
    spray: 0.9,
    lean: 9,
  },
  {
    height: 9.5,
    trunkWidth: 0.05,
    crookedness: 9,
    susceptibility: -0.02,
    stiffness: 0.55,
    leaf: 'cherry',
    bark: 'cherry',
    leafColour: '#eebccb',
    barkColour: '#54403a',
  },
);

export const pine: RecipeInput = {
  ...broadleaf(
    {
      bole: 6,
      crown: 10.5,
      boughs: 26,
      reach: 6,
      belly: 0.3,
      low: 100,
      high: 50,
      kink: 20,
      spray: 0.9,
      roll: 180,
      bare: 0.4,
    },
    {
      height: 24,
      trunkWidth: 0.024,
      crookedness: 4,
      susceptibility: -0.09,
      stiffness: 0.6,
      leaf: 'pine',
      bark: 'pine',
      leafColour: '#4a6840',
      barkColour: '#6b584c',
    },
  ),
  axiom: `${STEM}SSSSSST(0)`,
  rules: `${BROADLEAF}
      /* The stump of a bough that died in the shade. */
      S -> F(age)/(random(90,200))[&(random(75,105))F(random(0.2,0.7))+(random(-25,25))F(random(0.1,0.8))]`,
};

export const spruce: RecipeInput = {
  axiom: 'F(0.9)F(0.8*age)SSSST(1)',
  rules: `
      /* Dead boughs, and then whorls of living ones, from h = 1 at the bottom up to the leader. */
      S -> F(0.45*age)/(random(90,200))[&(random(90,110))F(random(0.3,0.8))&(12)F(random(0.3,0.9))]
      T(h) : h > 0.02 -> /(random(360))W(h)W(h)W(h)W(h)W(h)T(h-(0.018+0.02*h)/age)
      T(h) -> [~(0.7)]/(90)[~(0.7)]F(0.3)[~(0.5)]/(90)~(0.5)
      W(h) -> F(0.08+0.09*h)/(random(55,90))[&(52+58*h^0.4+random(-7,7))
        B(age*(0.1+4.9*h^0.9)*random(0.78,1.1),0,0.5+0.55*h^0.4)]
      /* A bough sweeps up toward its tip, with sprays at its sides and hanging under it. */
      B(l,d,s) : l > 0.5 -> F(0.55)^(1.5+d*1.6)N(1,s*min(0.7+l/4,1.15))N(-1,s*min(0.7+l/4,1.15))
        [&(random(35,75))/(random(50,130))~(s*random(0.7,1))]B(l-0.55,d+1,s)
      B(l,d,s) -> F(l/2)[+(35)&(10)~(s*0.7)][-(35)&(10)~(s*0.7)]~(s*0.9)
      N(side,s) -> [+(side*random(38,58))&(random(8,38))/(side*random(-10,40))~(s*random(0.85,1.15))]`,
  constants: { age: 1 },
  steps: 120,
  crookedness: 1.5,
  height: 26,
  trunkWidth: 0.024,
  stiffness: 0.6,
  leaf: 'spruce',
  bark: 'spruce',
  leafColour: '#3a5733',
  barkColour: '#62574c',
};

export const dead: RecipeInput = {
  axiom: '!(1)F(1.1)F(1.1)&(random(7))F(1.2)T(0.95)',
  rules: `
      /* The stem and its boughs end in breaks, where they are still thick. */
      T(w) : w > 0.42 -> /(random(100,190))[&(random(45,95))B(random(0.4,1)^2*6,w*random(0.28,0.5))]
        &(random(-3,3))F(random(0.6,1.1)*age,w)T(w-0.052)
      T(w) -> F(0.3,w)[&(9)F(random(0.6,1.3),w*0.5)]^(12)F(0.35,w*0.8)
      B(l,w) : l > 0.7 -> F(l*0.3,w)/(random(90,200))[+(random(30,60))B(l*random(0.25,0.6),w*0.55)]
        -(random(5,28))B(l*0.7,w*0.78)
      B(l,w) -> F(l*0.8,w)F(0.08,w*0.8)`,
  constants: { age: 1 },
  steps: 40,
  crookedness: 7,
  susceptibility: -0.05,
  height: 14,
  trunkWidth: 0.042,
  stiffness: 0.85,
  bark: 'dead',
  barkColour: '#7a7266',
};
