// A plain script in the JavaScript of 2009, so that a browser which can't run the page still says why.
// biome-ignore-all lint/complexity/useArrowFunction: old browsers have none

(function () {
  function apologize() {
    var app = document.getElementById("app");
    var message = document.getElementById("old-browser");
    if (!app || !message || app.querySelector("main")) return;
    app.hidden = true;
    message.hidden = false;
  }

  var hasFeatures = "hasOwn" in Object && "BroadcastChannel" in window && "HTMLDialogElement" in window;
  if (!hasFeatures) document.addEventListener("DOMContentLoaded", apologize);
  window.addEventListener("error", function (event) {
    if (event.error instanceof SyntaxError) apologize();
  });
})();
