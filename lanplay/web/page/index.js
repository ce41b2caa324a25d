import { play } from "../seam/seam.js";
import { useLanguage } from "../seam/words.js";

await useLanguage();
play((state) => document.querySelector("pre")?.replaceChildren(JSON.stringify(state, null, 1)));
