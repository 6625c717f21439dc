// The Studio page's code for pairing a spare.

import { api, byId } from "/static/api.js";

let waiting;

byId("pair")?.addEventListener("saved", ({ detail: { code, addresses } }) => {
  byId("spare-code").textContent = `${code.slice(0, 3)} ${code.slice(3)}`;
  byId("spare-address").textContent = addresses.join("\n") || location.host;
  byId("spare-closed").hidden = addresses.length > 0;
  byId("invitation").hidden = false;
  waiting ??= setInterval(async () => (await api("GET", "/api/spare").catch(() => null))?.spare && location.reload(), 1000);
});
