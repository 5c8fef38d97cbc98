/** The coach's buttons on a game's page. What they do is loaded when one is pressed. */

import { onPlayShown } from "../frame/display.js";
import { find } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { toastError } from "../shared/messages.js";
import { isRankedMode, siteUrl } from "../shared/page.js";
import { hasBestSolution, isCoached } from "./offers.js";
import { reachServer } from "./reach.js";

/** @param {import("../frame/game.js").Game<any>} game */
export function setUpCoach(game) {
  /** @type {HTMLElement | null} */
  const hint = document.querySelector("#hint");
  const [again, solution] = [find("#try-again"), find("#best-solution")];

  onPlayShown((play) => {
    const isOffered = play !== null && isCoached(play);
    if (hint && play) hint.hidden = !isOffered || play.status !== "playing";
    // After a daily challenge, "Play again" is the same deal already.
    again.hidden = !isOffered || Boolean(play.daily) || !isRankedMode(play.mode);
    if (!play || play.status === "playing") return;
    offerSolution(play);
    solution.setAttribute("href", siteUrl(`/replay/${play.game}/${play.id}`, { solution: "1" }));
  });

  /** @param {import("../shared/types.js").Play} play */
  async function offerSolution(play) {
    const isOffered = isCoached(play) && (await hasBestSolution(play));
    if (game.play?.id === play.id) solution.hidden = !isOffered;
  }

  again.onclick = () => {
    const id = game.play?.id;
    reachServer(game, t("Trying a deal again needs a connection."))
      .then(() => (game.play?.id === id ? game.practise() : undefined))
      .catch(toastError);
  };
  hint?.addEventListener("click", () =>
    import("./hints.js").then(({ giveHint }) => giveHint(game)).catch(toastError),
  );
}
