// Leave an alias for the paper's page, keeping the anchor.

location.replace(document.querySelector("main a").href + location.search + location.hash);
