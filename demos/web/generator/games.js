// What each game needs in a page and not on the desktop: mostly, buttons in place of keys.

/**
 * @typedef {[label: string, code: string, name?: string]} Key
 *
 * @typedef {object} Game
 * @property {number} steps At which the still picture is taken.
 * @property {string} [about] In place of the program's own words.
 * @property {[left: Key[], right: Key[]]} [pad] Buttons that are held, for each thumb.
 * @property {Key[]} [tools] Buttons that are clicked.
 * @property {string} [right] A switch that makes a drag a right drag.
 * @property {string} [twin] The game that Tab switches to on the desktop.
 * @property {boolean} [drags] Whether a finger on it always drags, and so cannot scroll the page.
 * @property {boolean} [zooms]
 * @property {boolean} [isTall] Whether it can use a taller picture on a phone.
 * @property {boolean} [hasPanel] Whether its readings need a column.
 * @property {boolean} [takesLevels]
 */

/** @type {Key[]} */
const [LEFT, RIGHT, UP, DOWN, JUMP] = [
  ['←', 'ArrowLeft', 'Left'],
  ['→', 'ArrowRight', 'Right'],
  ['↑', 'ArrowUp', 'Up'],
  ['↓', 'ArrowDown', 'Down'],
  ['Jump', 'Space'],
];
const ARROWS = [LEFT, UP, DOWN, RIGHT];

/** @type {Record<string, Game | undefined>} */
export const GAMES = {
  playground: {
    steps: 0,
    tools: [['Next shape', 'Tab']],
    right: 'Drag turns',
    drags: true,
    zooms: true,
    isTall: true,
    hasPanel: true,
  },
  asteroids: {
    steps: 230,
    pad: [[LEFT, RIGHT], [['Thrust', 'ArrowUp'], ['Fire', 'Space']]],
    tools: [['Enter', 'Enter', 'Enter: play again after the game is over']],
  },
  beam: { steps: 60, pad: [ARROWS, [['Fire', 'Space']]], drags: true },
  spacewar: {
    steps: 85,
    pad: [[['←', 'KeyA', 'Left'], ['→', 'KeyD', 'Right']], [['Thrust', 'KeyW'], ['Fire', 'KeyS']]],
  },
  platformer: { steps: 100, pad: [ARROWS, [['Dash', 'KeyX'], JUMP]], isTall: true },
  slicer: { steps: 205, drags: true },
  swarm: {
    steps: 60,
    about: 'Ten thousand colliding shapes, and the time that they take.',
    tools: [['Halve', 'ArrowDown'], ['Double', 'ArrowUp']],
    twin: 'horde',
    drags: true,
  },
  horde: {
    steps: 420,
    about: 'Two thousand chasers flow through a doorway, and one call keeps them apart.',
    pad: [[], [['Overlap', 'Space']]],
    twin: 'swarm',
    drags: true,
  },
  toy: { steps: 190, tools: [['Add a box', 'KeyB'], ['Add a ball', 'KeyC']], drags: true },
  explore: {
    steps: 36,
    about: 'Drop your own Tiled or LDtk level here, and walk or fly through it.',
    pad: [ARROWS, [['No walls', 'ShiftLeft'], JUMP]],
    tools: [['Fly or walk', 'KeyF']],
    zooms: true,
    isTall: true,
    takesLevels: true,
  },
  craters: { steps: 145, pad: [[LEFT, RIGHT], [JUMP]], right: 'Drag heaps up', drags: true },
};
