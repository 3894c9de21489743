/** One value in the browser's storage, which a privacy setting may forbid. */
export function stored(area: "localStorage" | "sessionStorage", name: string) {
  return {
    get(): string | null {
      try {
        return window[area].getItem(name);
      } catch {
        return null;
      }
    },
    set(value: string | null) {
      try {
        if (value === null) window[area].removeItem(name);
        else window[area].setItem(name, value);
      } catch {
        // The value then lasts until the page is closed.
      }
    },
  };
}
