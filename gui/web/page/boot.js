// Not a module, so that it runs, and can say what is wrong, even where modules cannot be loaded.
(function () {
  function refuse(text) {
    document.querySelector("#status span").textContent = text;
    document.querySelector("#status progress").hidden = true;
  }
  // While the runtime loads, a link shows its own scene's picture, or none.
  const poster = document.querySelector("#poster"), keys = new URLSearchParams(location.hash.slice(1));
  const scene = Number(keys.get("scene") || (keys.has("topic") ? 0 : 1));
  if (keys.has("own") || !Number.isInteger(scene) || scene < 1 || scene > poster.dataset.scenes) {
    poster.firstChild.remove();
  } else if (scene > 1) {
    const picture = Object.assign(new Image(), { src: `pictures/${scene}-1.png`, alt: `A picture of scene ${scene}` });
    poster.firstChild.replaceWith(picture);
  }
  poster.className = "chosen";

  if (location.protocol === "file:") {
    refuse("This lesson must be served: it cannot run as a file. Put its folder on a web site, or use Preview in emstep.");
  } else if (!window.WebAssembly) {
    refuse("This browser has no WebAssembly, or has it turned off, so the lesson cannot be live here.");
  } else if (!window.OffscreenCanvas || !window.Worker) {
    refuse("This browser is too old for the live lesson. Please update it, or try another.");
  } else {
    import("./main.js").catch(function (error) {
      refuse("The lesson could not be loaded (" + error.message + "). Check the connection, and reload the page.");
    });
  }
})();
