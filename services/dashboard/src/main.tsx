import "./styles/base.css";
import "./styles/ui.css";

import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";

import { queries } from "./api/client";
import { App } from "./shell/App";
import { Locked } from "./shell/Locked";

createRoot(document.getElementById("root")!).render(
  <StrictMode>
    <QueryClientProvider client={queries}>
      <Locked>
        <App />
      </Locked>
    </QueryClientProvider>
  </StrictMode>,
);
