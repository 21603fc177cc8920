/// <reference types="vite/client" />
import "@mintlify/components/styles.css";
import { createRoot } from "react-dom/client";
import "./preview.css";
import { Shell } from "./Shell.tsx";
import { start, subscribe } from "./store.ts";
import { restoreTheme } from "./ThemeSwitch.tsx";

const root = createRoot(document.getElementById("root")!);
restoreTheme();
subscribe((state) => root.render(<Shell {...state} />));
await start();
