/** Loads the `board.js` of the page's game, for drawing plays outside the game's own script. */

import { pageData } from "../shared/page.js";

/**
 * The page names the module, since the frame knows no game.
 *
 * @returns {Promise<{createBoard(root: HTMLElement): import("../shared/types.js").Board<any>}>}
 */
export const loadBoardModule = () => import(pageData().board);
