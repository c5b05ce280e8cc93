"""Pages that note when they paint the map, whatever the frames hold and however the picture reaches them."""

import json

from playwright.sync_api import Browser, Page

from bench.campaigns import Campaign

# `at` has the times at which the last frame of the map came (`frame`) and had been painted (`map`), and at which the
# screen was last painted with an image that had not been drawn before (`picture`), by way of other canvases or not.
WATCH = """
  window.at = {};
  window.decoding = 0;
  window.now = () => (performance.timeOrigin + performance.now()) / 1000;
  document.addEventListener("map", () => {
    at.frame = now();
    requestAnimationFrame(() => setTimeout(() => (at.map = now())));
  });
  const drawn = new WeakSet();
  let fresh = false;
  for (const { prototype } of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
    const { drawImage } = prototype;
    prototype.drawImage = function (image, ...place) {
      if (!image.getContext && !drawn.has(image)) drawn.add(image), (fresh = true);
      if (fresh && this.canvas.isConnected) (fresh = false), setTimeout(() => (at.picture = now()));
      drawImage.call(this, image, ...place);
    };
  }
  for (const [owner, name] of [[window, "createImageBitmap"], [HTMLImageElement.prototype, "decode"]]) {
    const decode = owner[name];
    owner[name] = function (...given) {
      decoding++;
      return decode.apply(this ?? window, given).finally(() => decoding--);
    };
  }
"""


def sit(
    browser: Browser, port: int, campaign: Campaign, seat: int, scale: int = 1, stored: dict[str, object] | None = None
) -> Page:
    """A seat's page at 1440 x 900, with the map open. `stored` is put in its sessionStorage first."""
    context = browser.new_context(viewport={"width": 1440, "height": 900}, device_scale_factor=scale)
    cookie, site = f"storytable_seat_{campaign.id}", f"http://127.0.0.1:{port}"
    context.add_cookies([{"name": cookie, "value": campaign.tokens[seat], "url": site}])
    items = json.dumps({key: json.dumps(value) for key, value in (stored or {}).items()})
    context.add_init_script(f"{{ Object.assign(sessionStorage, {items}); {WATCH} }}")
    page = context.new_page()
    page.goto(f"{site}/tables/{campaign.id}")
    page.wait_for_selector("#map-canvas canvas")
    return page
