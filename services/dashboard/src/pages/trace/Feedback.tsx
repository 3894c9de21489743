import { useMutation, useQuery } from "@tanstack/react-query";
import { ThumbsDown, ThumbsUp } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";

import { api, ApiError, body, queries } from "../../api/client";
import { address } from "../../lib/params";
import { Question } from "../../ui/Confirm";
import { Failure } from "../../ui/Failure";
import { Form } from "../../ui/Form";
import { Prose } from "../../ui/Prose";

async function receiptOf(trace_id: string) {
  try {
    return await body(api.GET("/v1/feedback/{trace_id}", { params: { path: { trace_id } } }));
  } catch (error) {
    if (error instanceof ApiError && error.status === 404) return null;
    throw error;
  }
}

export function Feedback({ traceId }: { traceId: string }) {
  const [draft, setDraft] = useState<string | null>(null);
  const [asking, setAsking] = useState(false);
  const queryKey = ["feedback", traceId];
  const saved = useQuery({
    queryKey,
    queryFn: () => receiptOf(traceId),
    refetchInterval: ({ state }) => !!state.data?.pending && 3000,
  });
  const give = useMutation({
    mutationFn: (rating: { score: number; correction?: string }) =>
      body(api.POST("/v1/feedback", { body: { trace_id: traceId, ...rating } })),
    onSuccess: (given) => {
      queries.setQueryData(queryKey, given);
      setDraft(null);
    },
  });
  const receipt = saved.data;
  const correction = receipt?.correction ?? "";
  // New feedback replaces the old, so none is given until that is known.
  const isUnknown = receipt === undefined;
  return (
    <>
      <div className="row">
        <button
          aria-pressed={receipt?.verdict === "good"}
          disabled={isUnknown}
          onClick={() => (correction ? setAsking(true) : give.mutate({ score: 1 }))}
        >
          <ThumbsUp /> Good
        </button>
        <button
          aria-pressed={receipt?.verdict === "bad"}
          disabled={isUnknown}
          onClick={() => setDraft(draft ?? correction)}
        >
          <ThumbsDown /> Bad
        </button>
        <span className="small muted" role="status">
          {receipt &&
            `Feedback saved. ${receipt.pending ? "SAGE has yet to reflect on it." : receipt.outcome} `}
          {receipt?.lesson && (
            <Link href={address("/library/lessons", { lesson: receipt.lesson })}>
              See the lesson
            </Link>
          )}
        </span>
      </div>
      {correction && draft === null && (
        <div className="message">
          <span className="label">Correction</span>
          <Prose text={correction} />
        </div>
      )}
      {draft !== null && (
        <Form onSubmit={() => give.mutate({ score: 0, correction: draft.trim() || undefined })}>
          <textarea
            aria-label="Correction"
            placeholder="The right answer, or what was wrong. SAGE draws lessons from it."
            autoFocus
            required={!!correction}
            value={draft}
            onChange={(event) => setDraft(event.target.value)}
          />
          <div className="row end">
            <button type="button" onClick={() => setDraft(null)}>
              Cancel
            </button>
            <button className="primary" disabled={give.isPending}>
              Send feedback
            </button>
          </div>
        </Form>
      )}
      <Failure error={saved.error} retry={saved.refetch} />
      <Failure error={give.error} fields={{ correction: "A correction" }} />
      {asking && (
        <Question
          title="Replace the correction?"
          verb="Mark it good"
          action={() => give.mutateAsync({ score: 1 })}
          onClose={() => setAsking(false)}
        >
          The correction goes, and so does a lesson drawn from it, unless that was released or
          edited.
        </Question>
      )}
    </>
  );
}
