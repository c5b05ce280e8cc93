// Links to copy, among them the ones that the server tells only once.
import { _ } from "../core/i18n.js";
import { byId, create, listen, on, toast } from "../core/page.js";

// Not navigator.clipboard, which plain HTTP lacks.
function copy(input) {
  input.select();
  if (document.execCommand("copy")) toast(_("Copied."), { kind: "note", near: input });
}
on("click", "[data-copy]", (button) => copy(byId(button.dataset.copy)));

function showNewLink(ariaLabel, advice, path, token) {
  if (!token) return toast(_("The new link was lost with the connection. Make another."));
  const value = byId("invite-link").value.replace(/\/join\/[^/]*$/, `/${path}/${token}`);
  const link = create("input", { value, ariaLabel, readOnly: true, onclick: () => copy(link) });
  toast([`${advice} ${_("It is shown only now; tap it to copy.")}`, link], { kind: "note", actions: [[_("Done")]] });
}

listen("done:reissue_link", ({ reply, element }) => {
  const { name } = element.dataset;
  showNewLink(_("New personal link"), _("Send this to {name}.", { name }), "seat", reply.token);
});
listen("done:add_display", ({ reply }) => {
  showNewLink(_("Display link"), _("Open this on the TV or in the stream."), "display", reply.token);
});
