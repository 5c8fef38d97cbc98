"""Simulated devices behind the Gamepad API. As in browsers, one appears at its first input."""

DEVICES = """
window.devices = [];
navigator.getGamepads = () => Array.from({ length: 4 }, (_, index) => {
  const device = devices[index];
  if (!device?.seen) return null;
  const buttons = Array.from({ length: 16 }, (_, at) => ({ pressed: device.down.includes(at) }));
  return { id: device.id, mapping: device.mapping, index, connected: true, axes: [...device.axes], buttons };
});
"""
HAT_REST = 3.29
CROSS = {"up": 12, "left": 14, "down": 13, "right": 15}
STICK = {
    "stick-up": (1, -0.9),
    "stick-left": (0, -0.9),
    "stick-down": (1, 0.9),
    "stick-right": (0, 0.9),
}
BUTTONS = {"a": 0, "b": 1, "x": 2, "y": 3, "l": 4, "r": 5, "select": 8, "start": 9}
# Each kind's axes at rest, and for each arrow a button or an (axis, value).
KINDS = {
    "buttons": ([0.004, 0.004], {"up": 2, "left": 0, "down": 1, "right": 3}),
    "axes": ([0.004, 0.004, -1], {"up": (1, -1), "left": (0, -1), "down": (1, 1), "right": (0, 1)}),
    "hat": (
        [0, HAT_REST],
        {"up": (1, -1), "left": (1, 0.714), "down": (1, 0.143), "right": (1, -0.429)},
    ),
    "standard": ([0, 0], CROSS | STICK | BUTTONS),
}


class Mat:
    def __init__(self, page, slot, kind, name="USB Dance Mat"):
        self.page, self.slot = page, slot
        self.rest, self.arrows = KINDS[kind]
        self.device = {
            "id": name,
            "mapping": "standard" if kind == "standard" else "",
            "seen": True,
        }

    def _state(self, arrows):
        axes, down = list(self.rest), []
        for signal in (self.arrows[arrow] for arrow in arrows):
            if isinstance(signal, int):
                down.append(signal)
            else:
                axes[signal[0]] = signal[1]
        return self.device | {"axes": axes, "down": down}

    def perform(self, *moments):
        """Goes through states. Each is the arrows that are down, and for how many polls."""
        self.page.evaluate(
            """async ([slot, moments]) => {
              for (const [state, readings] of moments) {
                devices[slot] = state;
                for (let count = 0; count < readings; count++) await new Promise((done) => setTimeout(done, 8));
              }
            }""",
            [self.slot, [(self._state(arrows), readings) for arrows, readings in moments]],
        )

    def step(self, *arrows):
        for arrow in arrows:
            self.perform(([arrow], 14), ([], 14))

    def unplug(self):
        self.page.evaluate("(slot) => { devices[slot] = null; }", self.slot)


def plug_in_gamepad(visitor, path):
    """Opens a page, and returns a standard gamepad once the page reads it."""
    visitor.context.add_init_script(DEVICES)
    gamepad = Mat(visitor.open(path).page, 0, "standard", "Xbox Wireless Controller")
    wake(visitor, gamepad)
    return gamepad


def wake(visitor, gamepad):
    gamepad.perform(([], 1))
    visitor.page.evaluate("dispatchEvent(new Event('gamepadconnected'))")
    visitor("html.with-gamepad").wait_for()
