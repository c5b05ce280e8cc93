// Marks texts for gettext, like app/i18n.py. Only English exists so far.

/** @type {(message: string, params?: MessageParams) => string} */
export const _ = (message, params = {}) => message.replace(/\{(\w+)\}/g, (_match, name) => String(params[name]));

/** @type {(singular: string, plural: string, count: number, params?: MessageParams) => string} */
export const ngettext = (singular, plural, count, params) =>
  _(count === 1 ? singular : plural, { count: count.toLocaleString(), ...params });
