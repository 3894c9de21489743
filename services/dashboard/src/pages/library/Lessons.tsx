import { useQuery } from "@tanstack/react-query";
import { GraduationCap, Plus, X } from "lucide-react";
import { useState } from "react";

import { api, body } from "../../api/client";
import { REFRESH_MS } from "../../api/hooks";
import type { Schema } from "../../api/types";
import { counted } from "../../lib/format";
import { setParams, useParams } from "../../lib/params";
import { Card } from "../../ui/Card";
import { Empty } from "../../ui/Empty";
import { Loaded } from "../../ui/Loaded";
import { Pager } from "../../ui/Pager";
import { Select } from "../../ui/Select";
import { SpaceSelect } from "../../ui/SpaceSelect";
import { LessonEditor } from "./LessonEditor";
import { LESSON_STATUSES, LessonEntry } from "./LessonEntry";

export function Lessons() {
  const params = useParams();
  const [adding, setAdding] = useState(false);
  const id = params.get("lesson");
  const query = {
    space: params.get("space"),
    status: params.get("status") as Schema["Lesson"]["status"] | null,
    cursor: params.get("cursor") ?? undefined,
  };
  const page = useQuery({
    queryKey: ["lessons", id, query],
    queryFn: async (): Promise<Schema["LessonPage"]> => {
      if (!id) return body(api.GET("/v1/lessons", { params: { query } }));
      const lesson = await body(api.GET("/v1/lessons/{id}", { params: { path: { id } } }));
      return { lessons: [lesson], total: 1, next_cursor: null };
    },
    refetchInterval: REFRESH_MS,
  });
  const filter = (name: string) => (value: string) =>
    setParams({ [name]: value, cursor: null, lesson: null });
  return (
    <>
      <div className="row">
        <SpaceSelect none="Any space" value={query.space} onChange={filter("space")} />
        <Select
          label="Status"
          none="Any status"
          value={query.status}
          options={Object.entries(LESSON_STATUSES)}
          onChange={filter("status")}
        />
        {id && (
          <button title="Show all lessons" onClick={() => setParams({ lesson: null })}>
            Only this lesson <X />
          </button>
        )}
        <button className="primary push" onClick={() => setAdding(true)}>
          <Plus /> New lesson
        </button>
      </div>
      <Loaded query={page}>
        {({ lessons, total, next_cursor }) => (
          <>
            <Card title="Lessons" aside={counted(total, "lesson")} flush>
              <ul className="entries">
                {lessons.map((lesson) => (
                  <LessonEntry key={lesson.id} lesson={lesson} />
                ))}
              </ul>
              {!lessons.length && (
                <Empty icon={GraduationCap} title="No lessons here">
                  Correct a reply on its trace, and SAGE draws a lesson from it. The lesson is on
                  trial until a replay shows that it helps.
                </Empty>
              )}
            </Card>
            <Pager next={next_cursor} />
          </>
        )}
      </Loaded>
      {adding && <LessonEditor space={query.space} onClose={() => setAdding(false)} />}
    </>
  );
}
