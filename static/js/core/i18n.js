// Translates, like app/i18n. The page holds its own language's messages.

export const { lang } = document.documentElement;
export const dateLang = navigator.languages.find((tag) => tag.startsWith(lang.slice(0, 2))) ?? lang;
const words = JSON.parse(document.getElementById("words")?.textContent ?? "{}");

const format = (message, params) => message.replace(/\{(\w+)\}/g, (_match, name) => params[name]);

/** @type {Gettext} */
export const _ = (message, ...[params]) => format(words[message] ?? message, params);

/** @type {Ngettext} */
export const ngettext = (singular, plural, count, ...[params]) =>
  format(
    words[singular]?.[new Intl.PluralRules(lang).select(count)] ?? (count === 1 ? singular : plural),
    Object.assign({ count: count.toLocaleString(lang) }, params),
  );
