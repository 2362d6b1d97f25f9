// Runs before the client, since WebKit's driver shows no console. The list outlives a reload.
{
  const note = (fault) => {
    sessionStorage.faults = `${sessionStorage.faults ?? ""}${location.pathname}: ${fault}\n`;
  };
  addEventListener("error", ({ message, target }) => note(message ?? `${target.src ?? target.href} failed`), true);
  addEventListener("unhandledrejection", ({ reason }) => note(reason));
  addEventListener("securitypolicyviolation", (event) => note(`${event.violatedDirective} was violated`));
  // WebKitGTK 2.50 now and then crashes while it animates a position that adds a percentage to a length.
  const checkMotion = ({ target }) => {
    for (const { effect } of target.getAnimations({ subtree: true })) {
      const places = effect.getKeyframes().flatMap(({ translate, transform }) => [translate, transform]);
      const mixed = places.find((place) => /calc\([^)]*%/.test(place));
      if (mixed) note(`${mixed} is animated`);
    }
  };
  addEventListener("transitionrun", checkMotion, true);
  addEventListener("animationstart", checkMotion, true);
  console.error = (...words) => note(words.join(" "));
}
