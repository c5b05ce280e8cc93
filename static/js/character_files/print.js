// Makes a full sheet's type smaller until it fits one page.
const LARGEST = 10;
const SMALLEST = 6;
const paper = document.getElementById("paper");

function overflows() {
  const { height, minHeight } = getComputedStyle(paper);
  return parseFloat(height) > parseFloat(minHeight) + 1;
}

await document.fonts.load("600 1em Fraunces").catch(() => {});
for (let size = LARGEST; size >= SMALLEST && overflows(); size -= 0.25) {
  paper.classList.toggle("crowded", size < 9);
  paper.style.setProperty("--size", `${size}pt`);
}
document.getElementById("too-long").hidden = !overflows();
paper.style.setProperty("--zoom", String(Math.min(1, document.documentElement.clientWidth / paper.offsetWidth)));
paper.dataset.fitted = "";
document.getElementById("print").addEventListener("click", () => print());
