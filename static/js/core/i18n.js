// Marks texts for gettext, like app/i18n.py. Only English exists so far.

const format = (message, params) => message.replace(/\{(\w+)\}/g, (_match, name) => params[name]);

/** @type {Gettext} */
export const _ = (message, ...[params]) => format(message, params);

/** @type {Ngettext} */
export const ngettext = (singular, plural, count, ...[params]) =>
  format(count === 1 ? singular : plural, Object.assign({ count: count.toLocaleString() }, params));
