import { useMutation } from "@tanstack/react-query";
import { RotateCw } from "lucide-react";

import { api, body } from "../../api/client";
import type { Support, Trace } from "../../api/types";
import { SUPPORTS } from "../../lib/labels";
import { Failure } from "../../ui/Failure";
import { Prose } from "../../ui/Prose";
import { stepsOf } from "./steps";

const nameOf = ([only, ...others]: Support[]) =>
  only && !others.length ? SUPPORTS[only] : "any support";

export function Rerun({ trace }: { trace: Trace }) {
  const params = { path: { trace_id: trace.id } };
  const rerun = useMutation({
    mutationFn: (without: Support[]) =>
      body(api.POST("/v1/traces/{trace_id}/rerun", { params, body: { without } })),
  });
  if (!trace.supports.length) return null;
  const isRepaired = stepsOf(trace, "generate").some(({ purpose }) => purpose === "repair");
  const choices = trace.supports.map((support) => [support]);
  if (choices.length > 1) choices.push(trace.supports);
  return (
    <div className="stack rerun">
      <div className="row">
        <span className="legend small muted">
          <RotateCw /> Run again without
        </span>
        {choices.map((without) => (
          <button
            key={without.join()}
            aria-label={`Run again without ${nameOf(without)}`}
            disabled={rerun.isPending}
            onClick={() => rerun.mutate(without)}
          >
            {nameOf(without)}
          </button>
        ))}
      </div>
      <Failure error={rerun.error} />
      {(rerun.isPending || rerun.isSuccess) && (
        <div className="message rerun-reply" role="status">
          {rerun.data && isRepaired && (
            <>
              <span className="label">With every note, before the repair</span>
              <Prose text={rerun.data.original} />
              <p className="small muted">
                Compare with this. The reply that was sent is the check's repair of it.
              </p>
            </>
          )}
          <span className="label">Without {nameOf(rerun.variables)}</span>
          {rerun.data ? (
            <Prose text={rerun.data.reply || "The reply has no text."} />
          ) : (
            <span className="caret" />
          )}
          <p className="small muted">
            It is not checked or stored. Sampling alone can change a reply.
          </p>
        </div>
      )}
    </div>
  );
}
