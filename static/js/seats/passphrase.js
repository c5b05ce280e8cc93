// Setting or removing the seat's passphrase. It is posted, since the outbox would keep it in the browser's storage.
import { postJson } from "../core/connection.js";
import { _ } from "../core/i18n.js";
import { on, toast } from "../core/page.js";

on("submit", '[data-needs="seats/passphrase"]', async (form, event) => {
  event.preventDefault();
  const passphrase = form.querySelector("[type=password]")?.value ?? null;
  const response = await postJson(`${document.body.dataset.api}/passphrase`, { passphrase }).catch(() => null);
  if (response?.ok) {
    form.reset();
    toast(passphrase === null ? _("Your passphrase is removed.") : _("Your passphrase is set."), { kind: "note" });
  } else {
    const refusal = await response?.json().catch(() => null);
    toast(refusal?.detail ?? _("The server did not answer. Try again."), { near: form });
  }
});
