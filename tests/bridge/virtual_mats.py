"""SDL's virtual joysticks. They exist in one process only.

As a program, this is the bridge with virtual mats that obey lines on its standard input.
"""

import sys
import threading
import time
import warnings

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # It announces where it found its library.
    import sdl2

from hardware_bridge.cli import main

BUTTONS = {"up": 2, "left": 0, "down": 1, "right": 3}
D_PAD = {"up": 11, "down": 12, "left": 13, "right": 14}
GAMEPAD = D_PAD | {"a": 0, "b": 1, "select": 4, "start": 6}
STICK = {"stick-left": (0, -1), "stick-right": (0, 1), "stick-up": (1, -1), "stick-down": (1, 1)}
HAT = {"up": 1, "right": 2, "down": 4, "left": 8}


class VirtualMat:
    """`kind` is `buttons`, `hat`, `axes` or `gamepad`. All but gamepads are of one model."""

    def __init__(self, kind):
        self.kind = kind
        is_gamepad = kind == "gamepad"
        device_type = (
            sdl2.SDL_JOYSTICK_TYPE_GAMECONTROLLER
            if is_gamepad
            else sdl2.SDL_JOYSTICK_TYPE_DANCE_PAD
        )
        sdl2.SDL_LockJoysticks()
        self._joystick = sdl2.SDL_JoystickOpen(
            sdl2.SDL_JoystickAttachVirtual(device_type, 2, 15, 1)
        )
        sdl2.SDL_UnlockJoysticks()
        assert self._joystick, sdl2.SDL_GetError()

    def stand_on(self, *arrows):
        if self.kind == "hat":
            sdl2.SDL_JoystickSetVirtualHat(self._joystick, 0, sum(HAT[arrow] for arrow in arrows))
        elif self.kind == "axes":
            for axis, (low, high) in enumerate([("left", "right"), ("up", "down")]):
                value = 32767 * ((high in arrows) - (low in arrows))
                sdl2.SDL_JoystickSetVirtualAxis(self._joystick, axis, value)
        else:
            for arrow, button in (GAMEPAD if self.kind == "gamepad" else BUTTONS).items():
                sdl2.SDL_JoystickSetVirtualButton(self._joystick, button, arrow in arrows)
            pushed = dict(STICK[arrow] for arrow in arrows if arrow in STICK)
            for axis in (0, 1):
                sdl2.SDL_JoystickSetVirtualAxis(self._joystick, axis, 30_000 * pushed.get(axis, 0))

    def unplug(self):
        numbers = [
            sdl2.SDL_JoystickGetDeviceInstanceID(at) for at in range(sdl2.SDL_NumJoysticks())
        ]
        sdl2.SDL_JoystickDetachVirtual(numbers.index(sdl2.SDL_JoystickInstanceID(self._joystick)))
        sdl2.SDL_JoystickClose(self._joystick)


def obey(lines):
    """A line is a kind of mat and the arrows to step on. A mat is plugged in when first named."""
    mats = {}
    for kind, *arrows in map(str.split, lines):
        if kind not in mats:
            mats[kind] = VirtualMat(kind)
        for arrow in arrows:
            for standing_on in ([arrow], []):
                mats[kind].stand_on(*standing_on)
                time.sleep(0.25)


if __name__ == "__main__":
    # Unbuffered, since a thread that waits in sys.stdin's buffer upsets Python's exit.
    threading.Thread(
        target=obey, args=(map(bytes.decode, sys.stdin.buffer.raw),), daemon=True
    ).start()
    sys.exit(main())
