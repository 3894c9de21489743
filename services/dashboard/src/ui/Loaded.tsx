import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";

import { ApiError } from "../api/client";
import { Failure } from "./Failure";

interface Props<T> {
  query: UseQueryResult<T>;
  /** Shown for a 404, in place of the error and of anything loaded before it. */
  missing?: ReactNode;
  children: (data: T) => ReactNode;
}

/** A query's loading and error states. What was last loaded stays under a later error. */
export function Loaded<T>({ query, missing, children }: Props<T>) {
  if (missing && query.error instanceof ApiError && query.error.status === 404) return missing;
  return (
    <>
      <Failure error={query.error} retry={query.refetch} />
      {query.data !== undefined && children(query.data)}
      {query.isPending && (
        <div className="skeleton" role="progressbar" aria-label="Loading">
          <i />
          <i />
          <i />
        </div>
      )}
    </>
  );
}
