/** Nobody scrolls a big screen, so all is drawn as large as still fits. Every size is in `rem`. */

const LARGEST = 1;
const SMALLEST = 0.5;
const STEP = 0.04;

let scale = LARGEST;
let scene = "";

/**
 * Within one scene it only shrinks, so that the table does not breathe with every move.
 * @param {string} now Names the scene.
 */
export function fitToScreen(now) {
  const sized = `${now} ${innerWidth} ${innerHeight}`;
  if (sized !== scene) [scene, scale] = [sized, LARGEST];
  const apply = () => document.documentElement.style.setProperty("--fit", String(scale));
  apply();
  while (scale > SMALLEST && [...document.querySelectorAll(".fits")].some(overflows)) {
    scale -= STEP;
    apply();
  }
}

/**
 * It goes by the layout, since a die in mid-air sticks out without taking room.
 * @param {Element} box
 */
function overflows(box) {
  const content = /** @type {HTMLElement} */ (box.firstElementChild);
  return content.offsetHeight > box.clientHeight || content.offsetWidth > box.clientWidth;
}
