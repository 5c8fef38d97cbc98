"""Plays the mats' steps through the API, as the wall's page does, and sends gamepads' buttons."""

import math
import secrets
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path
from queue import Full, Queue
from typing import NamedTuple, NoReturn

from hardware_bridge.client.api import ApiClient, Document, Refusal, Unreachable
from hardware_bridge.client.site import wall_path
from hardware_bridge.fault_log import FaultLog
from hardware_bridge.frames.schedule import clock
from hardware_bridge.mats.inputs import DIRECTIONS

GAME = "blinks"
MAX_WAITING_STEPS = 200
# Whoever stepped longer ago than this, while the site was down, may have walked on.
SEAT_REQUEST_SECONDS = 3.0


class Step(NamedTuple):
    side: int
    direction: str
    at: float
    is_gamepad: bool = False
    """If so, `direction` may be any of its buttons."""


class MatPlayer:
    """Asks the site only when somebody steps, and sends the steps one at a time, in order."""

    def __init__(self, server: str, wall: str, key: str, mats_file: Path) -> None:
        self._api = ApiClient(server, Path(f"{mats_file}.cookies"))
        self._wall = wall
        self._key = key
        self._with_key = {"Authorization": f"Bearer {key}"}
        self._steps: Queue[Step] = Queue(MAX_WAITING_STEPS)
        self._faults = FaultLog()
        self._play: Document | None = None
        """The last copy of the match in which the mats have a seat."""
        self._dealt_at = math.inf
        self._crossed_file = Path(f"{mats_file}.crossed")
        self._is_crossed = self._crossed_file.exists()
        """Whether the mats' one seat was taken from the opposite side, as with a single mat. An
        empty file keeps that through a restart."""

    def add_step(self, side: int, direction: str, is_gamepad: bool = False) -> None:
        """Queues a step. It never waits, so that the mats are polled evenly."""
        with suppress(Full):
            self._steps.put_nowait(Step(side, direction, clock(), is_gamepad))

    def run(self) -> NoReturn:
        try:
            with suppress(Unreachable):
                self._fetch_status()  # A wrong key shows now, and not at the first step.
        except Refusal as refusal:
            self._report(refusal)
        while True:
            self.play_step(self._steps.get())

    def play_step(self, step: Step) -> None:
        """Makes a move, takes a free seat or calls the house. A side with no seat does nothing."""
        try:
            if self._try_move(step) or (step.is_gamepad and not self._press(step)):
                return
            wall = self._fetch_status()
            self._load_play(wall)
            if not self._try_move(step) and clock() - step.at < SEAT_REQUEST_SECONDS:
                self._change_seats(step, wall)
        except Refusal as refusal:
            self._report(refusal)
        except Unreachable:
            # The steps that have waited meanwhile are as stale as this one.
            while not self._steps.empty():
                self._steps.get()

    def _press(self, step: Step) -> bool:
        """Lets the site act on a gamepad's button. Returns whether it is a step in the duel."""
        if clock() - step.at >= SEAT_REQUEST_SECONDS:
            return False
        path, body = f"{wall_path(self._wall)}/buttons", {"button": step.direction}
        answer = self._api.request("POST", path, body, self._with_key, is_repeatable=False)
        if step.direction in DIRECTIONS and not answer["is_step"]:
            self._set_play(None)  # No duel is on.
        return bool(answer["is_step"])

    def _seat_of(self, side: int) -> int:
        return 3 - side if self._is_crossed else side

    def _set_crossed(self, is_crossed: bool) -> None:
        if is_crossed == self._is_crossed:
            return
        self._is_crossed = is_crossed
        with suppress(OSError):  # The same fault is logged for the cookie beside it.
            if is_crossed:
                self._crossed_file.touch()
            else:
                self._crossed_file.unlink()

    def _elapsed_ms(self, step: Step) -> float:
        """Returns the step's time since the deal. It is never ahead of the server."""
        return (step.at - self._dealt_at) * 1000

    def _try_move(self, step: Step) -> bool:
        """Sends the step if it counts by the last copy of the match. Returns whether it did."""
        play, seat = self._play, self._seat_of(step.side)
        if play is None or seat not in play["seats"] or step.direction not in DIRECTIONS:
            return False
        view = play["view"]
        is_open = view["phase"] == "playing" and self._elapsed_ms(step) >= view["opens_at_ms"]
        if not is_open or view["tries"][seat - 1] != "going":
            return False
        body = {
            "seat": seat,
            "turn": play["turns"][seat - 1],
            "attempt": view["attempt"],
            "moves": [{"step": step.direction}],
        }
        try:
            self._set_play(self._api.request("POST", f"/plays/{play['id']}/moves", body))
        except Refusal as refusal:
            if refusal.status == HTTPStatus.TOO_MANY_REQUESTS:
                raise
            return False  # The copy was out of date.
        return True

    def _fetch_status(self) -> Document:
        return self._api.request("GET", wall_path(self._wall), headers=self._with_key)

    def _load_play(self, wall: Document) -> None:
        play = None
        if wall["game"] == GAME:
            try:
                play = self._api.request("GET", f"/plays/{wall['play']}")
            except Refusal as refusal:
                # Either says that the seats are others'. A members' site gives the second.
                if refusal.status not in (HTTPStatus.NOT_FOUND, HTTPStatus.UNAUTHORIZED):
                    raise
        self._set_play(play)

    def _set_play(self, play: Document | None) -> None:
        if play:
            # The earliest estimate has the least network delay in it.
            earlier = self._dealt_at if self._play and self._play["id"] == play["id"] else math.inf
            self._dealt_at = min(earlier, clock() - play["view"]["now_ms"] / 1000)
        if not play or len(play["seats"]) != 1:
            self._set_crossed(False)
        self._play = play

    def _change_seats(self, step: Step, wall: Document) -> None:
        play = self._play
        if play and self._seat_of(step.side) in play["seats"]:
            offer_ms = play["view"]["house_offer_at_ms"]
            if offer_ms is None or self._elapsed_ms(step) < offer_ms:
                return
            self._set_play(self._api.request("POST", f"/plays/{play['id']}/house"))
        elif not wall["play"]:
            self._start_match(step.side)
        elif open_seats := wall["open_seats"]:
            seat = step.side if step.side in open_seats else open_seats[0]
            taken = self._sit(wall["play"], seat)
            self._set_crossed(seat != step.side)
            self._set_play(taken)
        else:
            return
        self._faults.resolve(f"The mats play on wall {self._wall}.")

    def _start_match(self, side: int) -> None:
        body = {"game": GAME, "wall": self._key, "wait": True, "interrupt": False}
        play = self._api.request("POST", "/plays", body, {"Idempotency-Key": secrets.token_hex(16)})
        if side == 2:
            self._sit(play["id"], 2)
            play = self._api.request("DELETE", f"/plays/{play['id']}/seats/1")
        self._set_play(play)

    def _sit(self, play_id: str, seat: int) -> Document:
        body = {"invite": self._key, "seat": seat}
        return self._api.request("POST", f"/plays/{play_id}/seats", body)

    def _report(self, refusal: Refusal) -> None:
        if refusal.code == "too_many_plays":
            self._api.forget_guest()  # A wall outlives a guest's allowance of games.
        elif refusal.code not in (
            "no_free_seat",
            "play_ended",
            "wall_busy",
        ):  # A phone was quicker.
            self._faults.report(str(refusal), f"The mats cannot play: {refusal}")
