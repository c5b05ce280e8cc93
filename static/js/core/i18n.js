// The page holds its own language's messages.
const page = document.documentElement;
/** With the browser's region, if it has the same language. */
export const lang = navigator.languages.find((tag) => tag.startsWith(page.lang)) ?? page.lang;
const words = JSON.parse(page.querySelector("#words")?.textContent ?? "{}");

const format = (message, params) => message.replace(/\{(\w+)\}/g, (_match, name) => params[name]);

/** @type {Gettext} */
export const _ = (message, ...[params]) => format(words[message] ?? message, params);

/** @type {Ngettext} */
export const ngettext = (singular, plural, count, ...[params]) =>
  format(
    words[singular]?.[new Intl.PluralRules(lang).select(count)] ?? (count === 1 ? singular : plural),
    Object.assign({ count: count.toLocaleString(lang) }, params),
  );
