// Light or dark, and the size of the text. The browser remembers both.

import { byId } from "./dom.js";

export function setUpAppearance(onResize) {
  const { style } = document.documentElement;
  const size = () => Number(localStorage.getItem("size") ?? 15);
  const apply = () => {
    style.colorScheme = localStorage.getItem("theme") ?? "";
    style.fontSize = `${size()}px`;
    onResize();
  };
  const set = (name, value) => {
    localStorage.setItem(name, value);
    apply();
  };
  byId("smaller").onclick = () => set("size", Math.max(11, size() - 2));
  byId("larger").onclick = () => set("size", Math.min(31, size() + 2));
  byId("theme").onclick = () => {
    const dark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    set("theme", dark ? "light" : "dark");
  };
  apply();
}
