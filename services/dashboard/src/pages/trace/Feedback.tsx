import { useMutation, useQuery } from "@tanstack/react-query";
import { ThumbsDown, ThumbsUp } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";

import { api, ApiError, body, queries } from "../../api/client";
import { address } from "../../lib/params";
import { Failure } from "../../ui/Failure";
import { Form } from "../../ui/Form";

async function receiptOf(trace_id: string) {
  try {
    return await body(api.GET("/v1/feedback/{trace_id}", { params: { path: { trace_id } } }));
  } catch (error) {
    if (error instanceof ApiError && error.status === 404) return null;
    throw error;
  }
}

export function Feedback({ traceId }: { traceId: string }) {
  const [correction, setCorrection] = useState<string | null>(null);
  const queryKey = ["feedback", traceId];
  const { data: receipt } = useQuery({
    queryKey,
    queryFn: () => receiptOf(traceId),
    refetchInterval: ({ state }) => !!state.data?.pending && 3000,
  });
  const give = useMutation({
    mutationFn: (rating: { score: number; correction?: string }) =>
      body(api.POST("/v1/feedback", { body: { trace_id: traceId, ...rating } })),
    onSuccess: (given) => {
      queries.setQueryData(queryKey, given);
      setCorrection(null);
    },
  });
  return (
    <>
      <div className="row">
        <button
          aria-pressed={receipt?.verdict === "good"}
          onClick={() => give.mutate({ score: 1 })}
        >
          <ThumbsUp /> Good
        </button>
        <button aria-pressed={receipt?.verdict === "bad"} onClick={() => setCorrection("")}>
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
      {correction !== null && (
        <Form
          onSubmit={() => give.mutate({ score: 0, correction: correction.trim() || undefined })}
        >
          <textarea
            aria-label="Correction"
            placeholder="The right answer, or what was wrong. SAGE draws lessons from it."
            autoFocus
            value={correction}
            onChange={(event) => setCorrection(event.target.value)}
          />
          <div className="row end">
            <button type="button" onClick={() => setCorrection(null)}>
              Cancel
            </button>
            <button className="primary" disabled={give.isPending}>
              Send feedback
            </button>
          </div>
        </Form>
      )}
      <Failure error={give.error} />
    </>
  );
}
