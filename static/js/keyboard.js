// An on-screen keyboard must hide neither the field nor the X-Card. Safari slides the page under it
// and does not resize it, so the table is fitted to what is left in sight.
const CRAMPED = 560;

function fit() {
  const { height, offsetTop, scale } = visualViewport;
  const covered = scale < 1.01 && height < document.documentElement.clientHeight - 1;
  const typing = document.activeElement.matches("textarea, input:not([type=checkbox], [type=radio])");
  document.body.style.setProperty("--visible", covered ? `${height}px` : "");
  document.body.style.setProperty("--scrolled", covered ? `${offsetTop}px` : "");
  document.body.toggleAttribute("data-keyboard", typing && height * scale < CRAMPED && matchMedia("(pointer: coarse)").matches);
  if (typing && scale < 1.01) document.activeElement.scrollIntoView({ block: "nearest" });
}

visualViewport.addEventListener("resize", fit);
visualViewport.addEventListener("scroll", fit);
