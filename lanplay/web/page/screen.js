import { watch } from "../seam/seam.js";

watch((state) => document.querySelector("pre")?.replaceChildren(JSON.stringify(state, null, 1)));
