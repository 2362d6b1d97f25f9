/** The page that a stranger gets at any address. It is built apart, since the client is behind the door. */

import { knock, takeKey } from "./knock";

const key = takeKey();
// Someone with a good key is spared the form's code and its language.
if (key) knock(key).then(() => location.reload(), ask);
else ask();

function ask(): void {
  import("./DoorForm").then(({ showForm }) => showForm(!!key));
  // An invitation to this very address does not load the page again.
  addEventListener("hashchange", () => location.reload());
}
