// Plays a sound from outside the Sound tab, for whoever is picked there.
import { readForm, submit } from "../core/commands.js";
import { byId } from "../core/page.js";

export const playSound = (sound) => submit(byId("play-sound"), { ...readForm(byId("play-sound")), sound });
