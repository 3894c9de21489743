import { Notice } from "./Notice";

export function Failure({ error, retry }: { error: Error | null; retry?: () => void }) {
  const action = retry && <button onClick={() => retry()}>Try again</button>;
  return (
    error && (
      <Notice tone="bad" action={action}>
        {error.message}
      </Notice>
    )
  );
}
