import type { RecipeInput, SpeciesName } from '../scene/sections/species.ts';

export const BUILT_IN: Record<SpeciesName, RecipeInput> = {
  broadleaf: {
    axiom: 'F(1.4)F(1.1)F(random(0.6,1.2))/(random(360))T(0)',
    rules: `
      T(n) : n < 11 -> [&(78-n*5+random(-8,8))B((3.3-0.016*(n-2)^2)*random(0.85,1.15))]/(random(120,155))F(0.3+n*0.035)T(n+1)
      T(n) -> B(2)
      B(l) : l > 1.25 -> F(l*0.2)F(l*0.2)/(random(70,170))[&(random(35,60))B(l*random(0.5,0.68))]^(random(5,18))B(l*0.68)
      B(l) -> F(l*0.5)[&(55)S]/(120)[&(65)S]/(120)[&(60)S]S
      S -> F(random(0.35,0.6))LLLLLLLLLLLLLLLLLL
      L -> /(137.5)[&(random(30,130))G(random(0.05,0.42))$&(random(-10,40))/(random(-35,35))~(random(0.24,0.34))]`,
    steps: 30,
    crookedness: 8,
    susceptibility: -0.06,
    height: 13,
    trunkWidth: 0.52,
    barkColour: '#5f5040',
    leafColour: '#4f7d2b',
  },
  conifer: {
    axiom: 'F(1.3)F(1.2)T(1)',
    rules: `
      T(h) : h > 0.05 -> /(random(360))W(h)W(h)W(h)W(h)W(h)W(h)F(0.45+0.45*h)T(h-0.035-0.03*h)
      T(h) -> F(0.4)[~(0.6,0.12)]/(90)~(0.6,0.12)
      W(h) -> /(random(45,75))[&(62+45*h+random(-7,7))B((0.25+3*h)*random(0.8,1.1),0)]
      B(l,d) : l > 0.3 -> F(0.36)^(d*2)[+(52)S(min(l,d+0.3)*0.5)][-(52)S(min(l,d+0.3)*0.5)]B(l-0.36,d+0.36)
      B(l,d) -> [+(35)N][-(35)N]N
      S(l) : l > 0.25 -> [+(38)N][-(38)N]G(0.22)&(12)S(l-0.22)
      S(l) -> N
      N -> [&(random(0,35))/(random(-45,45))~(random(0.42,0.6),0.15)]`,
    steps: 50,
    crookedness: 1.5,
    height: 16,
    trunkWidth: 0.44,
    barkColour: '#54402f',
    leafColour: '#2f5a34',
  },
  birch: {
    axiom: 'F(1.5)F(1.3)F(1.2)T(0)',
    rules: `
      T(n) : n < 20 -> /(random(120,155))[&(random(35,52))B((3.2-0.009*(n-4)^2)*random(0.8,1.15))]F(0.44)T(n+1)
      T(n) -> B(1)
      B(l) : l > 0.7 -> F(0.7)/(random(100,170))[&(55)F(0.45)D]B(l-0.7)
      B(l) -> F(0.3)DD
      D -> /(150)[&(30)$&(45)F(0.3)C&(35)F(0.35)C&(20)F(0.4)C]
      C -> LLLLLLLLLL
      L -> /(137.5)[G(random(-0.35,0.1))&(random(40,100))G(random(0.03,0.25))$&(random(10,60))/(random(-60,60))~(random(0.18,0.25))]`,
    steps: 40,
    crookedness: 4,
    height: 14,
    trunkWidth: 0.3,
    barkMarks: 0.14,
    barkColour: '#ddd8cc',
    leafColour: '#76a038',
  },
  bare: {
    axiom: 'A(100)',
    rules: 'A(s) -> F(s)[+A(s/R)][-A(s/R)]',
    constants: { R: 1.356 },
    angle: 25,
    steps: 9,
    randomRoll: true,
    height: 11,
  },
};
