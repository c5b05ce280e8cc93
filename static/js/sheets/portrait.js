// Uploading a character's portrait.
import { _ } from "../core/i18n.js";
import { dismiss, toast } from "../core/page.js";

export async function uploadPortrait(input) {
  const { character } = input.closest("[data-character]").dataset;
  const body = new FormData();
  body.append("file", input.files[0]);
  input.value = "";
  toast(_("Sending the picture…"), { key: "portrait", kind: "note", actions: [] });
  const url = `${document.body.dataset.api}/characters/${character}/portrait`;
  const response = await fetch(url, { method: "POST", body }).catch(() => null);
  if (response?.ok) return dismiss("portrait");
  const refusal = await response?.json().catch(() => null);
  const message = refusal?.detail ?? _("The picture did not arrive. It may be too large, or the line may be down.");
  toast(message, { key: "portrait" });
}
