import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";

import { api } from "../api/client";
import { useKey } from "../api/key";
import { Failure } from "../ui/Failure";
import { KeyPrompt } from "./KeyPrompt";

/** Draws nothing until the gateway has taken the key, and locks again if it is revoked. */
export function Locked({ children }: { children: ReactNode }) {
  const { refused } = useKey();
  return refused ? <KeyPrompt /> : <Checked>{children}</Checked>;
}

function Checked({ children }: { children: ReactNode }) {
  const check = useQuery({
    queryKey: ["key"],
    // It needs an operator's key, and neither the store nor the upstream.
    queryFn: () => api.GET("/v1/skills").then(() => true),
    refetchInterval: 30_000,
  });
  if (check.data) return children;
  return (
    <main className="key-prompt">
      <Failure error={check.error} retry={check.refetch} />
    </main>
  );
}
