import { Moon, Sun } from "lucide-react";
import { useState } from "react";

import { stored } from "../lib/stored";
import { IconButton } from "../ui/IconButton";

const chosen = stored("localStorage", "actio.theme");
const system = () => (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");

document.documentElement.style.colorScheme = chosen.get() ?? "";

export function ThemeButton() {
  const [theme, setTheme] = useState(() => chosen.get() ?? system());
  const other = theme === "dark" ? "light" : "dark";

  function change() {
    // To choose the system's own theme is to follow the system again.
    const override = other === system() ? null : other;
    chosen.set(override);
    document.documentElement.style.colorScheme = override ?? "";
    setTheme(other);
  }

  const icon = other === "dark" ? Moon : Sun;
  return <IconButton icon={icon} label={`Use the ${other} theme`} onClick={change} />;
}
