import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { api, body } from "../../api/client";
import type { Schema } from "../../api/types";
import { Dialog } from "../../ui/Dialog";
import { Facts } from "../../ui/Facts";
import { Failure } from "../../ui/Failure";
import { Form } from "../../ui/Form";
import { Notice } from "../../ui/Notice";

interface Props {
  lesson: Schema["Lesson"];
  onClose: () => void;
}

export function LessonTryout({ lesson, onClose }: Props) {
  const [text, setText] = useState(lesson.example);
  const params = { path: { id: lesson.id! } };
  const { data, error, isPending, mutate } = useMutation({
    mutationFn: () => body(api.POST("/v1/lessons/{id}/try", { params, body: { text } })),
  });
  return (
    <Dialog title="Try the lesson" onClose={onClose}>
      <p dir="auto">{lesson.text}</p>
      <Form onSubmit={mutate}>
        <textarea
          aria-label="Request"
          placeholder="What a user might write"
          required
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
        <div className="row">
          <span className="small muted">With no system prompt or memory. Nothing is stored.</span>
          <button className="primary push" disabled={isPending}>
            {isPending ? "Asking…" : "Ask twice"}
          </button>
        </div>
      </Form>
      <Failure error={error} fields={{ text: "The request" }} />
      {data && (
        <>
          <Notice tone={data.recalled ? "good" : "warn"}>
            {data.recalled
              ? "A request like this gets the lesson while it is active."
              : "A request like this would not get the lesson. Make it the lesson's example."}
          </Notice>
          <Facts facts={{ "Without it": data.without, "With it": data.with_it }} />
        </>
      )}
    </Dialog>
  );
}
