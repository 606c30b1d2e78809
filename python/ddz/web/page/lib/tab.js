// What belongs to one tab. It outlasts a reload where the browser allows that.

/** @param {string} name */
export function tabValue(name) {
  const key = `ddz ${location.pathname} ${name}`;
  /** @type {Record<string, string>} */
  let value = {};
  try {
    value = { ...JSON.parse(sessionStorage.getItem(key) ?? "{}") };
  } catch {}
  return {
    get: () => value,
    /** @param {Record<string, string>} next */
    set(next) {
      value = next;
      try {
        sessionStorage.setItem(key, JSON.stringify(next));
      } catch {}
    },
  };
}
