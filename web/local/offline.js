// The page's side of service-worker.js.

import { toast } from "../controls.js";
import { t } from "../i18n.js";

/** Has the site kept for use offline, and moves on to a newer version that is waiting. */
export async function keepOffline() {
  const workers = navigator.serviceWorker; // browsers have it only for HTTPS and localhost
  if (!workers) return;
  const firstVisit = !workers.controller;
  workers.addEventListener("controllerchange", () => {
    if (firstVisit) toast(t("Kibitz now works offline too"));
    else location.reload();
  });
  // Only now, as the page starts, when a reload loses nothing.
  (await workers.getRegistration())?.waiting?.postMessage("take over");
  await workers.register("service-worker.js").catch(console.warn);
}
