/** A line of small facts. Those that do not fit are left off whole, so the first should matter most. */
export function Details({ parts }: { parts: (string | false | null | undefined)[] }) {
  return (
    <p class="detail details">
      {parts.filter(Boolean).map((part, index) => (
        <span key={part}>{index ? ` · ${part}` : part}</span>
      ))}
    </p>
  );
}
