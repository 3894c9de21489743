import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Scale, X } from "lucide-react";

import { api, body } from "../../api/client";
import type { Schema } from "../../api/types";
import { counted } from "../../lib/format";
import { setParams, useParams } from "../../lib/params";
import { Card } from "../../ui/Card";
import { Empty } from "../../ui/Empty";
import { Loaded } from "../../ui/Loaded";
import { Pager } from "../../ui/Pager";
import { SearchBox } from "../../ui/SearchBox";
import { SpaceSelect } from "../../ui/SpaceSelect";
import { Handbooks } from "./Handbooks";
import { LanguageSelect, useLanguage } from "./LanguageSelect";
import { NormEntry } from "./NormEntry";

export function Norms() {
  const params = useParams();
  const language = useLanguage();
  const [q, space, handbook] = [
    params.get("q")?.trim(),
    params.get("space"),
    params.get("handbook"),
  ];
  const cursor = params.get("cursor") ?? undefined;
  const page = useQuery({
    queryKey: ["norms", q, space, handbook, cursor, language],
    queryFn: async (): Promise<Schema["NormPage"]> => {
      if (!q)
        return body(
          api.GET("/v1/norms", {
            params: { query: { space, handbook, cursor, language, limit: 50 } },
          }),
        );
      const { norms } = await body(
        api.GET("/v1/norms/search", { params: { query: { q, space, k: 20 } } }),
      );
      return { norms, total: norms.length, next_cursor: null };
    },
    placeholderData: keepPreviousData,
  });
  return (
    <>
      <div className="row">
        <SearchBox
          label="Describe a situation"
          value={params.get("q")}
          onChange={(next) =>
            setParams({ q: next, handbook: null, cursor: null }, { replace: true })
          }
        />
        <SpaceSelect
          none="General norms"
          value={space}
          onChange={(next) => setParams({ space: next, handbook: null, cursor: null })}
        />
        <LanguageSelect />
        {handbook && (
          <button
            title="Show all norms"
            onClick={() => setParams({ handbook: null, cursor: null })}
          >
            {handbook} <X />
          </button>
        )}
      </div>
      {!q && <Handbooks key={space} space={space} />}
      <Loaded query={page}>
        {({ norms, total, next_cursor }) => (
          <>
            <Card
              title={q ? "Norms that apply" : space ? `Norms of ${space}` : "General norms"}
              aside={counted(total, "norm")}
              flush
            >
              <ul className="entries" aria-busy={page.isPlaceholderData}>
                {norms.map((norm) => (
                  <NormEntry key={norm.id} norm={norm} />
                ))}
              </ul>
              {!norms.length && (
                <Empty icon={Scale} title={q ? "No norm applies" : "No norms here"}>
                  {q
                    ? "None is close enough to pass the threshold, so Actio would add nothing."
                    : "Upload a handbook to add some."}
                </Empty>
              )}
            </Card>
            <Pager next={next_cursor} />
          </>
        )}
      </Loaded>
    </>
  );
}
