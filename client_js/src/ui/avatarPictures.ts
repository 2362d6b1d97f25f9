/** The avatars' drawings, 32 units square around the origin. */

/** A circle. Every outline runs clockwise, so that shapes which overlap leave no hole. */
const o = (x: number, y: number, r: number) => `M${x - r} ${y}a${r} ${r} 0 1 1 0 .01z`;

/** Each is the right half of a drawing, in layers that are dark and light in turn. */
// Not text: paths.
export const CHOICES = {
  cat: [
    "M0-6H3L9-11Q11-5 10 1Q9 9 0 9z",
    `${o(4.5, 0, 2.1)}M0 4H1.3L0 5.5z`,
    "M4.5-1.5q1 1.5 0 3q-1-1.5 0-3",
  ],
  dog: ["", "M0-9Q7-9 7-2L7 4Q6 10 0 10z", `M5-9Q12-9 12 2Q10 6 7.5 2z${o(3, -1.5, 1)}M0 3H2.2Q2 5.5 0 6z`],
  fox: ["M0-5H3L9-11L10-2L12 2L0 11z", `M1.5 8Q2 2 10 2.3z${o(4, -1, 0.9)}M6-5L8-7.5L8.3-4z`],
  bear: [o(7, -7, 3.2) + o(0, 1, 9), o(0, 4.5, 3.5) + o(4, -1.5, 0.9) + o(7.4, -7.4, 1), o(0, 3.5, 1.2)],
  panda: [o(7.5, -7, 3.2), o(0, 1, 9.3), o(4, 0, 2.4) + o(0, 5, 1.1), o(3.7, -0.4, 0.5)],
  rabbit: [
    "",
    `M1-1Q0-13 4-13Q8-12 5.5 0z${o(0, 4.5, 7)}`,
    `${o(3, 3.5, 0.9)}M0 6.5H1L0 7.7zM3.4-3Q3-9 4-10Q5-8 3.4-3`,
  ],
  mouse: [`${o(7, -5, 4.6)}M0-5Q8-5 7 3L0 11z`, o(7.3, -5.3, 2.4) + o(3, 2, 0.9) + o(0, 8, 0.7)],
  lion: [
    "M0-12L3.5-9.5L8-9.5L9-5L12-2L10 2L10.5 7L6 8.5L3.5 12L0 11z",
    o(0, 0.5, 6.8),
    `${o(2.8, -1.5, 0.8)}M0 2H1.8L0 4z`,
  ],
  owl: ["M0-7Q5-7 9-10V1Q9 11 0 11z", `${o(4, -1.5, 3.2)}M0 3.5H1.2L0 6z`, o(4, -1.5, 1.3)],
  penguin: [
    "M0-10Q10-10 10 2Q10 10 0 10z",
    "M0-1Q2-6 5-5Q8-3 7.5 3Q6 8 0 8z",
    `${o(4, -0.5, 1)}M0 2.5H2L0 5z`,
  ],
  frog: [
    `${o(5.5, -5, 4)}M0-4Q11-5 11 3Q10 9 0 9z`,
    `${o(5.5, -5, 2.3)}M0 3.5L6.5 2.5Q5 6 0 6z`,
    o(5.5, -5, 0.9),
  ],
  octopus: [
    "M0-11Q9-11 7.5 0Q8 4 12 3Q11 8 5.5 4Q6 8 8 10Q3 11 2.5 5L1.5 11H0z",
    o(3.2, -3, 1.9),
    o(3.2, -2.6, 0.6),
  ],
  butterfly: [
    "M0-4L2.5-10L1-3Q6-11 11-8Q13-1 6 1Q11 4 8 9Q3 11 1 4L0 8z",
    o(7.3, -4.3, 1.7) + o(5.3, 5.5, 1),
  ],
  ladybird: [
    `${o(0, -6, 4)}M0-7L5-11z${o(0, 2, 9)}`,
    "M1-4.5Q8-3 7.5 3Q7 8 1 9.3z",
    o(3.8, 0, 1.1) + o(4, 5, 1.1),
  ],
  mushroom: [
    "",
    "M0 0H3.5L4.5 9Q3 11 0 11z",
    "M0-11Q10-10 11.5 1Q8 3 0 3z",
    o(0, -6.5, 1.7) + o(5.8, -2, 1.5),
  ],
  rocket: ["M0 0H4L9 6V9L4 6H2L0 12z", "M0-13Q7-7 4.3 5H0z", o(0, -3.5, 2)],
};

// Not text: paths.
export const PICTURES = {
  ...CHOICES,
  bot: [`${o(0, -10, 1.3)}M0-10V-6H8V-2H10.5V4H8V8H0z`, `${o(3.8, -1, 1.7)}M0 4H3.5V5H0z`],
  ghost: ["", "M0-11Q9-11 9-1V10L6 7.5L3 10L0 7.5z", o(3.3, -2, 1.4)],
  person: [`${o(0, -4.5, 4.5)}M0 2.5Q8 2.5 9 10H0z`],
};
