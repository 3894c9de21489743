import { ApiError } from "../api/client";
import { Notice } from "./Notice";

interface Props {
  error: Error | null;
  retry?: () => void;
  /** What a form calls the API's fields. */
  fields?: Record<string, string>;
}

export function Failure({ error, retry, fields }: Props) {
  const action = retry && <button onClick={() => retry()}>Try again</button>;
  return (
    error && (
      <Notice tone="bad" action={action}>
        {worded(error, fields)}
      </Notice>
    )
  );
}

function worded(error: Error, fields: Props["fields"]): string {
  const param = error instanceof ApiError ? error.param : "";
  const label = fields?.[param.replace(/^\[\d+\]\./, "")];
  return label ? error.message.replace(`${param}:`, () => label) : error.message;
}
