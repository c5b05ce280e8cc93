// Journal text that a closed tab left unsaved does not wait for the journal to be opened.
try {
  if (Object.keys(localStorage).some((key) => key.startsWith(`draft-${document.body.dataset.seat}-`))) {
    import("./unsaved.js");
  }
} catch {
  // Storage is blocked, so nothing was left.
}
