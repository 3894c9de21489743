/** A command to copy. Its arguments may be anyone's words, so each is quoted for the shell. */
export function Command({ words }: { words: string[] }) {
  const quoted = words.map((word) =>
    /^[\w./:=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`,
  );
  return <pre>{quoted.join(" ")}</pre>;
}
