import { useQuery } from "@tanstack/react-query";
import { LockOpen } from "lucide-react";
import { Link } from "wouter";

import { api, body } from "../../api/client";
import { REFRESH_MS } from "../../api/hooks";
import { address, useParams } from "../../lib/params";
import { Card } from "../../ui/Card";
import { Empty } from "../../ui/Empty";
import { Loaded } from "../../ui/Loaded";
import { Pager } from "../../ui/Pager";
import { WithheldEntry } from "./WithheldEntry";

export function Withheld({ space }: { space: string }) {
  const cursor = Number(useParams().get("cursor")) || null;
  const params = { path: { space }, query: { cursor } };
  const page = useQuery({
    queryKey: ["space", space, "withheld", cursor],
    queryFn: () => body(api.GET("/v1/spaces/{space}/withheld", { params })),
    refetchInterval: REFRESH_MS,
  });
  const declared = (
    <Link href={address("/minds", { space, only: "private" })}>Whispers and confidences too</Link>
  );
  return (
    <Loaded query={page}>
      {({ withheld, next_cursor }) => (
        <>
          <Card title="Forgotten or marked private" aside={declared} flush>
            <ul className="entries">
              {withheld.map((each) => (
                <li key={each.id}>
                  <WithheldEntry space={space} withheld={each} />
                </li>
              ))}
            </ul>
            {!withheld.length && <Empty icon={LockOpen} title="Nothing is withheld" />}
          </Card>
          <Pager next={next_cursor} />
        </>
      )}
    </Loaded>
  );
}
