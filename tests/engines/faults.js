// Runs before the client, since WebKit's driver shows no console. The list outlives a reload.
{
  const note = (fault) => {
    sessionStorage.faults = `${sessionStorage.faults ?? ""}${location.pathname}: ${fault}\n`;
  };
  addEventListener("error", ({ message, target }) => note(message ?? `${target.src ?? target.href} failed`), true);
  addEventListener("unhandledrejection", ({ reason }) => note(reason));
  addEventListener("securitypolicyviolation", (event) => note(`${event.violatedDirective} was violated`));
  console.error = (...words) => note(words.join(" "));
}
