const KEY = "cookbook-preview-theme";
const { classList } = document.documentElement;

export function restoreTheme(): void {
  let dark = matchMedia("(prefers-color-scheme: dark)").matches;
  try {
    dark = (localStorage.getItem(KEY) ?? (dark && "dark")) === "dark";
  } catch {
    // Storage is blocked, so the system's choice holds.
  }
  classList.toggle("dark", dark);
}

function toggleTheme() {
  const dark = classList.toggle("dark");
  try {
    localStorage.setItem(KEY, dark ? "dark" : "light");
  } catch {
    // Storage is blocked, so the choice lasts until the next load.
  }
}

export const ThemeSwitch = () => (
  <button className="pv-button" aria-label="Switch between light and dark" onClick={toggleTheme}>
    <svg viewBox="0 0 20 20" aria-hidden>
      <circle cx="10" cy="10" r="7" />
      <path d="M10 3a7 7 0 0 1 0 14z" fill="currentColor" />
    </svg>
  </button>
);
