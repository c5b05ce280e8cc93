// A double tap on Join would make two seats.
let submitted = 0;
document.addEventListener("submit", (event) => {
  if (Date.now() - submitted < 3000) event.preventDefault();
  else submitted = Date.now();
});
