"""Reads the joysticks that are plugged in, through SDL."""

import ctypes
import warnings
from dataclasses import replace
from typing import Any, NamedTuple, Self

from hardware_bridge.config.errors import SettingsError
from hardware_bridge.mats.inputs import DIRECTIONS, Reading

AXIS_RANGE = 32_768
GUID_BYTES = 33
# The site's names for a gamepad's buttons, and SDL's.
D_PAD = {direction: f"DPAD_{direction.upper()}" for direction in DIRECTIONS}
BUTTONS = {name: name.upper() for name in ("a", "b", "x", "y", "start")} | {
    "l": "LEFTSHOULDER",
    "r": "RIGHTSHOULDER",
    "select": "BACK",
}


class OpenDevice(NamedTuple):
    joystick: Any
    gamepad: Any
    model: str
    name: str


class Joysticks:
    """Use it in a `with` block, on the main thread."""

    def __init__(self) -> None:
        self._sdl = _import_sdl()
        self._devices: dict[int, OpenDevice] = {}

    def __enter__(self) -> Self:
        sdl = self._sdl
        sdl.SDL_SetHint(b"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", b"1")  # There is no window.
        sdl.SDL_SetHint(b"SDL_NO_SIGNAL_HANDLERS", b"1")
        # A is the lowest button on every make, as in a browser.
        sdl.SDL_SetHint(b"SDL_GAMECONTROLLER_USE_BUTTON_LABELS", b"0")
        if sdl.SDL_Init(sdl.SDL_INIT_GAMECONTROLLER) < 0:
            raise SettingsError(f"SDL cannot read joysticks here: {sdl.SDL_GetError().decode()}.")
        return self

    def __exit__(self, *_: object) -> None:
        self._sdl.SDL_Quit()

    def read(self) -> list[Reading]:
        """Returns every device's state, in the order in which they were found."""
        sdl = self._sdl
        sdl.SDL_PumpEvents()
        sdl.SDL_FlushEvents(sdl.SDL_FIRSTEVENT, sdl.SDL_LASTEVENT)
        for number, device in list(self._devices.items()):
            if not sdl.SDL_JoystickGetAttached(device.joystick):
                self._close(self._devices.pop(number))
        for index in range(sdl.SDL_NumJoysticks()):
            if sdl.SDL_JoystickGetDeviceInstanceID(index) not in self._devices:
                self._open(index)
        return [self._read_device(number, device) for number, device in self._devices.items()]

    def _open(self, index: int) -> None:
        sdl = self._sdl
        if not (joystick := sdl.SDL_JoystickOpen(index)):
            return
        guid = ctypes.create_string_buffer(GUID_BYTES)
        sdl.SDL_JoystickGetGUIDString(sdl.SDL_JoystickGetGUID(joystick), guid, GUID_BYTES)
        name = (sdl.SDL_JoystickName(joystick) or b"A joystick").decode(errors="replace")
        gamepad = sdl.SDL_GameControllerOpen(index) if sdl.SDL_IsGameController(index) else None
        device = OpenDevice(joystick, gamepad, guid.value.decode(), name)
        self._devices[sdl.SDL_JoystickInstanceID(joystick)] = device

    def _close(self, device: OpenDevice) -> None:
        if device.gamepad:
            self._sdl.SDL_GameControllerClose(device.gamepad)
        self._sdl.SDL_JoystickClose(device.joystick)

    def _read_device(self, number: int, device: OpenDevice) -> Reading:
        sdl = self._sdl

        def read_all(count: Any, read: Any) -> list[int]:
            return [read(device.joystick, at) for at in range(count(device.joystick))]

        buttons = read_all(sdl.SDL_JoystickNumButtons, sdl.SDL_JoystickGetButton)
        hats = read_all(sdl.SDL_JoystickNumHats, sdl.SDL_JoystickGetHat)
        axes = read_all(sdl.SDL_JoystickNumAxes, sdl.SDL_JoystickGetAxis)
        reading = Reading(
            number,
            device.model,
            device.name,
            tuple(map(bool, buttons)),
            tuple(hats),
            tuple(value / AXIS_RANGE for value in axes),
        )
        return self._add_gamepad(reading, device.gamepad) if device.gamepad else reading

    def _add_gamepad(self, reading: Reading, gamepad: Any) -> Reading:
        sdl = self._sdl

        def pressed_among(buttons: dict[str, str]) -> frozenset[str]:
            return frozenset(
                name
                for name, button in buttons.items()
                if sdl.SDL_GameControllerGetButton(
                    gamepad, getattr(sdl, f"SDL_CONTROLLER_BUTTON_{button}")
                )
            )

        axes = (sdl.SDL_CONTROLLER_AXIS_LEFTX, sdl.SDL_CONTROLLER_AXIS_LEFTY)
        x, y = (sdl.SDL_GameControllerGetAxis(gamepad, axis) / AXIS_RANGE for axis in axes)
        return replace(
            reading, d_pad=pressed_among(D_PAD), named_buttons=pressed_among(BUTTONS), stick=(x, y)
        )


def _import_sdl() -> Any:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # It announces where it found its library.
            import sdl2
    except ImportError as error:
        raise SettingsError(
            f"Mats need SDL, from the extra `mats`: pip install pysdl2 pysdl2-dll ({error})."
        ) from error
    return sdl2
