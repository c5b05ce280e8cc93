// <face-portrait>, a portrait on a character's face. One rendering serves seats and displays, which fetch pictures
// from different addresses, so the browser completes the address. In a shadow root, the picture outlasts a morph.
import { create, isDisplay } from "../core/page.js";

const folder = `${isDisplay ? location.pathname : document.body.dataset.api}/characters`;

class FacePortrait extends HTMLElement {
  static observedAttributes = ["of"];

  attributeChangedCallback(_name, was, path) {
    if (path === was) return;
    const image = create("img", { alt: "", loading: "lazy", draggable: false, src: `${folder}/${path}` });
    // Until then, and if it never arrives, the initials show through.
    image.onload = () => image.part.add("loaded");
    image.onerror = () => image.remove();
    image.part.add("picture");
    (this.shadowRoot ?? this.attachShadow({ mode: "open" })).replaceChildren(image);
  }
}
customElements.define("face-portrait", FacePortrait);
