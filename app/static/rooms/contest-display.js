/** Shows a member their rank: in the header during a round, and in a dialog around it. */

import { animate, find, findAll, setText } from "../shared/dom.js";
import { formatNumber, formatScore, t, tn } from "../shared/i18n.js";
import { pageData } from "../shared/page.js";
import { formatTimeLeft, LAST_SECONDS, ordinal } from "./clock.js";
import { podiumOf, showPodium } from "./podium.js";
import { showReview } from "./review.js";
import { createTeamMark, teamOf } from "./teams.js";
import { describeTie } from "./ties.js";

/** @import {RoomClock} from "./clock.js" */
/** @import {Membership, Standing} from "./types.js" */

const dialog = () => /** @type {HTMLDialogElement} */ (find("#contest"));

/** @param {string} name */
const part = (name) => find(`:is(#contest, #contest-bar) [data-part=${name}]`);

export function setUpDisplay() {
  find(".top").prepend(find("#contest-bar"));
  const how = findAll(".how > p").map((paragraph) => paragraph.cloneNode(true));
  find("details", dialog()).append(...how);
  dialog().oncancel = (event) => event.preventDefault();
}

/** @param {Membership} room @param {RoomClock} clock */
export function showContest(room, clock) {
  if (!room.me) return;
  showBar(room, room.me, clock);
  showReview(room);
  const { phase } = clock;
  if (phase === "running") return dialog().close();
  const [title, figure, detail] = describe(room, room.me, clock);
  dialog().dataset.contestPhase = phase;
  setText(part("title"), title);
  setText(part("figure"), figure);
  setText(part("detail"), detail);
  showPodium(part("podium"), room.podium.length ? podiumOf(room.podium, room.teams) : []);
  showTeam(room, room.me);
  part("points-rule").hidden = room.scoring !== "points";
  part("rules").hidden = phase !== "lobby";
  part("links").hidden = phase !== "final";
  part("not-me").hidden = phase !== "lobby" && phase !== "final";
  if (dialog().open) return;
  for (const other of findAll("dialog[open]")) /** @type {HTMLDialogElement} */ (other).close();
  dialog().showModal();
}

/** @param {Membership} room @param {Standing} me */
function showTeam(room, me) {
  const team = teamOf(room, me);
  part("team").hidden = !team;
  if (!team) return;
  const isRanked = room.is_final && team.score > 0 && !room.warm_up;
  const text = isRanked
    ? t("Your team, {team}, is {rank} of {total}.", {
        team: team.name,
        rank: ordinal(team.rank),
        total: room.teams.length,
      })
    : t("You play for {team}.", { team: team.name });
  if (part("team").textContent?.trim() !== text)
    part("team").replaceChildren(createTeamMark(team), " ", text);
}

/** With points, the bar is about this round. @param {Membership} room @param {Standing} me @param {RoomClock} clock */
function showBar({ members, scoring, warm_up }, me, clock) {
  const isRound = scoring === "points" || warm_up;
  const [rank, points] = isRound ? [me.round_rank, me.round_score] : [me.rank, me.score];
  find("#contest-bar").hidden = false;
  setText(part("nickname"), me.nickname);
  const place =
    rank && points ? t("{rank} of {total}", { rank: ordinal(rank), total: members }) : "";
  setText(part("rank"), warm_up ? t("Warm-up") : place);
  const score = formatNumber(points);
  if (part("score").textContent !== score) animate(part("score"), { scale: [1.25, 1] }, 250);
  setText(part("score"), score);
  const left = clock.secondsLeft;
  setText(part("clock"), formatTimeLeft(left));
  part("clock").classList.toggle("urgent", clock.phase === "running" && left <= LAST_SECONDS);
}

/**
 * Returns the dialog's title, its large figure, and the line under that.
 *
 * @param {Membership} room @param {Standing} me @param {RoomClock} clock
 */
function describe(room, me, clock) {
  const { round, warm_up } = room;
  if (clock.phase === "countdown")
    return [
      warm_up ? t("Warm-up: nothing counts") : t("Get ready"),
      String(clock.secondsToStart),
      "",
    ];
  if (clock.phase === "paused")
    return [t("Paused"), "", t("The clock stands still. Your game is safe.")];
  if (clock.phase === "bell") return [t("Time!"), "", t("Counting the last moves…")];
  if (clock.phase === "lobby") {
    // At a shared computer, the name tells the next pupil that it is still somebody else's.
    const { nickname } = me;
    const title =
      round > 1
        ? t("Round {round} is next, {nickname}", { round, nickname })
        : t("You’re in, {nickname}", { nickname });
    return [title, "", t("It is {game}. The host will start soon.", { game: pageData().title })];
  }
  if (warm_up) return [t("That was the warm-up"), "", t("The round that counts comes next.")];
  return me.score ? describeResult(room, me) : [t("Time!"), "", t("No score this time.")];
}

/** @param {Membership} room @param {Standing} me */
function describeResult({ members, round, lineup }, me) {
  const { rank, score, round_rank, round_points, tie_break, nickname } = me;
  const leads = lineup.length ? t("You lead!") : t("You win!");
  const head = [
    rank === 1 ? leads : t("Well played, {nickname}", { nickname }),
    t("{rank} of {total}", { rank: ordinal(rank), total: members }),
  ];
  if (round_points === null) {
    const total = formatScore(score, pageData().unit);
    const sum =
      round > 1 ? t("{score} in all.", { score: total }) : t("{score}.", { score: total });
    return [
      ...head,
      tie_break ? `${sum} ${t("Tie-break: {facts}.", { facts: describeTie(me) })}` : sum,
    ];
  }
  const earned = round_rank
    ? tn(
        "{rank} in this round earns {count} point.",
        "{rank} in this round earns {count} points.",
        round_points,
        { rank: ordinal(round_rank) },
      )
    : t("No score in this round.");
  return [...head, round > 1 ? `${earned} ${t("You have {score} in all.", { score })}` : earned];
}
