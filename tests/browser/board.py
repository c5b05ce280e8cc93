"""One person's map. They act on it with a mouse or with fingers, at points given in the scene's own pixels."""

from uuid import uuid4

from playwright.sync_api import expect

_ON_SCREEN = """([x, y]) => {
  const [stage] = Konva.stages;
  const { left, top } = stage.container().getBoundingClientRect();
  const point = stage.getAbsoluteTransform().point({ x, y });
  return [left + point.x, top + point.y];
}"""
_COLOUR = """([x, y]) => {
  const [stage] = Konva.stages;
  const [point, ratio] = [stage.getAbsoluteTransform().point({ x, y }), Konva.pixelRatio];
  if (Math.min(point.x, point.y, stage.width() - point.x, stage.height() - point.y) < 0) throw Error("Out of view");
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  for (const layer of stage.children.filter((each) => each.visible())) {
    context.drawImage(layer.getNativeCanvasElement(), point.x * ratio, point.y * ratio, 1, 1, 0, 0, 1, 1);
  }
  return [...context.getImageData(0, 0, 1, 1).data].slice(0, 3);
}"""
_PATIENCE = 150


class Board:
    def __init__(self, person):
        self.person, self.page = person, person.page
        self.map = self.page.locator("#map")
        expect(self.map).to_be_visible()
        self._fingers = person.context.new_cdp_session(self.page) if person.phone else None

    def button(self, name):
        return self.map.get_by_role("button", name=name, exact=True)

    def field(self, label):
        return self.map.get_by_label(label, exact=True).filter(visible=True)

    def tool(self, name):
        """A small screen keeps some tools, and zooming, under More."""
        expect(self.button("Move")).to_be_visible()
        if not self.button(name).is_visible() and self.button("More tools").is_visible():
            self.button("More tools").click()
        return self.button(name)

    def more(self):
        """Opens the rest of the selection's card."""
        if self.button("More for the selection").get_attribute("aria-expanded") != "true":
            self.button("More for the selection").click()

    def use(self, tool, *modes):
        if self.tool(tool).get_attribute("aria-pressed") != "true":
            self.button(tool).click()
        for mode in modes:
            self.map.get_by_role("radio", name=mode, exact=True).check()

    def on_screen(self, point):
        return self.page.evaluate(_ON_SCREEN, list(point))

    def is_covered(self, point):
        script = "([x, y]) => document.elementFromPoint(x, y)?.id !== 'map-surface'"
        return self.page.evaluate(script, self.on_screen(point))

    def _touch(self, kind, *places):
        points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(places)]
        self._fingers.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    def _go(self, place):
        self._touch("Move", place) if self._fingers else self.page.mouse.move(*place)

    def press(self, *way):
        """Put the pointer down at the first point and take it through the rest."""
        first, *rest = [self.on_screen(point) for point in way]
        if self._fingers:
            self._touch("Start", first)
        else:
            self._go(first)
            self.page.mouse.down()
        for place in rest:
            self._go(place)

    def press_on(self, point):
        self._go(self.on_screen(point))

    def lift(self):
        self._touch("End") if self._fingers else self.page.mouse.up()

    def drag(self, *way):
        self.press(*way)
        self.lift()

    def tap(self, *points):
        for point in points:
            (self.page.touchscreen.tap if self._fingers else self.page.mouse.click)(*self.on_screen(point))

    def pinch(self, point, before, after):
        """Two fingers on either side of a point, so far apart on the screen."""
        x, y = self.on_screen(point)
        for kind, gap in (("Start", before), ("Move", (before + after) / 2), ("Move", after)):
            self._touch(kind, (x - gap / 2, y), (x + gap / 2, y))
        self._touch("End")

    @property
    def zoom(self):
        return self.page.evaluate("Konva.stages[0].scaleX()")

    def token(self, name):
        """What a screen reader is told of it."""
        return self.map.get_by_role("list", name="Tokens").get_by_role("listitem").filter(has_text=f"{name},")

    def drawn_at(self, character):
        script = "(id) => Konva.stages[0].findOne((node) => node.id() === id)?.position()"
        point = self.page.evaluate(script, character)
        return point and (round(point["x"]), round(point["y"]))

    def words(self):
        """The labels, and what rulers, drags and pings say."""
        return " | ".join(self.page.evaluate("Konva.stages[0].find('Text').map((node) => node.text())"))

    def colour(self, point):
        return tuple(self.page.evaluate(_COLOUR, list(point)))

    def records(self, kind):
        script = """async (kind) => {
          const main = document.querySelector("script[type=module]").src;
          const records = await import(new URL("maps/records.js", main));
          return kind === "scene" ? records.scene : [...records[kind].values()];
        }"""
        return self.page.evaluate(script, kind)

    def until(self, read, holds):
        """A canvas has no elements to expect anything of."""
        for _ in range(_PATIENCE):
            if holds(value := read()):
                return value
            self.page.wait_for_timeout(100)
        raise AssertionError(f"{self.person.name}'s map still has {value!r}")

    def draws(self, character, point):
        self.until(lambda: self.drawn_at(character), lambda at: at == point)

    def says(self, text):
        self.until(self.words, lambda words: text in words)

    def shows(self, point, looks):
        self.until(lambda: self.colour(point), lambda colour: looks(*colour))

    def has(self, count, kind):
        return self.until(lambda: self.records(kind), lambda records: len(records) == count)


def send(person, kind, **fields):
    """Arrange something through the API, as this person."""
    script = """async (command) => {
      const headers = { "content-type": "application/json" };
      const request = { method: "POST", headers, body: JSON.stringify(command) };
      const response = await fetch(`${document.body.dataset.api}/commands`, request);
      return [response.status, await response.json()];
    }"""
    status, answer = person.page.evaluate(script, {"id": uuid4().hex, "type": kind, **fields})
    assert status == 200, answer
    return answer
