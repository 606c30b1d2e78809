// Runs before the page in every test. It stands between the page and its transport, whichever end that has, and holds
// calls back, fails them or alters them. It also sets the time between taps, so that no test has to sleep.

window.network = {
  /** By route, or "*" for all: whether its calls wait in `held`. It outlasts a reload. */
  holding: JSON.parse(sessionStorage.getItem("holding") ?? "[]"),
  held: [],
  /** By route: fields to add to its body, and a reply to give in place of the engine's. */
  added: {},
  replies: {},
  calls: [],
  underWay: 0,
  msBetweenTaps: 1000,

  hold(routes) {
    this.holding = routes;
    sessionStorage.setItem("holding", JSON.stringify(routes));
  },

  /** Lets one held call go on, or fails it. It resolves once the page has the outcome. */
  release(index, fails = false) {
    return this.held.splice(index % this.held.length, 1)[0]?.go(fails);
  },

  heal() {
    this.hold([]);
    while (this.held.length) this.release(0);
    dispatchEvent(new Event("online"));
  },
};

if (location.protocol.startsWith("http") && document.contentType === "text/html") {
  import(new URL("page/lib/transport.js", location.href)).then(({ transport }) => {
    const send = transport.send.bind(transport);

    async function pass(call) {
      const body = call.body && { ...call.body, ...network.added[call.route] };
      const logged = network.calls[network.calls.push({ route: call.route, body }) - 1];
      network.underWay += 1;
      try {
        logged.reply = network.replies[call.route] ?? (await send({ ...call, body }));
        return logged.reply;
      } finally {
        network.underWay -= 1;
      }
    }

    transport.send = (call) => {
      if (!network.holding.some((route) => route === "*" || route === call.route)) return pass(call);
      return new Promise((resolve, reject) => {
        const go = async (fails) => (fails ? reject(new Error("an outage")) : pass(call).then(resolve, reject));
        const waiting = { call, go };
        network.held.push(waiting);
        call.signal.addEventListener("abort", () => {
          network.held = network.held.filter((each) => each !== waiting);
          reject(call.signal.reason);
        });
      });
    };
  });
}

let timeOfTap = 0;
addEventListener(
  "click",
  (tap) => {
    timeOfTap += network.msBetweenTaps;
    Object.defineProperty(tap, "timeStamp", { value: timeOfTap });
  },
  { capture: true },
);
